import { expect, test } from 'vitest';
import { play } from '../support/game.ts';
import { bottomOf, clearRows, drop } from './moves.ts';

test.for(['guideline', 'nes', 'master'])('with nothing set, it leaves %s as it is', async (variant) => {
  const games = [await play(variant), await play(`${variant}+custom`)];
  const [plain, custom] = games.map((game) => {
    for (let n = 0; n < 3; n++) clearRows(game, 4);
    return [game.rules, game.stats, game.queue, game.fields, game.picture()];
  });
  expect(custom).toEqual(plain);
});

test('it changes only what is set', async () => {
  const { rules } = await play('nes+custom:previews=6,ghost=on,lockDelay=17,lockReset=step,spawnDelay=0,clearDelay=3');
  const changed = { previews: 6, ghost: true, lockDelay: 17, lockReset: 'step', spawnDelay: 0, clearDelay: 3 };
  expect(rules).toEqual({ ...(await play('nes')).rules, ...changed });
});

test('its gravity holds as the level rises', async () => {
  const game = await play('custom:gravity=10');
  for (let n = 0; n < 3; n++) clearRows(game, 4);
  game.tick(30);
  expect([game.stats.level, bottomOf(game.piece?.cells)]).toEqual([2, 15]);
});

test('an endless hold swaps once for every press', async () => {
  const game = await play('custom:hold=endless');
  game.arrange({ queue: ['T', 'O'] });
  drop(game);
  const ids = [1, 2, 3].map(() => {
    game.tap('hold');
    return game.piece?.id;
  });
  expect(ids).toEqual(['O', 'T', 'O']);
});

test('running out of time does not complete a sprint', async () => {
  const game = await play('sprint+custom:seconds=2');
  game.tick(119);
  expect([game.result, game.fields['Time limit']]).toEqual([null, '0:01']);
  game.tick();
  expect(game.result).toEqual({ outcome: 'lost', reason: 'Time is up' });
});
