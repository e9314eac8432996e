import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { openGame } from 'minosmith';

const plugin = fileURLToPath(new URL('index.ts', import.meta.url));

/** Stands a T against the left wall, turns it once more and drops it. */
async function turnAtTheWall(variant) {
  const game = await openGame(variant);
  game.arrange({ held: 'T' });
  for (const action of ['hold', 'rotateCw', 'left', 'left', 'left', 'left', 'rotateCw', 'hardDrop']) game.tap(action);
  game.close();
  return game.picture();
}

test('a turn at the wall slides away from it', async () => {
  assert.deepEqual(await turnAtTheWall(`guideline+${plugin}`), ['###.......', '.#........']);
});

test('with no reach, that turn fails', async () => {
  assert.deepEqual(await turnAtTheWall(`guideline+${plugin}:reach=0`), ['#.........', '##........', '#.........']);
});
