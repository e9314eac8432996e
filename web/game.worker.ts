import { answerCalls } from './game/calls.ts';
import { Runner } from './game/worker/play.ts';

answerCalls((sandbox) => new Runner(sandbox));
