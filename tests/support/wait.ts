import { vi } from 'vitest';

/** Only a failing test waits this long. It is the same as the limit of `expect.poll` in vitest.config.mjs. */
export const PATIENCE_MS = 120_000;

/** Gives the first truthy value of `condition`. */
export function until<T>(condition: () => T | Promise<T>) {
  return vi.waitUntil(condition, { timeout: PATIENCE_MS, interval: 50 });
}
