import { encoder, Field } from 'tetris-fumen';
import { expect, test } from 'vitest';
import { createRandom } from '../../core/random.ts';
import { writeReplay } from '../../core/replay/file.ts';
import { replayOf } from '../../core/replay/replay.ts';
import { sandbox } from '../../host/package.ts';
import { resolveLocal } from '../../host/plugins/catalogue.ts';
import { readPieces } from '../../web/game/queue-text.ts';
import { PracticeGame } from '../../web/game/worker/practice.ts';
import { ReplayViewer } from '../../web/game/worker/replay-viewer.ts';
import { botGame } from '../core/replay/games.ts';

function practice(variant: string) {
  const game = new PracticeGame(sandbox(), resolveLocal(variant), { seed: 3 });
  const then = (work) => (argument?) => {
    work(argument);
    return game.update().view;
  };
  const visit = then((from) => game.goTo(from));
  const apply = then((input) => game.apply({ time: 0, ...input }));
  const advance = then((frame) => game.advance(frame));
  const tap = (action) => [true, false].map((down) => apply({ kind: 'key', action, down }))[1];
  return { game, first: visit(), visit, apply, advance, tap, undo: () => visit(game.beforeLastMove()) };
}

test.for(['guideline+bombs', 'nes'])('fifty random seeks in %s each show what a straight run does', (variant) => {
  const file = writeReplay(replayOf(botGame(variant, 25)));
  const [straight, seeking] = [0, 1].map(() => new ReplayViewer(sandbox(), file));
  const { frames } = straight.opened.replay;
  const stills = Array.from({ length: frames + 1 }, (_, frame) => straight.show(frame, true));
  const random = createRandom(1);
  for (const frame of [...Array.from({ length: 50 }, () => Math.floor(random() * frames)), frames])
    expect(seeking.show(frame, false)).toEqual({ ...stills[frame], effects: [] });
});

test('a replay that claims too much is refused', () => {
  const replay = replayOf(botGame('guideline', 3));
  replay.claim.stats.score++;
  expect(() => new ReplayViewer(sandbox(), writeReplay(replay))).toThrow('claims another result');
});

test('undo goes back a piece at a time, to before its hold', () => {
  const { game, first, tap, undo } = practice('guideline');
  expect(game.beforeLastMove()).toBeUndefined();
  tap('left');
  const second = tap('hardDrop');
  game.advance(100);
  for (const action of ['hold', 'right', 'hardDrop', 'left']) tap(action);
  expect(undo()).toEqual(second);
  expect(undo()).toEqual(first);
});

test('undo takes back pieces that locked by themselves, through delays and out of a lost game', () => {
  const { advance, undo } = practice('master');
  const { result, stats } = advance(100_000);
  expect(result.outcome).toBe('lost');
  for (let pieces = stats.pieces - 1; pieces >= 0; pieces--)
    expect(undo()).toMatchObject({ result: null, stats: { pieces }, piece: expect.any(Object) });
});

test('a stroke is one move, and undoing the piece after it keeps it', () => {
  const { apply, tap, undo } = practice('guideline');
  const paint = (x) => apply({ kind: 'arrange', position: { cells: [{ x, y: 0, cell: { color: '#fff' } }] } });
  const filled = ({ cells }) => cells.filter(Boolean).length;
  paint(0);
  apply({ kind: 'pause' });
  paint(1);
  paint(2);
  tap('hardDrop');
  expect([undo(), undo(), undo()].map(filled)).toEqual([3, 1, 0]);
});

test.for(['guideline', 'nes', 'guideline+big'])('a queue set in %s begins where the rules spawn a piece', (variant) => {
  const { game, first, apply, tap } = practice(variant);
  tap('left');
  const view = apply({ kind: 'arrange', position: game.queueOf(`${first.piece.id} sz`, 'o') });
  expect(view.piece).toEqual(first.piece);
  expect([view.queue[0].id, view.held.id]).toEqual(['S', 'O']);
});

