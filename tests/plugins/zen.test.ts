import { expect, test } from 'vitest';
import { play } from '../support/game.ts';
import { clearRows } from './moves.ts';

test('a piece hangs until it is dropped, at any level', async () => {
  const game = await play('zen', { saved: { zen: { version: 1, lines: 500 } } });
  const { piece } = game;
  game.tick(10_000);
  expect([game.stats.level, game.piece]).toEqual([51, piece]);
});

test('a full board is swept clean, and the game goes on', async () => {
  const game = await play('zen');
  for (let n = 0; n < 100; n++) game.tap('hardDrop');
  expect([game.result, game.stats.pieces]).toEqual([null, 100]);
  expect(game.announcements).toContain('A fresh start');
});

test('the level, and the lines towards the next, carry over to the next game', async () => {
  const first = await play('zen');
  for (let n = 0; n < 4; n++) clearRows(first, 4);
  expect(first.saved).toEqual({ zen: { version: 1, level: 2, lines: 16 } });
  const second = await play('zen', { saved: first.saved });
  expect(second.stats).toMatchObject({ level: 2, lines: 0 });
  clearRows(second, 4);
  expect(second.stats.level).toBe(3);
});

test.each([7, 'text', [], { lines: -5 }, { lines: 'many' }])('saved data of %j starts at level 1', async (zen) => {
  expect((await play('zen', { saved: { zen } })).stats.level).toBe(1);
});

test('a saved count beyond all play still scores', async () => {
  const game = await play('zen', { saved: { zen: { version: 1, lines: Number.MAX_SAFE_INTEGER } } });
  clearRows(game, 4);
  expect([game.result, game.stats.lines]).toEqual([null, 4]);
});
