import { expect, test } from 'vitest';
import { Bot } from '../../core/bot/bot.ts';
import { Session } from '../../core/timeline/session.ts';
import { sandbox } from '../../host/package.ts';
import { resolveLocal } from '../../host/plugins/catalogue.ts';
import { play } from '../support/game.ts';
import { bottomOf, drop, leftOf, waitForPiece } from './moves.ts';

const HANDLING = { das: 1, arr: 0, dasCut: 30, softDropFactor: 'instant', heldRotation: 'always' } as const;
const square = (x, y) => ({ id: 'O', cells: [0, 1, 2, 3].map((n): [number, number] => [x + (n % 2), y + (n >> 1)]) });

/** With settings that would show if they applied. */
async function withSquare(x, y, board: string[] = [], variant = 'nes') {
  const game = await play(variant, { handling: HANDLING });
  game.arrange({ board, queue: ['T', 'T'], piece: square(x, y) });
  return game;
}

/** The frames, of the next `count`, in which `measure` of the piece changes. */
function changes(game, count, measure) {
  return Array.from({ length: count }, (_, n) => n + 1).filter(() => {
    const before = measure(game.piece.cells);
    game.tick();
    return measure(game.piece.cells) !== before;
  });
}

test('a press steps at once, again after 16 frames and then every 6', async () => {
  const game = await withSquare(0, 10);
  game.press('right');
  expect(leftOf(game.piece?.cells)).toBe(1);
  expect(changes(game, 30, leftOf)).toEqual([16, 22, 28]);
});

test('a new press starts the count again', async () => {
  const game = await withSquare(4, 10);
  game.press('right');
  game.tick(15);
  game.release('right');
  game.press('left');
  expect(changes(game, 17, leftOf)).toEqual([16]);
});

test('a tap into a ledge charges the counter, so the piece tucks as soon as it can', async () => {
  const game = await withSquare(2, 1, ['##........', '..........', '..........'], 'nes:level=9');
  game.tap('softDrop');
  game.press('left');
  expect(changes(game, 8, leftOf)).toEqual([7]);
});

test('between pieces the counter keeps its value, whichever direction is pressed then', async () => {
  const game = await withSquare(0, 0, [], 'nes:level=9');
  game.tap('softDrop');
  game.press('right');
  game.tick(6);
  expect(game.piece).toBeNull();
  game.release('right');
  game.press('left');
  waitForPiece(game);
  expect(leftOf(game.piece?.cells)).toBe(4);
  expect(changes(game, 17, leftOf)).toEqual([10, 16]);
});

test('a turn that is pressed between pieces is lost', async () => {
  const game = await withSquare(0, 0);
  drop(game);
  game.press('rotateCw');
  waitForPiece(game);
  game.tick(5);
  expect(game.piece).toMatchObject({ id: 'T', rotation: 0 });
});

test('while Down is held nothing moves sideways, and the counter stands still', async () => {
  const game = await withSquare(4, 10);
  game.press('right');
  game.tick(10);
  game.press('softDrop');
  game.tap('left');
  expect(changes(game, 30, leftOf)).toEqual([]);
  expect(game.piece?.cells[0]).toEqual([5, 10]);
  game.release('softDrop');
  expect(changes(game, 7, leftOf)).toEqual([6]);
});

test('a soft drop takes its first row after 3 frames, then one every 2', async () => {
  const game = await withSquare(4, 10);
  game.press('softDrop');
  expect(bottomOf(game.piece?.cells)).toBe(10);
  expect(changes(game, 8, bottomOf)).toEqual([3, 5, 7]);
});

test('Down does not drop the next piece, held from the last or pressed in between', async () => {
  for (const pressAgain of [false, true]) {
    const game = await withSquare(0, 2);
    game.press('softDrop');
    while (game.piece) game.tick();
    if (pressAgain) game.release('softDrop');
    if (pressAgain) game.press('softDrop');
    waitForPiece(game);
    expect(changes(game, 50, bottomOf)).toEqual([48]);
  }
});

test('only the drop that locks the piece pays', async () => {
  const game = await withSquare(4, 10);
  game.press('softDrop');
  game.tick(9);
  game.release('softDrop');
  expect(changes(game, 10, bottomOf)).toEqual([]);
  drop(game);
  expect(game.stats.score).toBe(6);
});

test('the first piece hangs for 96 frames, or until Down is pressed', async () => {
  const [left, pressed] = [await play('nes:level=29'), await play('nes:level=29')];
  expect(changes(left, 98, bottomOf)).toEqual([97, 98]);
  pressed.tick(10);
  pressed.tap('softDrop');
  expect(changes(pressed, 2, bottomOf)).toEqual([1, 2]);
});

async function spawnOverlapping() {
  const game = await withSquare(0, 0, ['......#...', ...new Array(19).fill('....###...')]);
  drop(game);
  waitForPiece(game);
  return game;
}

test('a piece may spawn overlapping, and the game ends only when it locks so', async () => {
  const game = await spawnOverlapping();
  game.tick(47);
  expect([game.result, bottomOf(game.piece?.cells)]).toEqual([null, 18]);
  game.tick();
  expect(game.result).toEqual({ outcome: 'lost', reason: 'blocked' });
});

test('a piece that spawns overlapping can be moved free', async () => {
  const game = await withSquare(0, 0, new Array(20).fill('......#...'));
  drop(game);
  waitForPiece(game);
  game.tap('left');
  drop(game);
  expect([game.result, game.stats.pieces]).toEqual([null, 2]);
});

test.for(['nes', 'nes:level=19', 'guideline+custom:hold=endless', 'terror'])(
  'the bot clears 60 lines of %s',
  (variant) => {
    const session = new Session(sandbox(), resolveLocal(variant), { seed: 1 });
    const bot = new Bot(session);
    while (!session.result && session.game.stats.lines < 60) bot.step();
    session.close();
    expect(session.result).toBeNull();
  },
);
