import { expect, test } from 'vitest';
import { plugin } from '../support/files.ts';
import { play } from '../support/game.ts';

const layer = (game, name) => game.drawings.filter((each) => each.layer === name);
const [RED, BLUE] = [
  { color: '#ec5f7a', glyph: '●' },
  { color: '#5b8cf0', glyph: '■' },
];

test.each(['capsules', 'pairs', 'pillars', 'swap', 'sweep', 'sand'])('%s has a ground and sprites', async (id) => {
  const game = await play(id);
  game.tap('hardDrop');
  expect(game.drawings[0].place).toBe('under');
  const { width, height } = game.rules;
  const cells = Array.from({ length: width * height }, (_, n) => game.cell(n % width, Math.floor(n / width)));
  expect(cells.filter((cell) => cell?.sprite).length).toBeGreaterThan(1);
});

async function popping(variant: string) {
  const game = await play(variant);
  const cells = [RED, RED, RED, BLUE].map((cell, y) => ({ x: 0, y, cell }));
  game.arrange({ cells, piece: { id: 'Pair', paint: [BLUE, RED], cells: JSON.parse('[[1, 5], [1, 4]]') } });
  game.tap('hardDrop');
  return game;
}

test('a match pops where it lay, then what stood on it falls, and the show is over before the next piece', async () => {
  const game = await popping('pairs');
  const heights = (color) =>
    layer(game, 'pops')
      .filter(({ fill }) => fill === color)
      .map(({ rect }) => Math.floor(rect[1]));
  expect(game.picture()).toEqual(['##....']);
  expect([heights(RED.color).sort(), heights(BLUE.color)]).toEqual([
    [0, 0, 1, 2],
    [3, 1],
  ]);
  expect(game.sounds.at(-1).file).toBe('parts/pop.wav');
  game.tick(14);
  expect(heights(BLUE.color)).toEqual([0, 0]);
  game.tick(10);
  expect(layer(game, 'pops')).toEqual([]);
  expect(layer(game, 'necks').map(({ fill }) => fill)).toEqual([BLUE.color]);
});

test('the show gives away no faded cell', async () => {
  const game = await popping(`pairs+${plugin('faded', 'rules: { fadeAfter: 0 }')}`);
  expect(layer(game, 'pops')).toEqual([]);
  game.tick(30);
  expect(layer(game, 'necks')).toEqual([]);
});

test('versus draws the garbage that waits as a bar beside the board', async () => {
  const game = await play('guideline+versus');
  const bar = () => game.drawings.find(({ id }) => id === 'bar');
  expect(bar().rect[3]).toBe(0);
  game.receive('versus', { lines: 3, frame: 0, met: [] });
  expect([bar().place, bar().rect[3]]).toEqual(['left', 3]);
});
