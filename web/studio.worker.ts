import { answerCalls } from './game/calls.ts';
import { Compiler } from './game/worker/compiler.ts';

answerCalls((sandbox) => new Compiler(sandbox));
