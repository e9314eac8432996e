// Experiments, in a rehearsal, that find out what clears in this game and what that pays.
import type { Effect } from '../engine/effects.ts';
import type { Dealt } from '../engine/pieces.ts';
import type { State } from '../engine/state.ts';
import { liftPiece } from '../engine/top-out.ts';
import type { Cell, Point } from '../plugin-api.ts';
import type { Clears } from './model.ts';
import { playOut } from './moves.ts';
import type { Rehearsal } from './rehearsal.ts';

/** A game may clear on a beat of its own, and gets this many frames to do so. */
const LONGEST_WAIT = 300;
const LONGEST_LINE = 6;
const MOST_ROWS = 5;
const DIRECTIONS: readonly Point[] = [
  [1, 0],
  [0, 1],
  [1, 1],
];

type Placing = [x: number, y: number, cell: Cell];

const upTo = <T>(count: number, each: (n: number) => T): T[] => Array.from({ length: count }, (_, n) => each(n));
const block = (width: number, height: number): Point[] =>
  upTo(width * height, (n) => [n % width, Math.floor(n / width)]);
const stairs = (size: number): Point[] => upTo(size, (n) => [Math.ceil(n / 2), Math.floor(n / 2)]);
/** No two are alike, and none is like a cell of the game's. */
const filler = (x: number, y: number): Placing => [
  x,
  y,
  { color: `#01${(256 * y + x).toString(16).padStart(4, '0')}` },
];

/** One of each colour that the player is given, or in a game without pieces finds on the board. */
export function cellsInUse({ piece, queue, board, kinds }: State): Cell[] {
  const ofPiece = ({ kind: { definition }, paint }: Dealt): Cell[] =>
    (paint ?? [null]).map((cell) => ({ color: definition.color, ...cell }));
  const cells =
    kinds.set.length > 0
      ? [...(piece ? [piece] : []), ...queue].flatMap(ofPiece)
      : [...new Set(board.styles)].flatMap((style) => (style === 0 ? [] : [board.palette.get(style)]));
  return [...new Map(cells.map((cell) => [cell.color, cell])).values()];
}

/** Goes back to the present, and replaces the board. */
function layOut(rehearsal: Rehearsal, cells: readonly Placing[]): void {
  const { state } = rehearsal.enter(rehearsal.start);
  // A plugin may count on every cell having its data.
  const data = cellsInUse(state)[0]?.data;
  state.board.styles.fill(0);
  for (const [x, y, cell] of cells)
    if (state.board.contains(x, y)) state.board.set(x, y, { data, ...cell }, state.frame);
  liftPiece(state);
}

const removedBy = (effects: readonly Effect[]): number =>
  effects.reduce((sum, effect) => sum + (effect.type === 'score' ? effect.removed.length : 0), 0);

/** Has the game look for clears, and waits for at most `frames`. Returns how many cells went. */
function watch(rehearsal: Rehearsal, frames: number): number {
  const { session, heard } = rehearsal;
  const { state } = session;
  state.clearsWanted++;
  state.buried = true;
  for (let left = frames + 1; left > -LONGEST_WAIT && !state.result && !state.menu && !rehearsal.isSpent; left--) {
    if (state.chain === null && (left <= 0 || removedBy(heard) > 0)) break;
    session.tick();
  }
  return removedBy(heard);
}

function drop(rehearsal: Rehearsal): void {
  if (rehearsal.session.state.inPlay) playOut(rehearsal.session, { kind: 'place', taps: [] }, 0);
  else watch(rehearsal, 0);
}

/** The shape in one colour, held up by fillers. */
function standing(shape: readonly Point[], cell: Cell): Placing[] {
  return [
    ...shape.flatMap(([x, y]) => upTo(y, (under) => filler(x, under))),
    ...shape.map(([x, y]): Placing => [x, y, cell]),
  ];
}

