import { expect, test } from 'vitest';
import { play } from '../support/game.ts';
import { bottomOf, clearRows, drop, playWith, waitForPiece } from './moves.ts';

const masterAt = (level, score = 0) =>
  playWith('master', `setup(event, { stats }) { stats.level = ${level}; stats.score = ${score}; }`);

test('each piece after the first adds a level, 30 frames after a lock and 71 after a clear', async () => {
  const game = await play('master');
  expect([game.stats.level, game.fields.Grade]).toEqual([0, '9']);
  drop(game);
  expect([waitForPiece(game), game.stats.level]).toEqual([30, 1]);
  clearRows(game, 2);
  expect([waitForPiece(game), game.stats.level]).toEqual([71, 4]);
});

test.for([99, 499, 998])('only a clear passes level %i', async (level) => {
  const game = await masterAt(level);
  drop(game);
  waitForPiece(game);
  expect([game.stats.level, game.rules.ghost]).toEqual([level, level < 100]);
  clearRows(game, 1);
  expect([game.stats.level, game.rules.ghost]).toEqual([level + 1, false]);
  expect(game.result?.outcome).toBe(level === 998 ? 'won' : undefined);
});

test.for([
  [29, 4],
  [30, 6],
  [199, 144],
  [200, 4],
  [251, 256],
  [420, 1024],
])('gravity at level %i is %i/256', async ([level, gravity]) => {
  expect((await masterAt(level)).rules.gravity).toBe(gravity / 256);
});

test('from level 500 a piece appears on the floor', async () => {
  expect(bottomOf((await masterAt(500)).piece?.cells)).toBe(0);
});

test('a combo multiplies points, which raise the grade', async () => {
  const game = await masterAt(40);
  clearRows(game, 2);
  expect(game.stats.score).toBe(11 * 2 * 3);
  clearRows(game, 4);
  expect([game.stats.score, game.fields.Grade]).toEqual([66 + 12 * 4 * 9 * 4, '6']);
});

test.for([
  [126_000, 0, 'GM'],
  [120_000, 0, 'S9'],
  [126_000, 255 * 60, 'S9'],
] as const)('%i points at every checkpoint, after %i frames, earn %s', async ([score, wait, grade]) => {
  const hooks = `rules: { lockDelay: 20000 }, setup(event, { stats }) { stats.level = 998; stats.score = ${score}; }`;
  const game = await playWith('master', `${hooks}, input(event) { event.action = 'softDrop'; }`);
  game.tick(wait + 1);
  clearRows(game, 1);
  expect([game.result?.outcome, game.fields.Grade]).toEqual(['won', grade]);
});

test('the first piece is never S, Z or O', async () => {
  const openers = new Set();
  for (let seed = 1; seed <= 25; seed++) openers.add((await play('master', { seed })).piece?.id);
  expect([...openers].sort()).toEqual(['I', 'J', 'L', 'T']);
});

test('a held turn gets no kick, where a pressed one does', async () => {
  const game = await play('master');
  drop(game);
  game.arrange({ queue: ['S'], cells: [{ x: 3, y: 20, cell: { color: '#fff' } }] });
  game.press('rotateCw');
  waitForPiece(game);
  expect(game.piece?.rotation).toBe(0);
  game.release('rotateCw');
  game.tap('rotateCw');
  expect(game.piece?.rotation).toBe(1);
});
