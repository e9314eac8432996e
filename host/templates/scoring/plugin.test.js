import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { openGame } from 'minosmith';

const plugin = fileURLToPath(new URL('index.ts', import.meta.url));

test('two rows at once pay four times as much as one', async () => {
  const game = await openGame(`guideline+${plugin}:points=10`);
  game.arrange({ board: ['####..####', '####..####'], held: 'O' });
  game.tap('hold');
  game.tap('hardDrop');
  assert.equal(game.stats.score, 40);
  game.close();
});

test('a second clear in a row pays double', async () => {
  const game = await openGame(`guideline+${plugin}`);
  game.arrange({ board: ['###....###', '###....###'], held: 'I', queue: ['I'] });
  for (const action of ['hold', 'hardDrop', 'hardDrop']) game.tap(action);
  assert.equal(game.stats.score, 100 + 200);
  assert.deepEqual(game.announcements, ['Streak 2']);
  game.close();
});
