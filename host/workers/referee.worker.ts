import { parentPort } from 'node:worker_threads';
import { sandbox } from '../package.ts';
import { type Batch, Tables } from '../rooms/tables.ts';

const tables = new Tables(sandbox(), () => performance.now());
parentPort?.on('message', (batch: Batch) => parentPort?.postMessage(tables.run(batch)));
