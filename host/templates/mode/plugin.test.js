import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { openGame } from 'minosmith';

const plugin = fileURLToPath(new URL('index.ts', import.meta.url));

test('the game is lost when the clock runs out', async () => {
  const game = await openGame(`${plugin}:seconds=5`);
  game.tick(5 * 60 - 1);
  assert.equal(game.result, null);
  game.tick();
  assert.deepEqual(game.result, { outcome: 'lost', reason: 'Out of time' });
  game.close();
});

test('a line buys two seconds, and the last one wins', async () => {
  const game = await openGame(`${plugin}:lines=2`);
  game.arrange({ board: ['###....###', '###....###'], held: 'I', queue: ['I'] });
  game.tap('hold');
  game.tap('hardDrop');
  assert.equal(game.fields['Seconds left'], 62);
  game.tap('hardDrop');
  assert.deepEqual(game.result, { outcome: 'won', reason: 'Beat the clock' });
  game.close();
});
