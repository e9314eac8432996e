import { expect, test } from 'vitest';
import { play } from '../support/game.ts';
import { playWith } from './moves.ts';

const workshopWith = (pieces) => playWith('workshop', `use: [['workshop', { pieces: ${JSON.stringify(pieces)} }]]`);
const CORNER = {
  id: 'Corner',
  shape: ['##...', '#....', '.....', '.....', '.....'],
  color: '#112233',
  edgeColor: '#445566',
};

test('on the track a piece locks in the frame of contact', async () => {
  const game = await play('track');
  game.arrange({ board: ['####....#'], piece: { id: 'I', cells: [4, 5, 6, 7].map((x) => [x, 1]) } });
  game.tick(59);
  expect(game.stats.pieces).toBe(0);
  game.tick();
  expect([game.stats.lines, game.picture()]).toEqual([1, []]);
  expect(game.stats.score).toBeGreaterThan(0);
});

test('a piece that sticks out of the head of the track ends the game', async () => {
  const game = await play('track');
  game.arrange({
    board: new Array(19).fill('#........'),
    piece: {
      id: 'O',
      cells: [
        [0, 19],
        [1, 19],
        [0, 20],
        [1, 20],
      ],
    },
  });
  game.tap('hardDrop');
  expect(game.result).toEqual({ outcome: 'lost', reason: 'lockedOut' });
});

test('a workshop piece turns about the middle of its grid, and keeps both colours', async () => {
  const game = await workshopWith([CORNER]);
  game.arrange({
    piece: {
      id: 'Corner',
      cells: [
        [0, 8],
        [0, 9],
        [1, 9],
      ],
    },
  });
  game.tap('rotateCw');
  expect(game.piece?.cells).toEqual([
    [4, 8],
    [3, 9],
    [4, 9],
  ]);
  game.tap('hardDrop');
  expect(game.cell(4, 0)).toMatchObject({ color: '#112233', edgeColor: '#445566' });
});

test('a workshop piece that is not rotatable stays as drawn', async () => {
  const game = await workshopWith([{ ...CORNER, rotatable: false }]);
  const before = game.piece;
  game.tap('rotateCw');
  expect(game.piece).toEqual(before);
});

test('an empty workshop is refused', async () => {
  await expect(workshopWith([])).rejects.toThrow('no pieces');
});
