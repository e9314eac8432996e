import { answerCalls } from './game/calls.ts';
import { LiveRunner } from './game/worker/reload.ts';

answerCalls((sandbox) => new LiveRunner(sandbox));
