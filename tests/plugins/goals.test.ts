import { expect, test } from 'vitest';
import { resolveLocal } from '../../host/plugins/catalogue.ts';
import { play } from '../support/game.ts';
import { clearRows, playWith } from './moves.ts';

test.for(['sprint', 'nes+sprint', 'track+marathon'])('%s is won by its last line', async (variant) => {
  const game = await play(`${variant}:lines=5`);
  clearRows(game, 4);
  expect([game.result, game.fields['Lines left']]).toEqual([null, 1]);
  clearRows(game, 2);
  expect([game.result?.outcome, game.fields['Lines left']]).toEqual(['won', 0]);
});

test('sprint ranks winners by time, and can take hold away but never gives it', async () => {
  expect(resolveLocal('master+sprint').ranking).toEqual({ by: [['frames', 'low']], winnersOnly: true });
  expect((await play('sprint')).rules.hold).toBe(true);
  expect((await play('guideline+sprint:hold=false')).rules.hold).toBe(false);
  expect((await play('nes+sprint:hold=true')).rules.hold).toBe(false);
});

test('sprint counts lines that a game adds by itself', async () => {
  const game = await playWith('sprint:lines=3', 'score(event, game) { game.stats.lines += 3; }');
  game.tap('hardDrop');
  expect(game.result?.outcome).toBe('won');
});

test('ultra ends on its last frame', async () => {
  const game = await play('track+ultra:seconds=3');
  game.tick(179);
  expect([game.result, game.fields['Time left']]).toEqual([null, '0:01']);
  game.tick(5);
  expect([game.result?.outcome, game.stats.frames]).toEqual(['won', 180]);
});

test('a dig race keeps half the board full until its garbage runs out', async () => {
  const game = await play('dig:rows=11');
  const gaps = game.picture().map((row) => row.indexOf('.'));
  expect(gaps).toHaveLength(10);
  expect(gaps.some((gap, row) => gap === gaps[row + 1])).toBe(false);
  for (let left = 11; left > 0; left--) {
    expect([game.result, game.fields['Rows left']]).toEqual([null, left]);
    const plug = { x: game.picture().at(-1)?.indexOf('.') ?? 0, y: 0, cell: { color: '#fff' } };
    game.arrange({ cells: [plug], piece: { id: 'I', cells: [0, 1, 2, 3].map((x) => [x, 30]) } });
    game.tap('hardDrop');
    // The piece served only to set off the clear.
    const all = Array.from({ length: 200 }, (_, i) => ({ x: i % 10, y: Math.floor(i / 10), cell: null }));
    game.arrange({ cells: all.filter(({ x, y }) => game.cell(x, y)?.tag !== 'garbage') });
  }
  expect(game.result?.outcome).toBe('won');
});

test('the floor rises ever sooner, by rows as wide as the board', async () => {
  const game = await playWith('rising-floor:seconds=2,haste=10', 'rules: { width: 15 }');
  const heightAfter = (frames) => {
    game.tick(frames);
    return game.picture().length;
  };
  expect([119, 1, 107, 1].map(heightAfter)).toEqual([0, 1, 1, 2]);
  for (const row of game.picture()) expect(row.replace('.', '')).toBe('#'.repeat(14));
  game.tick(10_000);
  expect(game.result?.outcome).toBe('lost');
});

test('a dig race goes on, and is won, when its garbage goes without a clear', async () => {
  const game = await play('dig:rows=13');
  game.arrange({ board: [] });
  game.tap('hardDrop');
  expect([game.fields['Rows left'], game.cell(0, 2)?.tag ?? game.cell(1, 2)?.tag]).toEqual([3, 'garbage']);
  game.arrange({ board: [] });
  game.tap('hardDrop');
  expect(game.result).toEqual({ outcome: 'won', reason: 'Floor reached' });
});
