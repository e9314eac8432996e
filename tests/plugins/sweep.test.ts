import { expect, test } from 'vitest';
import { play, rows } from '../support/game.ts';
import { glyphs, layOut } from '../support/scenes.ts';

const A_PASS = 16 * 15;
const left = (picture: string[]): string[] => picture.map((row) => row.slice(0, 6));

async function sweep(picture: string[]) {
  const game = await play('sweep');
  layOut(game, picture);
  return game;
}

test('it deals 2×2 squares in two colours', async () => {
  const game = await play('sweep');
  const seen = new Set<string>();
  for (let n = 0; n < 10; n++) {
    game.arrange({ board: [] });
    game.tap('hardDrop');
    expect(game.picture()).toEqual(new Array(2).fill('.......##.......'));
    for (const glyph of glyphs(game).join('')) seen.add(glyph);
  }
  expect([...seen].sort()).toEqual(['.', '▲', '●']);
});

test('a square that lands on a step breaks in two, and a full row stays', async () => {
  const game = await play('sweep');
  game.arrange({ board: ['.......#........', '################'] });
  game.tap('hardDrop');
  expect(game.picture()).toEqual(rows`
    .......#........
    .......##.......
    .......##.......
    ################`);
});

test('a block stays until the line has passed it, and then what lay on it falls', async () => {
  const game = await sweep(rows`
    ...▲..
    ..▲●●.
    ..●●●▲`);
  game.tick(45);
  expect(left(glyphs(game))).toEqual(['...▲..', '..▲●●.', '..●●●▲']);
  game.tick(45);
  expect(left(glyphs(game))).toEqual(['..▲...', '..●▲.▲']);
  expect(game.stats).toMatchObject({ score: 40, lines: 1 });
});

test('blocks that overlap each count, and many at once pay more each', async () => {
  const game = await sweep(rows`
    ●●●...
    ●●●...
    ●●●▲..`);
  game.tick(A_PASS);
  expect(left(glyphs(game))).toEqual(['...▲..']);
  expect(game.stats).toMatchObject({ score: 320, lines: 4, bestSweep: 4 });
});

test('blocks of both colours that stand side by side go in one sweep', async () => {
  const game = await sweep(['●●▲▲..', '●●▲▲●.']);
  game.tick(A_PASS);
  expect(game.announcements).toEqual(['2 blocks']);
});

test('a block at the right wall clears too', async () => {
  const game = await sweep(new Array(2).fill('..............▲▲'));
  game.tick(A_PASS);
  expect(game.picture()).toEqual([]);
  expect(game.announcements).toEqual(['All clear']);
});

test('lines, corners and garbage are no blocks', async () => {
  const picture = ['●▲▲.##', '●●●●##'];
  const game = await sweep(picture);
  game.tick(A_PASS);
  expect(left(glyphs(game))).toEqual(picture);
});

test('left alone, the squares reach the top', async () => {
  const game = await play('sweep');
  game.tick(20_000);
  expect(game.result?.outcome).toBe('lost');
});