test.for([
  ['pairs', '12 3311', 4],
  ['capsules', '12, 33 11', 3],
  ['pillars', '123 332 111', 6],
  ['pairs+tetrominoes', 't:1233 O:3311 I:1111', 4],
])('the queue of %s is set by colour, and is the same when the game runs again', ([variant, text, count]) => {
  const { game, visit, apply, advance } = practice(variant);
  while (!advance(game.present().frame + 1).piece);
  const colours = game.colours();
  expect(colours).toHaveLength(count);
  const position = JSON.parse(JSON.stringify(game.queueOf(text, undefined, colours)));
  const view = apply({ kind: 'arrange', position });
  const digitsOf = ({ cells }) =>
    cells.map(({ color }) => colours.findIndex((each) => each.color === color) + 1).join('');
  const shown = [view.piece, ...view.queue].map(digitsOf).join('');
  expect(shown).toBe(text.replace(/\D/g, '').slice(0, shown.length));
  const present = game.present();
  visit();
  expect(visit(present)).toMatchObject({ piece: view.piece, queue: view.queue });
});

test('a queue that cannot be set says why', () => {
  expect(() => practice('guideline').game.queueOf('TX', '')).toThrow(`"TX" is not made of this game's pieces: I, O`);
  expect(() => practice('guideline').game.queueOf('', 'TT')).toThrow('Only one piece');
  const { game } = practice('pairs');
  for (const [text, words] of [
    ['Pair', 'such as 11'],
    ['15', 'numbered 1 to 4'],
    ['123', 'Pair has 2 cells'],
  ])
    expect(() => game.queueOf(text, '', game.colours())).toThrow(words);
  expect(readPieces('ab, A "x y" ba', ['a', 'b', 'ab', 'x y'])).toEqual(['ab', 'a', 'x y', 'b', 'a']);
});

test("a fumen's quiz is played in order", () => {
  const { game, visit, tap } = practice('guideline');
  const code = encoder.encode([{ field: Field.create('XXXX__XXXX'), comment: '#Q=[I](O)TT' }]);
  expect(visit(game.startOf(code, 1).from)).toMatchObject({ piece: { id: 'O' }, held: { id: 'I' } });
  expect(tap('hardDrop')).toMatchObject({ piece: { id: 'T' }, stats: { lines: 1 } });
});

test('undo and redo far into a game give the views and the recap that were there', () => {
  const { game, visit, undo } = practice('guideline');
  const { log, frames } = replayOf(botGame('guideline', 200, 3));
  const last = visit({ log, frame: frames });
  const [present, summary] = [game.present(), game.tally.summary(frames)];
  for (let pieces = 199; pieces > 120; pieces--) {
    expect(undo().stats.pieces).toBe(pieces);
    expect(game.tally.summary(0).locks).toEqual(summary.locks.slice(0, pieces));
  }
  expect(visit(present)).toEqual(last);
  expect(game.tally.summary(frames)).toEqual(summary);
});

test('a replay that is taken over plays none of its later inputs', () => {
  const { visit, advance } = practice('guideline');
  const { stats } = visit({ log: replayOf(botGame('guideline', 20, 3)).log, frame: 100 });
  expect(advance(300).stats.pieces).toBe(stats.pieces);
});

test('the last edit is where a restart leads, until it is undone', () => {
  const { game, apply, tap, undo, visit } = practice('guideline');
  tap('hardDrop');
  const painted = apply({ kind: 'arrange', position: { board: ['#.........'] } });
  tap('hardDrop');
  expect(visit(game.afterLastEdit()).cells).toEqual(painted.cells);
  undo();
  expect(game.afterLastEdit()).toBeUndefined();
});

test.for(['guideline', 'nes'])('the position of a top-out in %s loads as that board', (variant) => {
  const { game, visit, apply, advance } = practice(variant);
  apply({ kind: 'key', action: 'softDrop', down: true });
  expect(advance(100_000).result).not.toBeNull();
  const board = game.timeline.session.state.board.picture();
  visit(game.startOf(game.fumen('position'), 1).from);
  expect(game.timeline.session.state.board.picture()).toEqual(board);
});
