import { expect, test } from 'vitest';
import { play, rows } from '../support/game.ts';
import { clearRows } from './moves.ts';

function pointsFor(game, count) {
  const { score } = game.stats;
  clearRows(game, count);
  return game.stats.score - score;
}

test.for([
  ['tetrominoes', 7],
  ['trominoes', 2],
  ['pentominoes', 18],
] as const)('each bag of %s holds all %i', async ([set, size]) => {
  const game = await play(`guideline+${set}`);
  for (let bag = 0; bag < 3; bag++) {
    const dealt = new Set();
    for (let count = 0; count < size; count++) {
      dealt.add(game.piece?.id);
      game.tap('hardDrop');
      game.arrange({ board: [] });
    }
    expect(dealt.size).toBe(size);
  }
});

test('clears pay by the table and the combo, at the level before the clear', async () => {
  const game = await play('guideline');
  expect([1, 2, 3, 0, 3, 1, 1].map((count) => pointsFor(game, count))).toEqual([100, 350, 600, 0, 500, 150, 400]);
});

test('a quad that empties the board pays more back to back, even after a lock that clears nothing', async () => {
  const game = await play('guideline');
  expect([4, 0, 4].map((count) => pointsFor(game, count))).toEqual([800 + 2000, 0, 1200 + 3200]);
});

test('a T turned into a slot with both corners beside its point is a full spin', async () => {
  const game = await play('guideline');
  game.arrange({
    board: rows`
      ...#......
      ###...####
      ####.#####`,
    piece: {
      id: 'T',
      rotation: 1,
      cells: [
        [4, 0],
        [4, 1],
        [5, 1],
        [4, 2],
      ],
    },
  });
  game.tap('rotateCw');
  game.tap('hardDrop');
  expect([game.announcements, game.stats.score]).toEqual([['T-spin Double'], 1200]);
});

test('a soft-dropped row is 1 point and a hard-dropped row 2, at any level', async () => {
  const game = await play('guideline+guideline-speed:level=5');
  game.tap('softDrop');
  game.tap('hardDrop');
  expect(game.stats.score).toBe(1 + 2 * 19);
});

test.for([
  [1, 1 / 60],
  [5, 1 / (60 * 0.772 ** 4)],
  [19, 20],
  [30, 20],
])('gravity at level %i', async ([level, gravity]) => {
  expect((await play(`guideline+guideline-speed:level=${level}`)).rules.gravity).toBeCloseTo(gravity, 6);
});
