import { expect, test } from 'vitest';
import { Driver } from '../../../core/bot/driver.ts';
import { reach } from '../../../core/bot/reach.ts';
import { cellsOf } from '../../../core/engine/pieces.ts';
import { replayOf } from '../../../core/replay/replay.ts';
import { verifyReplay } from '../../../core/replay/verify.ts';
import { sandbox } from '../../../host/package.ts';
import { plugin } from '../../support/files.ts';
import { rows } from '../../support/game.ts';
import { open, run } from './games.ts';

const sorted = (cells) => cells.map(String).sort().join(' ');

/** Finds a route to `cells` for the piece `id` as it spawns, plays it, and returns the session. */
function playTo(variant: string, board: string[], id: string, cells) {
  const session = open(variant);
  session.arrange({ queue: [id] });
  session.tap('hardDrop');
  session.arrange({ board });
  const { landings } = session.speculate(() => reach(session.state, session.state.piece, { midAir: true }));
  const landing = landings.find(({ piece }) => sorted(cellsOf(piece)) === sorted(cells));
  if (!landing) return undefined;
  const driver = new Driver(session);
  for (const _ of driver.follow(landing.route)) session.tick();
  for (const _ of driver.lock()) session.tick();
  return session;
}

const TRIPLE = rows`
  ##........
  #.........
  #.########
  #..#######
  #.########`;
const TRIPLE_CELLS = [
  [1, 0],
  [1, 1],
  [1, 2],
  [2, 1],
];

test('a T reaches a slot that only a kick leads to', () => {
  expect(playTo('guideline', TRIPLE, 'T', TRIPLE_CELLS).game.stats.lines).toBe(3);
});

test('the same slot is out of reach under rules with no kicks', () => {
  expect(playTo('guideline+origin-rotation', TRIPLE, 'T', TRIPLE_CELLS)).toBeUndefined();
});

test('a piece is tucked into a ledge on its way down', () => {
  const board = rows`
    ##........
    ..........
    ..........
    ##........
    ##........`;
  const session = playTo('guideline', board, 'O', [
    [0, 2],
    [1, 2],
    [0, 3],
    [1, 3],
  ]);
  expect(session.state.board.picture()).toEqual(Array(5).fill('##........'));
});

test('a wall that only a move hook knows of is respected', () => {
  const fence = plugin('fence', 'move(event, game) { event.cancel = game.cellsOf(event.piece).some(([x]) => x < 2); }');
  expect(
    playTo(`guideline+${fence}`, [], 'O', [
      [2, 0],
      [3, 0],
      [2, 1],
      [3, 1],
    ]),
  ).toBeDefined();
  expect(
    playTo(`guideline+${fence}`, [], 'O', [
      [1, 0],
      [2, 0],
      [1, 1],
      [2, 1],
    ]),
  ).toBeUndefined();
});

test('a turn that works in one place only is found there', () => {
  const lathe = plugin('lathe', `role: 'rotation', rotate(event) { if (event.from.x !== 1) event.kicks = []; }`);
  const session = playTo(`guideline+${lathe}`, [], 'I', [
    [9, 0],
    [9, 1],
    [9, 2],
    [9, 3],
  ]);
  expect(session.state.board.picture()).toEqual(Array(4).fill('.........#'));
});

test('asking changes nothing, even where a hook keeps a count', () => {
  const counter = plugin('counter', 'rotate() { turns++; }, score(event) { event.points += turns; }', 'let turns = 0;');
  const replay = replayOf(run(open(`guideline+${counter}`), 30));
  expect(verifyReplay(sandbox(), replay).stats).toEqual(replay.claim.stats);
});

test('a question that faults is played, so that the replay shows the fault', () => {
  const fussy = plugin('fussy', `move(event) { if (event.piece.x < 0) throw new Error('too far'); }`);
  const replay = replayOf(run(open(`guideline+${fussy}`), 30));
  expect(replay.claim.result.fault).toMatchObject({ plugin: 'fussy', hook: 'move', reason: 'too far' });
  expect(verifyReplay(sandbox(), replay).result.fault.reason).toBe('too far');
});

test.each(['guideline', 'track', 'nes', 'triples'])('%s is played at 20 frames a piece or more', (variant) => {
  const { stats } = run(open(variant), 60).game;
  expect(stats).toMatchObject({ pieces: 60 });
  expect(stats.frames).toBeGreaterThanOrEqual(20 * 60);
  expect(stats.lines).toBeGreaterThan(10);
});

test('it finishes a sprint', () => {
  expect(run(open('sprint'), 200).result.outcome).toBe('won');
});

test('it lasts 300 pentominoes on a board 14 wide', () => {
  expect(run(open('guideline+pentominoes+board:width=14'), 300).result).toBeNull();
});
