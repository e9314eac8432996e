import type { HeadlessGame } from 'minosmith';
import { expect, test } from 'vitest';
import { play, rows } from '../support/game.ts';
import { glyphs, layOut } from '../support/scenes.ts';

const cursor = (game: HeadlessGame): number[][] => game.marks.map(({ x, y }) => [x, y]);

/** Lays out a picture, and swaps the panel at `x`, `y` with the one to its right. */
async function swapped(picture: string[], x: number, y: number): Promise<HeadlessGame> {
  const game = await play('swap');
  layOut(game, picture);
  while (game.marks[0].x !== x) game.tap(game.marks[0].x < x ? 'right' : 'left');
  while (game.marks[0].y !== y) game.tap(game.marks[0].y < y ? 'up' : 'softDrop');
  game.tap('swap');
  return game;
}

test('it opens with no piece, a cursor, and half a board of panels', async () => {
  const game = await play('swap');
  expect([game.piece, game.queue]).toEqual([null, []]);
  expect(cursor(game)).toEqual([
    [2, 3],
    [3, 3],
  ]);
  expect(game.picture()).toEqual(new Array(6).fill('######'));
});

test('a held key repeats, and the cursor stops at the edges', async () => {
  const game = await play('swap', { handling: { das: 10, arr: 2 } });
  game.press('up');
  game.tick(9);
  expect(cursor(game)[0]).toEqual([2, 4]);
  game.press('right');
  game.tick(60);
  expect(cursor(game)).toEqual([
    [4, 11],
    [5, 11],
  ]);
});

test('the keys for turning and dropping also move up and swap', async () => {
  const game = await play('swap');
  layOut(game, new Array(5).fill('..#●..').fill('..##..', 1));
  game.tap('rotateCw');
  game.tap('hardDrop');
  expect(glyphs(game)[0]).toBe('..●#..');
});

test('a panel swapped into the air falls', async () => {
  const game = await swapped(
    rows`
    ●.....
    ▲.....`,
    0,
    1,
  );
  expect(glyphs(game)).toEqual(['▲●....']);
});

test('three in a line clear', async () => {
  const game = await swapped(['●●▲●■.'], 2, 0);
  expect(glyphs(game)).toEqual(['...▲■.']);
  expect(game.stats).toMatchObject({ score: 30, lines: 1 });
});

test('panels that fall into line make a chain, which pays more and rests the floor', async () => {
  const game = await swapped(
    rows`
    ..▲...
    ●●▲●▲.`,
    2,
    0,
  );
  expect(glyphs(game)).toEqual(['..▲▲▲.']);
  game.tick(90);
  expect(game.picture()).toEqual([]);
  expect(game.announcements).toEqual(['Chain 2']);
  expect(game.stats).toMatchObject({ score: 190, bestChain: 2 });
  expect(game.drawings.find(({ layer }) => layer === 'next row').rect[2]).toBe(0);
});

test('Raise brings a row and lifts the cursor, but never loses the game or makes a match', async () => {
  const game = await play('swap:colors=4');
  for (let n = 0; n < 20; n++) game.tap('raise');
  expect(game.picture()).toHaveLength(12);
  expect(cursor(game)[0]).toEqual([2, 9]);
  expect(game.result).toBeNull();
  const columns = [0, 1, 2, 3, 4, 5].map((x) =>
    glyphs(game)
      .map((row) => row[x])
      .join(''),
  );
  expect([...glyphs(game), ...columns].join(' ')).not.toMatch(/(.)\1\1/);
});

test('left alone, the stack rises faster and then out of the top', async () => {
  const game = await play('swap');
  game.tick(420);
  expect(game.picture()).toHaveLength(7);
  game.tick(3000);
  expect(game.stats.level).toBe(2);
  expect(game.result).toEqual({ outcome: 'lost', reason: 'overflow' });
});

test('an attack rises after a swap that clears nothing, and not after one that clears', async () => {
  const game = await play('swap+versus');
  game.receive('versus', { lines: 2, frame: 0, met: [] });
  game.tick(30);
  layOut(game, ['●●▲●■.']);
  for (let n = 0; n < 3; n++) game.tap('softDrop');
  game.tap('swap');
  game.tick(60);
  expect(glyphs(game)).toEqual(['...▲■.']);
  game.tap('swap');
  expect([game.picture().length, game.fields.Garbage]).toEqual([3, { value: 0, max: 12 }]);
});
