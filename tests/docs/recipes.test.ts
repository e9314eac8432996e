// Each plugin in docs/recipes.md does what it says.
import { expect, test } from 'vitest';
import { play } from '../support/game.ts';
import { examplesOf } from './examples.ts';

const { folder } = examplesOf('docs/recipes.md');
const recipe = (variant: string, settings = {}) => play(variant, { plugins: folder, ...settings });

function tap(game, actions: string): void {
  for (const action of actions.split(' ')) game.tap(action);
}

function clearOneRow(game): void {
  const cells = [3, 4, 5, 6].map((x) => [x, 1]);
  game.arrange({ board: ['###....###', '.#########'], piece: { id: 'I', cells } });
  game.tap('hardDrop');
}

test('bargain gives points or room', async () => {
  const game = await recipe('guideline+bargain');
  clearOneRow(game);
  const other = game.fork();
  game.choose('points');
  other.choose('room');
  expect([game.stats.score - other.stats.score, game.picture(), other.picture()]).toEqual([500, ['.#########'], []]);
});

test('two-wells has a well, a set and a goal for each stage', async () => {
  const game = await recipe('two-wells');
  expect([game.rules.width, game.piece.id]).toEqual([4, 'two']);
  tap(game, 'left hardDrop right hardDrop');
  expect([game.rules.width, game.piece.id, game.stats.stage]).toEqual([6, 'three', 2]);
  for (const _ of [1, 2]) tap(game, 'left hardDrop right right hardDrop');
  expect(game.result).toEqual({ outcome: 'won', reason: 'Both wells cleared' });
});

test('lamps is won with a cursor, which repeats', async () => {
  const game = await recipe('lamps');
  tap(game, 'right hardDrop');
  expect([game.piece, game.picture()]).toEqual([null, ['###...']]);
  game.press('right');
  game.tick(12);
  game.tap('hardDrop');
  expect(game.result).toEqual({ outcome: 'won', reason: 'All lit' });
});

test('odometer counts on from the last game', async () => {
  const first = await recipe('guideline+odometer');
  clearOneRow(first);
  const second = await recipe('guideline+odometer', { saved: first.saved });
  clearOneRow(second);
  expect([second.stats.ever, second.saved]).toEqual([2, { odometer: { rows: 2 } }]);
});

test('paid-hold spends what is in the purse, and is refused without one', async () => {
  await expect(recipe('guideline+paid-hold')).rejects.toThrow('needs the service "purse"');
  const game = await recipe('guideline+purse+paid-hold');
  game.tap('hold');
  expect(game.held).toBeNull();
  clearOneRow(game);
  expect(game.stats.gold).toBe(1);
  game.tap('hold');
  expect([game.held === null, game.stats.gold]).toEqual([false, 0]);
});
