import { openGame } from 'minosmith';
import { expect, test } from 'vitest';
import { plugin } from '../../support/files.ts';
import { SLY_RUNAWAYS } from '../../support/runaways.ts';
import { expectStopped } from './stopped.ts';

test.each(Object.entries(SLY_RUNAWAYS))('%s ends its own game, and no other', expectStopped);

test('work that fits each event but not the second ends at the same frame on every run', async () => {
  const path = plugin('greedy', 'tick() { for (let i = 0; i < 16; i++) Array(3e5).indexOf(1); }');
  const faults = [];
  for (let run = 0; run < 2; run++) {
    const game = await openGame(`guideline+${path}`);
    expect(() => game.tick(600)).toThrow(/over many events/);
    faults.push(game.stats.frames);
  }
  expect(faults[0]).toBeGreaterThan(1);
  expect(faults[1]).toBe(faults[0]);
});
