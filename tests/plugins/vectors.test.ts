import { expect, test } from 'vitest';
import { play } from '../support/game.ts';
import { needReference } from '../support/needs.ts';

const ACTIONS = { cw: 'rotateCw', ccw: 'rotateCcw', 180: 'rotate180' };

function spinOf(labels) {
  const label = labels.find((each) => each.includes('-spin'));
  if (!label) return 'none';
  return label.startsWith('Mini') ? 'mini' : 'full';
}

test.for(['srs', 'spins-srs', 'srs-plus', 'ars', 'ars-ti', 'nrs'])('%s has no mismatch', async (name, context) => {
  const lines = needReference(context, `vectors/${name}.jsonl`).trim().split('\n');
  const game = await play(`guideline+${name.replace('spins-', '')}`);
  const mismatches = lines.filter((line) => {
    const { board, piece, rotation, cells, turn, after, rotationAfter, spin } = JSON.parse(line);
    game.arrange({ board, piece: { id: piece, rotation, cells } });
    game.tap(ACTIONS[turn]);
    const expected = [after ?? cells, rotationAfter ?? rotation];
    if (JSON.stringify([game.piece?.cells, game.piece?.rotation]) !== JSON.stringify(expected)) return true;
    if (spin === undefined) return false;
    game.announcements.length = 0;
    game.tap('hardDrop');
    return spinOf(game.announcements) !== spin;
  });
  expect(lines.length).toBeGreaterThan(100);
  expect(mismatches).toEqual([]);
});
