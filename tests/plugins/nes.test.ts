import { expect, test } from 'vitest';
import { play } from '../support/game.ts';
import { bottomOf, clearRows, drop, playWith, waitForPiece } from './moves.ts';

test.for([
  [0, 48],
  [8, 8],
  [9, 6],
  [12, 5],
  [13, 4],
  [18, 3],
  [28, 2],
  [29, 1],
])('at level %i a row takes %i frames', async ([level, frames]) => {
  const game = await play(`nes:level=${level}`);
  game.tick(96 + 5 * frames - 1);
  expect(bottomOf(game.piece?.cells)).toBe(14);
  game.tick();
  expect(bottomOf(game.piece?.cells)).toBe(13);
});

test.for([
  [0, 10],
  [5, 60],
  [12, 100],
  [18, 130],
])('from level %i the first rise is at %i lines', async ([level, lines]) => {
  const game = await play(`nes:level=${level}`);
  const levelAt = (goal) => {
    while (game.stats.lines < goal) clearRows(game, Math.min(4, goal - game.stats.lines));
    return game.stats.level - level;
  };
  expect([lines - 1, lines, lines + 9, lines + 10].map(levelAt)).toEqual([0, 1, 1, 2]);
});

test.for([
  ['nes', [1200, 300, 100, 80]],
  ['nes:level=9', [12_000, 3000, 1000, 400]],
  ['guideline+nes-scoring', [2400, 600, 200, 120]],
] as const)('%s pays by the level after the clear', async ([variant, points]) => {
  const game = await play(variant);
  const earned = [4, 3, 2, 1].map((count) => {
    const { score } = game.stats;
    clearRows(game, count);
    return game.stats.score - score;
  });
  expect(earned).toEqual(points);
});

test.for([
  [1, 10],
  [2, 12],
  [5, 12],
  [6, 14],
  [13, 16],
  [14, 18],
  [17, 18],
])('a lock in row %i is followed by %i frames', async ([y, frames]) => {
  const game = await play('nes');
  game.arrange({ board: new Array(y).fill('#.........'), piece: { id: 'I', cells: [0, 1, 2, 3].map((x) => [x, y]) } });
  drop(game);
  expect(waitForPiece(game)).toBe(frames);
});

test('a clear adds 18 frames', async () => {
  const game = await play('nes');
  clearRows(game, 1);
  expect(waitForPiece(game)).toBe(28);
});

test('each soft-dropped row is a point', async () => {
  const game = await play('nes');
  drop(game);
  expect(game.stats.score).toBe(18);
});

test('the randomizer repeats one piece in 28', async () => {
  const game = await playWith(
    'nes',
    `deal({ piece }, { stats }) {
      stats.dealt = (stats.dealt ?? 0) + 1;
      stats.repeats = (stats.repeats ?? 0) + Number(piece.id === globalThis.last);
      globalThis.last = piece.id;
    },
    input(event, game) { game.queue = []; }`,
  );
  while (game.stats.dealt < 7000) game.tap('left');
  expect(game.stats.repeats / game.stats.dealt).toBeCloseTo(1 / 28, 2);
});
