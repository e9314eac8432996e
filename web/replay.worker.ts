import { answerCalls } from './game/calls.ts';
import { Projector } from './replay/projector.ts';

answerCalls((sandbox) => new Projector(sandbox));
