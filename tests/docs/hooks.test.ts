// Each example in docs/hooks.md does what it says.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOOK_NAMES } from '../../core/engine/plugins.ts';
import { play } from '../support/game.ts';
import { examplesOf, textOf } from './examples.ts';

const { folder } = examplesOf('docs/hooks.md');

/** The game with an example, holding `held`, after `taps`. */
async function example(id: string, position = {}, taps = '') {
  const game = await play(`guideline+${join(folder, `${id}.ts`)}`);
  game.arrange(position);
  for (const action of taps.match(/\w+/g) ?? []) game.tap(action);
  return game;
}

const flatT = {
  id: 'T',
  cells: [
    [3, 0],
    [4, 0],
    [5, 0],
    [4, 1],
  ],
};

test.for(HOOK_NAMES)('%s has an example, and says what fires before and after it', (hook) => {
  const section = textOf('docs/hooks.md')
    .split('\n## ')
    .find((text) => text.startsWith(`\`${hook}\``));
  expect(section).toMatch(new RegExp(`Before it:.*After it:.*\n  ${hook}\\(`, 's'));
});

test('no-snakes deals five kinds', async () => {
  expect(new Set((await example('no-snakes')).queue)).toEqual(new Set('IOTJL'));
});

test('pillar stands in the middle', async () => {
  expect((await example('pillar')).picture()).toEqual(Array(5).fill('.....#....'));
});

test('golden marks one cell in ten pieces', async () => {
  const game = await example('golden', {}, 'hardDrop '.repeat(10));
  const tags = Array.from({ length: 300 }, (_, i) => game.cell(i % 10, Math.floor(i / 10))?.tag);
  expect(tags.filter(Boolean)).toEqual(['gold']);
});

test('upside-down spawns half turned', async () => {
  expect((await example('upside-down')).piece.rotation).toBe(2);
});

test('skip works three times', async () => {
  const game = await example('skip', { queue: [...'IOTL'] }, 'skip skip skip skip');
  expect([game.piece.id, game.fields]).toEqual(['T', { Skips: 0 }]);
});

test('stairs climbs a step', async () => {
  const game = await example('stairs', { board: ['......#...'], piece: flatT }, 'right');
  expect(game.piece.cells[0]).toEqual([4, 1]);
});

test('no-floor-kicks keeps a piece on the floor from turning', async () => {
  expect((await example('no-floor-kicks', { piece: flatT }, 'rotateCw')).piece.rotation).toBe(0);
});

test('wedged makes a spin of a piece that is no T', async () => {
  const piece = {
    id: 'I',
    rotation: 1,
    cells: [
      [5, 0],
      [5, 1],
      [5, 2],
      [5, 3],
    ],
  };
  const board = ['.####.####', '.##....###', '.####.####', '.####.####'];
  expect((await example('wedged', { board, piece }, 'rotateCcw hardDrop')).announcements).toEqual(['I-spin']);
});

test('forgiving clears a row with one gap', async () => {
  expect((await example('forgiving', { board: ['.##...####'], piece: flatT }, 'hardDrop')).stats.lines).toBe(1);
});

test('high-stakes doubles a high clear', async () => {
  const piece = {
    id: 'I',
    cells: [
      [3, 4],
      [4, 4],
      [5, 4],
      [6, 4],
    ],
  };
  const board = ['###....###', ...Array(4).fill('.#########')];
  expect((await example('high-stakes', { board, piece }, 'hardDrop')).stats.score).toBe(200);
});

test('fifty is won at the fiftieth piece', async () => {
  const game = await example('fifty');
  for (let i = 0; i < 60; i++) {
    game.arrange({ board: [] });
    game.tap('hardDrop');
  }
  expect([game.result.outcome, game.stats.pieces]).toEqual(['won', 50]);
});

test('tide changes gravity', async () => {
  const game = await example('tide');
  game.tick(157);
  expect(game.rules.gravity).toBeCloseTo(0.18);
});

test('second-life forgives one top-out', async () => {
  const game = await example('second-life', {}, 'hardDrop '.repeat(15));
  expect([game.result, game.announcements]).toEqual([null, ['Second life']]);
  for (let i = 0; i < 15; i++) game.tap('hardDrop');
  expect(game.result.outcome).toBe('lost');
});

test('blackout sends a clear, and hides the queue for one that it receives', async () => {
  const game = await example('blackout', { board: ['###...####'], piece: flatT }, 'hardDrop');
  game.receive('blackout', game.sent[0].message);
  expect(game.rules.previews).toBe(0);
  game.tick(60);
  expect(game.rules.previews).toBe(5);
});

test('toll charges for a turn and not for a step', async () => {
  expect((await example('toll', {}, 'left rotateCw')).stats.score).toBe(-10);
});

test('opener starts with the piece that was chosen', async () => {
  const game = await example('opener');
  game.choose('Z');
  expect(game.piece.id).toBe('Z');
});

test('widening adds a column', async () => {
  const game = await example('widening', { board: ['###...####'], piece: flatT }, 'hardDrop');
  expect([game.picture(), game.announcements.at(-1)]).toEqual([['....#......'], '11 wide']);
});
