import { answerCalls } from './game/calls.ts';
import { Compiler } from './studio/compiler.ts';

answerCalls((sandbox) => new Compiler(sandbox));
