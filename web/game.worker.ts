import { answerCalls } from './game/calls.ts';
import { Runner } from './game/runner.ts';

answerCalls((sandbox) => new Runner(sandbox));
