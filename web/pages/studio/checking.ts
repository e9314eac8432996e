// Checks a draft in a worker of its own, once its author has stopped typing.
import type { Sandbox } from '../../../core/sandbox/machine.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import { WorkerClient } from '../../game/worker-client.ts';

const PAUSE_MS = 2000;

/** Calls `tell` with what `check` would say of the plugin, unless the function that it returns is called first. */
export function checkLater(sandbox: Sandbox, stack: Stack, id: string, tell: (warnings: string[]) => void): () => void {
  const worker = new WorkerClient(sandbox);
  const check = async (): Promise<void> => {
    let warnings: string[] | undefined;
    await worker.call('beginCheck', stack, id);
    while (!warnings) warnings = await worker.call('goOnChecking');
    tell(warnings);
  };
  const stop = (): void => {
    clearTimeout(timer);
    worker.close();
  };
  // A check that cannot be made leaves the author no worse off.
  const timer = setTimeout(() => check().then(stop, stop), PAUSE_MS);
  return stop;
}
