import { answerCalls } from './game/calls.ts';
import { MatchRunner } from './rooms/runner.ts';

answerCalls((sandbox) => new MatchRunner(sandbox));
