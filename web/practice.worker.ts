import { answerCalls } from './game/calls.ts';
import { Coach } from './practice/coach.ts';

answerCalls((sandbox) => new Coach(sandbox));
