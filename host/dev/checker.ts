// Checks each version under `minosmith dev` on a thread, so that saves and the page never wait for it.
import { messageOf } from '../../core/errors.ts';
import type { Stack } from '../../core/stack/resolve.ts';
import { Pool } from '../workers/pool.ts';

/** So that a run of saves is checked once. */
const PAUSE_MS = 1000;
const LIMIT_MS = 300_000;

/** Calls `tell` with what `check` would say of these plugins, unless the function that it returns is called first. */
export function checkLater(stack: Stack, ids: string[], tell: (warnings: string[]) => void): () => void {
  const pool = new Pool({ purpose: 'check this version', threads: 1, queue: 0 });
  let isWanted = true;
  const stop = (): void => {
    isWanted = false;
    clearTimeout(timer);
    void pool.close();
  };
  const timer = setTimeout(async () => {
    const warnings = await pool.run('warnings', { stack, ids }, LIMIT_MS).catch((error) => [messageOf(error)]);
    if (isWanted) tell(warnings);
    stop();
  }, PAUSE_MS);
  return stop;
}
