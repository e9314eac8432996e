import { expect, test } from 'vitest';
import { advise } from '../../../core/bot/advice.ts';
import { review } from '../../../core/bot/review.ts';
import { finish } from '../../../core/steps.ts';
import { Timeline } from '../../../core/timeline/timeline.ts';
import { sandbox } from '../../../host/package.ts';
import { plugin } from '../../support/files.ts';
import { open, run } from './games.ts';

const reviewOf = ({ stack, seed, log, frame }) =>
  finish(review(new Timeline(sandbox(), stack, { seed, log: log.bytes }), frame + 1));

/** Four rows that wait for an I in the right column, and that I. */
function readyForQuad(variant = 'guideline') {
  const session = open(variant);
  session.arrange({ queue: ['I', 'O', 'O', 'O', 'O', 'O'] });
  session.tap('hardDrop');
  session.arrange({ board: Array(4).fill('#########.') });
  session.tick(5);
  return session;
}

test('advice is the move that pays, and leaves the game as it was', () => {
  const session = readyForQuad();
  const before = [session.view(), session.log.bytes.length];
  const { cells, actions } = advise(session);
  expect([actions, cells.map(String).sort()]).toEqual([[], ['9,0', '9,1', '9,2', '9,3']]);
  expect([session.view(), session.log.bytes.length]).toEqual(before);
});

test('advice in a game without pieces is the keys, and the two cells under the cursor', () => {
  const { actions, cells } = advise(open('swap'));
  expect([actions.at(-1), cells.length]).toEqual(['swap', 2]);
});

test('a review finds the piece that covered the well', () => {
  const session = readyForQuad();
  for (const action of ['right', 'right', 'right', 'hardDrop']) session.tap(action);
  const mistake = reviewOf(session).at(-1);
  expect(mistake.played.map(String).sort()).toEqual(['6,4', '7,4', '8,4', '9,4']);
  expect(mistake.better.cells.every(([x]) => x === 9)).toBe(true);
  expect(mistake.decisive).toBe(false);
});

test('a move that passes over a win is decisive', () => {
  const session = readyForQuad(
    `guideline+${plugin('quad', `score({ rows }, game) { if (rows.length === 4) game.end('won'); }`)}`,
  );
  for (const action of ['right', 'right', 'right', 'hardDrop']) session.tap(action);
  expect(reviewOf(session).at(-1).decisive).toBe(true);
});

test("it finds nothing to mark in the strong bot's own game", () => {
  expect(reviewOf(run(open('guideline'), 12, { strength: 4 }))).toEqual([]);
});
