import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { openMatch } from 'minosmith';

const plugin = fileURLToPath(new URL('index.ts', import.meta.url));

function clearTwoRows(game) {
  game.arrange({
    board: ['####..####', '####..####'],
    piece: {
      id: 'O',
      cells: [
        [4, 5],
        [5, 5],
        [4, 6],
        [5, 6],
      ],
    },
  });
  game.tap('hardDrop');
}

test('two rows earn a point, and the first to the goal wins', async () => {
  const match = await openMatch(`${plugin}:goal=2`, { seats: 3 });
  clearTwoRows(match.games[1]);
  match.tick(60);
  assert.equal(match.fieldsOf(1).Points, 1);
  assert.equal(match.result, null);
  clearTwoRows(match.games[1]);
  match.tick(60);
  assert.deepEqual(match.result, { winners: [1] });
  match.close();
});

test('short of the goal, the last player standing wins', async () => {
  const match = await openMatch(plugin, { seats: 2 });
  while (!match.games[1].result) match.games[1].tap('hardDrop');
  match.tick();
  assert.deepEqual(match.result, { winners: [0] });
  match.close();
});
