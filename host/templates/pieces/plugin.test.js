import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { openGame } from 'minosmith';

const plugin = fileURLToPath(new URL('index.ts', import.meta.url));

test('only these pieces are dealt', async () => {
  const game = await openGame(`guideline+${plugin}`);
  assert.deepEqual(new Set(game.queue), new Set(['Dot', 'Bar', 'Corner', 'Cup', 'Slab']));
  game.close();
});

test('a cup that is turned twice lands upside down', async () => {
  const game = await openGame(`guideline+${plugin}`);
  game.arrange({ held: 'Cup' });
  for (const action of ['hold', 'rotateCw', 'rotateCw', 'hardDrop']) game.tap(action);
  assert.deepEqual(game.picture(), ['...###....', '...#.#....']);
  game.close();
});
