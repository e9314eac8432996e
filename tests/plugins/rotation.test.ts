import { expect, test } from 'vitest';
import { play, rows } from '../support/game.ts';
import { leftOf, playWith, waitForPiece } from './moves.ts';

const SYSTEMS = ['srs', 'srs-plus', 'ars', 'ars-ti', 'nrs', 'origin-rotation', 'push-back'];
const flatI = (y) => ({ id: 'I', cells: [3, 4, 5, 6].map((x): [number, number] => [x, y]) });
const uprightI = (x) => ({ id: 'I', rotation: 1, cells: [0, 1, 2, 3].map((y): [number, number] => [x, y + 3]) });

test.for(SYSTEMS)('in %s a held turn equals a spawn and then a turn', async (system) => {
  const game = await playWith(`guideline+${system}`, 'rules: { spawnDelay: 5 }');
  const next = (id, held) => {
    game.arrange({ board: [], queue: [id] });
    game.tap('hardDrop');
    if (held) game.press('rotateCw');
    waitForPiece(game);
    if (!held) game.press('rotateCw');
    game.release('rotateCw');
    return game.piece;
  };
  for (const id of 'IOTSZJL') expect(next(id, true)).toEqual({ ...next(id, false), id, rotation: 1 });
});

test.for(SYSTEMS)('in %s four turns bring each pentomino back, and no tetromino is added', async (system) => {
  const game = await playWith(`guideline+pentominoes+${system}`, 'rules: { width: 16 }');
  for (let count = 0; count < 18; count++) {
    const before = game.piece;
    expect(before?.cells).toHaveLength(5);
    for (let turn = 0; turn < 4; turn++) game.tap('rotateCcw');
    expect(game.piece).toEqual(before);
    game.tap('hardDrop');
    game.arrange({ board: [] });
  }
});

test.for([
  ['srs', 3],
  ['ars', 3],
  ['nrs', 4],
] as const)('in %s a T spawns from column %i', async ([system, column]) => {
  const game = await play(`guideline+${system}`);
  game.arrange({ queue: ['T'] });
  game.tap('hardDrop');
  expect(leftOf(game.piece?.cells)).toBe(column);
});

test.for([
  ['ars', 0],
  ['ars-ti', 1],
] as const)('in %s an I on the floor turns to state %i', async ([system, state]) => {
  const game = await play(`guideline+${system}`);
  game.arrange({ piece: flatI(0) });
  game.tap('rotateCw');
  expect(game.piece?.rotation).toBe(state);
});

test('in ars-ti a piece gets only one upward kick', async () => {
  const game = await play('guideline+ars-ti');
  game.arrange({ piece: flatI(0) });
  for (const action of ['rotateCw', 'rotateCw', 'softDrop', 'softDrop', 'rotateCw']) game.tap(action);
  expect(game.piece).toEqual({ ...flatI(0), rotation: 2 });
});

test('in ars an L does not kick when the first cell in its way is in the middle column', async () => {
  const game = await play('guideline+ars');
  const turnUnder = (board) => {
    game.arrange({
      board,
      piece: {
        id: 'L',
        cells: [
          [3, 0],
          [3, 1],
          [4, 1],
          [5, 1],
        ],
      },
    });
    game.tap('rotateCw');
    return game.piece?.rotation;
  };
  expect(turnUnder(rows`.......... .......... ....#.....`)).toBe(0);
  expect(turnUnder(rows`...#...... .......... ....#.....`)).toBe(1);
});

test('push-back moves a turn inside by the least distance, and fails if that is taken', async () => {
  const game = await play('guideline+push-back');
  game.arrange({ piece: uprightI(0) });
  game.tap('rotateCw');
  expect(game.piece?.cells).toEqual([0, 1, 2, 3].map((x) => [x, 4]));
  game.arrange({ piece: uprightI(0), cells: [{ x: 3, y: 4, cell: { color: '#fff' } }] });
  game.tap('rotateCw');
  expect(game.piece).toEqual(uprightI(0));
});

test('a tromino in triples turns about its middle cell, with no kick', async () => {
  const game = await play('triples');
  game.arrange({
    piece: {
      id: 'L3',
      cells: [
        [0, 5],
        [1, 5],
        [0, 6],
      ],
    },
  });
  game.tap('rotateCw');
  expect(game.piece?.cells).toEqual([
    [0, 4],
    [0, 5],
    [1, 5],
  ]);
  game.tap('rotateCw');
  expect(game.piece?.rotation).toBe(1);
});

test.for([
  ['[[1, -2]]', 4, 'T-spin'],
  ['[[99, 0], [99, 1], [99, 2], [99, 3], [1, -2]]', 4, 'T-spin'],
  ['[[1, -3]]', 5, 'Mini T-spin'],
  ['[[99, 0], [99, 1], [99, 2], [99, 3], [1, -3]]', 5, 'Mini T-spin'],
] as const)('a spin is judged by its offset, not by its place in %s', async ([kicks, y, label]) => {
  const game = await playWith('guideline', `rotate(event) { event.kicks = ${kicks}; }`);
  game.arrange({
    board: rows`
      .....#....
      ..........
      .....#.#..
      .....###..`,
    piece: {
      id: 'T',
      cells: [
        [4, y],
        [5, y],
        [6, y],
        [5, y + 1],
      ],
    },
  });
  game.tap('rotateCw');
  game.tap('hardDrop');
  expect(game.announcements).toEqual([label]);
});
