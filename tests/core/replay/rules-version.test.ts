// This file runs an engine whose rules version has been raised.
import { readFileSync } from 'node:fs';
import { openGame, openReplay } from 'minosmith';
import { expect, test, vi } from 'vitest';
import { RULES_VERSION } from '../../../core/engine/rules.ts';
import { pin, stackForSeat, unpin } from '../../../core/match/stacks.ts';
import { readReplay } from '../../../core/replay/read.ts';
import { openVerified } from '../../../core/replay/verify.ts';
import { stackOf } from '../../../core/stack/resolve.ts';
import { Session } from '../../../core/timeline/session.ts';
import { sandbox } from '../../../host/package.ts';
import { open, verifyFile } from './games.ts';

vi.mock('../../../core/engine/rules.ts', async (original) => {
  const rules = await original();
  return { ...rules, RULES_VERSION: rules.RULES_VERSION + 1 };
});

// The new rules really differ: under them every lock counts as two pieces.
vi.mock('../../../core/engine/state.ts', async (original) => {
  const real = await original();
  class State extends real.State {
    addToStat(index, amount) {
      super.addToStat(index, index === real.PIECES && this.rulesVersion === RULES_VERSION ? 2 * amount : amount);
    }
  }
  return { ...real, State };
});

const OLD = readFileSync(new URL('../../fixtures/version-1.replay', import.meta.url));

test('a new game has the new rules, and its replay names them', async () => {
  const game = await openGame('guideline');
  game.tap('hardDrop');
  expect(readReplay(game.replay()).rulesVersion).toBe(RULES_VERSION);
  expect(verifyFile(game.replay()).stats.pieces).toBe(2);
});

test('an old replay runs under the old rules, and so does a game that goes on from it', async () => {
  expect(verifyFile(OLD).stats.pieces).toBe(134);
  const game = (await openReplay(OLD)).at(0);
  const { pieces } = game.stats;
  game.tap('hardDrop');
  expect(game.stats.pieces).toBe(pieces + 1);
  expect(readReplay(game.replay()).rulesVersion).toBe(1);
  expect(verifyFile(game.replay()).stats).toEqual(game.stats);
});

test('a stored match keeps its rules, also from before its stacks named them', () => {
  const { stack } = openVerified(sandbox(), readReplay(OLD), {});
  const plugins = stack.entries.map(({ plugin }) => plugin);
  expect(unpin({ ...pin(stack), rulesVersion: undefined }, plugins)).toEqual(stack);
  expect(stackForSeat(stack, 0, {}).rulesVersion).toBe(1);
  const fresh = stackOf(stack.variant, stack.entries);
  expect(fresh.hash).not.toBe(stack.hash);
  expect(unpin(pin(fresh), plugins)).toEqual(fresh);
});

test('rules that are newer still are refused', () => {
  const stack = stackOf('later', open('guideline').stack.entries, RULES_VERSION + 1);
  expect(() => new Session(sandbox(), stack, { seed: 1 })).toThrow('newer rules');
});
