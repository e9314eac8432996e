import { openGame } from 'minosmith';
import { expect, test } from 'vitest';
import { square } from '../core/engine/probe.ts';
import { verifyFile } from '../core/replay/games.ts';
import { folderWith, plugin, pluginText } from '../support/files.ts';
import { play } from '../support/game.ts';

test('a game opens with its first piece in play, and keys let no time pass', async () => {
  const game = await play('guideline');
  expect([game.piece.cells.length, game.picture(), game.result]).toEqual([4, [], null]);
  game.tap('hardDrop');
  expect(game.stats).toMatchObject({ pieces: 1, frames: 0 });
  game.tick();
  game.tick(0);
  game.tick(4);
  expect(game.stats.frames).toBe(5);
});

test('the seed decides the queue, and is 1 unless given', async () => {
  const queue = async (settings) => (await play('guideline', settings)).queue;
  expect(await queue({})).toEqual(await queue({ seed: 1 }));
  expect(await queue({ seed: 0 })).not.toEqual(await queue({ seed: 1 }));
  for (const seed of [-1, 0.5, Number.NaN]) await expect(openGame('guideline', { seed })).rejects.toThrow('seed');
});

test('a piece is placed by its cells in any order, and is fresh', async () => {
  const game = await play('guideline');
  game.tap('hold');
  game.arrange({
    piece: {
      id: 'T',
      rotation: 1,
      cells: [
        [1, 1],
        [0, 0],
        [0, 2],
        [0, 1],
      ],
    },
  });
  game.tick(29);
  expect(game.piece).toEqual({
    id: 'T',
    rotation: 1,
    cells: [
      [0, 0],
      [0, 1],
      [1, 1],
      [0, 2],
    ],
  });
  game.tap('hold');
  expect(game.held).toBe('T');
});

test.each([
  [{ board: ['###'] }, 'the board is 10 wide'],
  [{ board: [], queue: ['X'] }, 'queue[0]'],
  [{ board: ['#.........'], piece: square(0, 0) }, 'blocked'],
  [{ board: [], piece: { id: 'T', cells: [[0, 0]] } }, 'not the shape'],
  [{ board: [], piece: { id: 'T', cells: [] } }, 'not the shape'],
  [{ baord: [] }, 'Did you mean "board"?'],
])('the position %j is refused and changes nothing', async (position, message) => {
  const game = await play('guideline');
  game.arrange({ board: ['.........#'] });
  expect(() => game.arrange(position as never)).toThrow(message);
  expect(game.picture()).toEqual(['.........#']);
});

test('a misspelt action, a bad number of frames and a closed game are errors', async () => {
  const game = await play('guideline');
  expect(() => game.tap('harddrop')).toThrow('Did you mean "hardDrop"?');
  expect(() => game.tick(-1)).toThrow('frames');
  game.close();
  expect(() => game.tick()).toThrow('closed');
  expect(game.stats.pieces).toBe(0);
});

test('a fault is thrown once, with plugin, hook, file and line, and ends only its own game', async () => {
  const [game, healthy] = [
    await play(`guideline+${plugin('bad', `\nlock() { throw new Error('no'); }`)}`),
    await play('guideline'),
  ];
  expect(() => game.tap('hardDrop')).toThrow('bad.ts:3 in plugin "bad", hook "lock", frame 0: no');
  game.tick();
  healthy.tap('hardDrop');
  expect([game.result, healthy.result]).toEqual([{ outcome: 'lost', reason: 'fault' }, null]);
  await expect(openGame(`guideline+${plugin('bad', 'setup() { null.x; }')}`)).rejects.toThrow('hook "setup"');
});

test('a folder of plugins can be named by id, and its broken files are logged', async () => {
  const plugins = folderWith({
    'wide.ts': pluginText('wide', 'rules: { width: 12 }'),
    'broken.ts': 'export default {',
  });
  const lines = [];
  const game = await play('guideline+wide', { plugins, log: (_, text) => lines.push(text) });
  expect([game.rules.width, lines]).toEqual([12, [expect.stringContaining('broken.ts:1')]]);
});

test('a headless game gives a replay, positions included', async () => {
  const game = await play('guideline');
  game.arrange({ board: ['..########'], piece: square(0, 9) });
  game.tap('hardDrop');
  expect(verifyFile(game.replay())).toMatchObject({ stats: { lines: 1 }, picture: ['##........'] });
});

test('a path without its "./" is told so', async () => {
  await expect(openGame('guideline+fog.ts')).rejects.toThrow('put "./" in front');
});
