import type { HeadlessGame } from 'minosmith';
import { expect, test } from 'vitest';
import { play, rows } from '../support/game.ts';
import { layOut } from '../support/scenes.ts';

const grains = (game: HeadlessGame): number => game.picture().join('').replaceAll('.', '').length;

/** Drops a piece of a colour that no picture has, and lets it settle. */
async function dropOn(picture: string[]): Promise<HeadlessGame> {
  const game = await play('sand+board:width=12,height=60');
  layOut(game, picture);
  const cells = Array.from({ length: 36 }, (_, n): [number, number] => [3 + (n % 6), 30 + Math.floor(n / 6)]);
  game.arrange({ piece: { id: 'O', paint: cells.map(() => ({ color: '#ffffff', fixed: true })), cells } });
  game.tap('hardDrop');
  game.tick(60);
  return game;
}

test('a piece crumbles into a heap with no step higher than a grain, and loses none', async () => {
  const game = await play('sand');
  game.tap('hardDrop');
  const landed = game.picture();
  game.tick(120);
  const heap = game.picture();
  expect(heap).not.toEqual(landed);
  expect(grains(game)).toBe(36);
  for (const [n, row] of heap.slice(0, -1).entries()) {
    const [from, to] = [row.indexOf('#') - 1, row.lastIndexOf('#') + 2];
    expect(heap[n + 1].slice(from, to)).toBe('#'.repeat(to - from));
  }
});

test('a colour that joins both walls clears, by a winding way too, and the rest trickles down', async () => {
  const game = await dropOn(rows`
    ●●●●●●●●●●..
    ▲▲▲▲▲■▲▲▲●●●`);
  expect(game.stats).toMatchObject({ lines: 1, grains: 13, score: 13 });
  expect(game.cell(0, 1)).toBeNull();
  expect(grains(game)).toBe(9 + 36);
});

test('a full row of two colours stays', async () => {
  const game = await dropOn(['●●●●●●▲●●●●●']);
  expect(game.picture().at(-1)).toBe('############');
  expect(game.stats.score).toBe(0);
});

test('a band that forms as sand falls is a chain', async () => {
  const game = await dropOn(rows`
    ▲...........
    ●...........
    ●●●●●●●●●●●●
    ●▲▲▲▲▲▲▲▲▲▲▲`);
  expect(game.announcements).toEqual(['Chain 2']);
  expect(game.stats).toMatchObject({ lines: 2, score: 14 + 2 * 12 });
});

test('a piece reaches both walls, and turns there', async () => {
  const game = await play('sand');
  for (const [key, wall] of [
    ['left', 0],
    ['right', 35],
  ] as const) {
    for (let n = 0; n < 14; n++) game.tap(key);
    expect(game.piece?.cells.map(([x]) => x)).toContain(wall);
    const before = game.piece?.rotation;
    game.tap('rotateCw');
    expect(game.piece?.rotation).not.toBe(before);
  }
});

test('dropping every piece in the middle loses', async () => {
  const game = await play('sand');
  for (let n = 0; n < 200 && !game.result; n++) {
    game.tap('hardDrop');
    game.tick(60);
  }
  expect(game.result?.outcome).toBe('lost');
});
