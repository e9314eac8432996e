import { answerCalls } from './game/calls.ts';
import { MatchRunner } from './game/worker/match.ts';

answerCalls((sandbox) => new MatchRunner(sandbox));
