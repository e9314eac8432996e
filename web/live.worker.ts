import { answerCalls } from './game/calls.ts';
import { LiveRunner } from './live/runner.ts';

answerCalls((sandbox) => new LiveRunner(sandbox));
