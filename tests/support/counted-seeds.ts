import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';
import { onTestFinished, vi } from 'vitest';

/** Until the test ends, the numbers that the server draws are 1, 2 and so on, each within its range. */
export function countSeeds(): void {
  let last = 0;
  const draw = vi.spyOn(crypto, 'randomInt').mockImplementation((range) => ++last % range);
  syncBuiltinESMExports();
  onTestFinished(() => {
    draw.mockRestore();
    syncBuiltinESMExports();
  });
}
