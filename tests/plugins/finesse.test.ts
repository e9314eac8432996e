import type { HeadlessGame } from 'minosmith';
import { expect, test } from 'vitest';
import { play, rows } from '../support/game.ts';
import { clearRows } from './moves.ts';

/** A game whose first piece is `id`, fresh from the queue. */
async function dealing(id: string, variant = 'finesse', board: string[] = []): Promise<HeadlessGame> {
  const game = await play(variant);
  game.arrange({ board, queue: [id, id, id] });
  game.tap('hold');
  return game;
}

function place(game: HeadlessGame, keys: string): void {
  for (const key of `${keys} hardDrop`.trim().split(' ')) game.tap(key);
}

test.each([
  ['T', '', 0, undefined],
  ['T', 'left', 0, undefined],
  ['T', 'left right', 2, 'drop'],
  ['T', 'left left left', 2, 'hold left, drop'],
  ['T', 'rotateCw rotateCw rotateCw', 2, 'turn left, drop'],
  ['T', 'rotateCw rotateCw', 1, 'half turn, drop'],
  ['O', 'rotateCw', 1, 'drop'],
  ['S', 'rotateCcw right', 1, 'turn right, drop'],
])('%s placed by "%s" wastes %i', async (id, keys, wasted, way) => {
  const game = await dealing(id);
  place(game, keys);
  expect([game.stats.wasted, game.fields['Shortest way']]).toEqual([wasted, way]);
});

test('the shortest way is that of the stack’s rotation system', async () => {
  const game = await dealing('S', 'finesse+ars');
  place(game, 'rotateCcw right');
  expect(game.stats.wasted).toBe(0);
});

test('a player without a half-turn key can say so', async () => {
  const game = await dealing('T', 'finesse:halfTurns=false');
  place(game, 'rotateCw rotateCw');
  expect(game.stats.wasted).toBe(0);
});

test('a held key is one press, also when it is kept down for the next piece', async () => {
  const game = await dealing('O');
  game.press('left');
  for (let n = 0; n < 2; n++) {
    game.tick(30);
    place(game, '');
  }
  expect(game.picture()).toEqual(new Array(4).fill('##........'));
  expect(game.stats).toMatchObject({ wasted: 0, bestStreak: 2, finesse: 100 });
  game.tick(30);
  game.release('left');
  place(game, 'right right right');
  expect(game.stats).toMatchObject({ wasted: 3, faults: 1, bestStreak: 2, finesse: 67 });
});

test.each([
  ['a tuck', 'O', ['####......', '..........', '..........'], '', 'left left'],
  ['a spin', 'T', ['####......', '###...####', '####.#####'], 'rotateCw', 'rotateCw'],
])('%s is not blamed', async (_name, id, board, before, after) => {
  const game = await dealing(id, 'finesse', board);
  if (before) game.tap(before);
  while (game.piece?.cells[0][1]) game.tap('softDrop');
  place(game, after);
  expect(game.stats).toMatchObject({ pieces: 1, wasted: 0, bestStreak: 1 });
});

test('with retry, a wasteful piece comes back with its place outlined, and earns nothing', async () => {
  const game = await dealing('T', 'finesse:retry=true');
  const { queue } = game;
  place(game, 'left left right');
  expect([game.picture(), game.piece?.id, game.queue]).toEqual([[], 'T', queue]);
  expect(game.stats).toMatchObject({ pieces: 0, score: 0, wasted: 2 });
  expect(game.marks).toHaveLength(4);
  place(game, 'left');
  expect(game.picture()).toEqual(rows`
    ...#......
    ..###.....`);
  expect(game.marks).toEqual([]);
});

test.each([
  ['pairs', 'Pair', '●▲', 'rotate180', 0],
  ['pairs', 'Pair', '●●', 'rotate180', 1],
  ['pillars', 'Pillar', '●▲■', 'rotateCw', 0],
  ['pillars', 'Pillar', '●▲■', 'rotateCw rotateCw', 1],
  ['sweep', 'Square', '●▲▲▲', 'rotateCw', 0],
])('in %s, a %s of %s placed by "%s" wastes %i', async (variant, id, glyphs, keys, wasted) => {
  const game = await play(`${variant}+custom:hold=on+finesse`);
  game.arrange({ queue: [{ id, paint: [...glyphs].map((glyph) => ({ glyph })) }] });
  game.tap('hold');
  place(game, keys);
  expect(game.stats.wasted).toBe(wasted);
});

test('a piece whose row another plugin has already taken is not tried again', async () => {
  const game = await play('guideline+time-stop+finesse:retry=true');
  clearRows(game, 4);
  game.tap('timeStop');
  game.arrange({ board: ['###....###', '.#########'], held: 'I' });
  place(game, 'hold left right');
  expect([game.picture(), game.stats.wasted]).toEqual([['.#########', '##########'], 2]);
});
