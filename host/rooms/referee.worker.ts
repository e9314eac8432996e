import { parentPort } from 'node:worker_threads';
import { sandbox } from '../package.ts';
import { type Batch, Rounds } from './rounds.ts';

const rounds = new Rounds(sandbox(), () => performance.now());
parentPort?.on('message', (batch: Batch) => parentPort?.postMessage(rounds.run(batch)));
