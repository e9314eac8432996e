import { answerCalls } from './game/worker/answer.ts';
import { GameWorker } from './game/worker/worker.ts';

answerCalls((sandbox) => new GameWorker(sandbox));
