import { openWorker } from '../game/server.ts';
import type { WorkerClient } from '../game/worker-client.ts';

/** A worker that is closed when `signal` aborts. It rejects if that happens while the sandbox is on its way. */
export async function workerUntil(signal: AbortSignal): Promise<WorkerClient> {
  const worker = await openWorker();
  if (signal.aborted) worker.close();
  signal.throwIfAborted();
  signal.addEventListener('abort', () => worker.retire());
  return worker;
}