function studyColors(rehearsal: Rehearsal, cell: Cell, rows: boolean): Pick<Clears, 'patterns' | 'cluster' | 'band'> {
  const { width, height } = rehearsal.session.state.rules;
  const goes = (shape: readonly Point[], frames: number): boolean => {
    if (rows && shape.some(([x]) => x >= width - 1)) return false;
    layOut(rehearsal, standing(shape, cell));
    return watch(rehearsal, frames) >= shape.length;
  };
  const none = { patterns: [], cluster: 0, band: false };
  const heap = block(Math.min(width - 1, 5), Math.min(height - 1, 5));
  const wait = goes(heap, 0) ? 0 : LONGEST_WAIT;
  if (wait > 0 && !goes(heap, wait)) return { ...none, band: goes(block(width, 1), 0) };

  const least = (shapeOf: (size: number) => Point[]): Point[] | undefined =>
    upTo(LONGEST_LINE - 1, (n) => shapeOf(n + 2)).find((shape) => goes(shape, wait));
  const bent = least(stairs);
  const lines = DIRECTIONS.flatMap(([dx, dy]) => {
    const line = least((size) => upTo(size, (n) => [n * dx, n * dy]));
    if (!line) return [];
    return dx && dy ? [line, line.map(([x, y]): Point => [-x, y])] : [line];
  });
  // Long stairs hold a diagonal line, so they prove a cluster only if they are as short as a straight line.
  if (bent && bent.length <= (lines[0]?.length ?? Infinity)) return { ...none, cluster: bent.length };
  const square = lines.length > 0 ? undefined : [block(2, 2), block(3, 3)].find((shape) => goes(shape, wait));
  return square || lines.length > 0 ? { ...none, patterns: square ? [square] : lines } : { ...none, cluster: 7 };
}

export function studyClears(rehearsal: Rehearsal): Clears {
  const { state } = rehearsal.enter(rehearsal.start);
  const { width } = state.board;
  const [cell] = cellsInUse(state);
  layOut(
    rehearsal,
    upTo(width, (x) => filler(x, 0)),
  );
  const rows = watch(rehearsal, 0) >= width || (state.result?.fault !== undefined && state.rules.clearsRows);
  const comesTo = (x: number, cells: Placing[]): boolean => {
    layOut(rehearsal, cells);
    drop(rehearsal);
    rehearsal.session.tick(10);
    return cells.some(([, , { color }]) => state.board.get(x, 0)?.color === color);
  };
  const loose = comesTo(0, [filler(0, 2)]);
  const slides = loose && comesTo(1, [filler(0, 0), filler(0, 1), filler(0, 2)]);
  return {
    rows,
    loose,
    slides,
    ...(cell ? studyColors(rehearsal, cell, rows) : { patterns: [], cluster: 0, band: false }),
  };
}

/** Clears one row, then two and so on, as many as a piece can. `read` is called after each. */
export function studyRows<T>(rehearsal: Rehearsal, read: () => T): T[] {
  const { kinds, board, rules } = rehearsal.enter(rehearsal.start).state;
  const tallest = Math.max(0, ...kinds.set.flatMap(({ states }) => states.map(({ top, bottom }) => top - bottom + 1)));
  return upTo(Math.min(MOST_ROWS, Math.floor(tallest / rules.cellSize)), (n) => {
    layOut(
      rehearsal,
      block(board.width, (n + 1) * rules.cellSize).map(([x, y]) => filler(x, y)),
    );
    drop(rehearsal);
    return read();
  });
}

/** Makes one match, and then a chain of two. `read` is called after each. */
export function studyChain<T>(rehearsal: Rehearsal, { cluster, patterns }: Clears, read: () => T): T[] {
  const [first, second] = cellsInUse(rehearsal.enter(rehearsal.start).state);
  const size = cluster || patterns.find((pattern) => pattern.every(([x]) => x === 0))?.length;
  if (!size || !second) return [];
  const match = upTo(size, () => first);
  return [match, [...upTo(size - 1, () => second), ...match, second]].map((column) => {
    layOut(rehearsal, [filler(2, 0), ...column.map((cell, y): Placing => [0, y, cell])]);
    watch(rehearsal, 0);
    return read();
  });
}
