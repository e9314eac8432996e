import { expect, test } from 'vitest';
import { play } from '../support/game.ts';
import { bottomOf, drop, leftOf, playWith, waitForPiece } from './moves.ts';

const SHAPES = { I: '####', O: '##/##', T: '.#./###', S: '.##/##.', Z: '##./.##', J: '#../###', L: '..#/###' };

const normal = (cells) => cells.map(([x, y]) => [x - leftOf(cells), y - bottomOf(cells)]).sort();

function orientations(id) {
  let cells = SHAPES[id].split('/').flatMap((row, y) => [...row].flatMap((cell, x) => (cell === '#' ? [[x, -y]] : [])));
  return [0, 1, 2, 3].map(() => {
    cells = normal(cells.map(([x, y]) => [y, -x]));
    return cells;
  });
}

/** Straight drops of `queue` that fill `open` exactly, or null. `solid` is what they may rest on. */
function solve(open, solid, [id, ...rest]: string[]) {
  if (!id) return open.length === 0 ? [] : null;
  const has = (cells, x, y) => cells.some((cell) => cell[0] === x && cell[1] === y);
  for (const shape of orientations(id)) {
    for (const [anchorX, anchorY] of open) {
      const cells = shape.map(([x, y]) => [anchorX + x, anchorY + y - shape[0][1]]);
      const left = open.filter(([x, y]) => !has(cells, x, y));
      if (left.length !== open.length - 4 || !cells.some(([x, y]) => y === 0 || has(solid, x, y - 1))) continue;
      if (cells.some(([x, y]) => left.some((cell) => cell[0] === x && cell[1] < y))) continue;
      const later = solve(left, [...solid, ...cells], rest);
      if (later) return [cells, ...later];
    }
  }
  return null;
}

function build(game, open, solid = []) {
  const plan = solve(open, solid, [game.piece.id, ...game.queue]);
  expect(plan).not.toBeNull();
  for (const cells of plan) {
    for (let turns = 0; turns < 3 && `${normal(game.piece.cells)}` !== `${normal(cells)}`; turns++)
      game.tap('rotateCw');
    const steps = leftOf(cells) - leftOf(game.piece.cells);
    for (let step = 0; step < Math.abs(steps); step++) game.tap(steps < 0 ? 'left' : 'right');
    drop(game);
    waitForPiece(game);
  }
}

test.for(['guideline', 'nes', 'master', 'track'])('every puzzle can be built on %s', async (base) => {
  const game = await play(`${base}+puzzles:lives=1`);
  while (!game.result)
    build(
      game,
      game.marks.map(({ x, y }) => [x, y]),
    );
  expect(game.result.outcome).toBe('won');
  expect(game.announcements.filter((text) => text.endsWith('built'))).toHaveLength(10);
});

test('a piece outside the outline costs a life and starts the puzzle again', async () => {
  const game = await play('puzzles:lives=2');
  const { marks, queue } = game;
  const stray = () => {
    for (let step = 0; step < 5; step++) game.tap('left');
    drop(game);
    waitForPiece(game);
  };
  stray();
  expect([game.picture(), game.marks, game.queue, game.fields.Lives]).toEqual([[], marks, queue, 1]);
  stray();
  expect(game.result).toEqual({ outcome: 'lost', reason: 'Out of lives' });
});

test('puzzles refuse other pieces and a narrow board', async () => {
  await expect(play('triples+puzzles')).rejects.toThrow('seven tetrominoes');
  await expect(playWith('puzzles', 'rules: { width: 6 }')).rejects.toThrow('at least 9 wide');
});

test.for(['guideline', 'nes', 'track'])('every board of the trainer can be emptied on %s', async (base) => {
  const game = await play(`${base}+perfect-clear:lives=1,rounds=12`);
  const { width } = game.rules;
  while (!game.result) {
    const area = game.picture().join('').replaceAll('.', '').length + 4 * (game.queue.length + 1);
    const all = Array.from({ length: area }, (_, i) => [i % width, Math.floor(i / width)]);
    const isSolid = ([x, y]: number[]) => game.cell(x, y) !== null;
    build(
      game,
      all.filter((cell) => !isSolid(cell)),
      all.filter(isSolid),
    );
  }
  expect([game.result.outcome, game.fields.Cleared]).toEqual(['won', { value: 12, max: 12 }]);
});

test('a miss in the trainer brings the same board back, with its solution marked', async () => {
  const game = await play('perfect-clear');
  const board = game.picture();
  expect(game.marks).toEqual([]);
  for (let piece = 0; piece < 4; piece++) drop(game);
  waitForPiece(game);
  expect([game.picture(), game.marks.length, game.fields.Lives]).toEqual([board, 16, 9]);
});
