import { answerCalls } from './game/calls.ts';
import { Coach } from './game/worker/practice.ts';

answerCalls((sandbox) => new Coach(sandbox));
