import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 0.5;

/** For long work on the thread that answers requests. Awaiting SQLite gives them no turn, as it answers at once. */
export async function inSlices<T>(items: Iterable<T>, work: (item: T) => Promise<void> | void): Promise<void> {
  let until = performance.now() + SLICE_MS;
  for (const item of items) {
    const working = work(item);
    if (working) await working;
    if (performance.now() < until) continue;
    await setImmediate();
    until = performance.now() + SLICE_MS;
  }
}
