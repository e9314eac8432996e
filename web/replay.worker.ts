import { answerCalls } from './game/calls.ts';
import { ReplayViewer } from './game/worker/replay-viewer.ts';

answerCalls((sandbox) => new ReplayViewer(sandbox));
