import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { openGame } from 'minosmith';

const plugin = fileURLToPath(new URL('index.ts', import.meta.url));

// Opening the game also checks each picture, sound and note.
test('the skin loads, and the game under it is the same game', async () => {
  const plain = await openGame('guideline', { seed: 1 });
  const skinned = await openGame(`guideline+${plugin}`, { seed: 1 });
  for (const game of [plain, skinned]) game.tap('hardDrop');
  assert.deepEqual(skinned.picture(), plain.picture());
  plain.close();
  skinned.close();
});
