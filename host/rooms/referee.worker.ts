import { performance } from 'node:perf_hooks';
import { type MessagePort, parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import { sandbox } from '../package.ts';
import { type Batch, Rounds } from './rounds.ts';

const port = parentPort as MessagePort;
const rounds = new Rounds(sandbox(), () => performance.now(), {
  receive: () => receiveMessageOnPort(port)?.message,
  post: (answer) => port.postMessage(answer),
  running: workerData,
});
port.on('message', (batch: Batch) => rounds.run(batch));
