import { expect, test } from 'vitest';
import { play } from '../support/game.ts';
import { bottomOf, clearRows, playWith, waitForPiece } from './moves.ts';

const startingAt = (level, more = '') =>
  playWith('terror', `ready(_, game) { game.service('level').jumpTo(${level}); }, ${more}`);

test('the first piece is on the floor at once', async () => {
  expect(bottomOf((await play('terror')).piece?.cells)).toBe(0);
});

test('each section is timed, and shortens the delays', async () => {
  const game = await playWith('terror', "lock(_, game) { game.service('level').jumpTo(99); }");
  expect(game.rules).toMatchObject({ spawnDelay: 18, lockDelay: 30 });
  clearRows(game, 1);
  expect(game.stats).toMatchObject({ level: 100, section1: 30, lastSection: 30 });
  expect(game.rules).toMatchObject({ spawnDelay: 14, lockDelay: 26 });
  expect((await play('terror:level=700')).rules).toMatchObject({ spawnDelay: 6, lockDelay: 15, gravity: 20 });
});

test('level 999 empties the board and hides it, and a top-out shows it again', async () => {
  const game = await startingAt(998);
  clearRows(game, 1);
  waitForPiece(game);
  expect([game.picture(), game.rules.fadeAfter, game.result]).toEqual([[], 0, null]);
  while (!game.result) game.tick();
  expect([game.result.outcome, game.rules.fadeAfter]).toEqual(['lost', null]);
  expect(game.stats.roll).toBeGreaterThan(0);
});

test('outlasting the roll wins', async () => {
  const game = await startingAt(999, 'clear(event) { event.rows = [0, 1]; }');
  game.tick(55 * 60 - 1);
  expect(game.result).toBeNull();
  game.tick();
  expect([game.result?.outcome, game.stats.roll]).toEqual(['won', 55]);
});
