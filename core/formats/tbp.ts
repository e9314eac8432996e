// Positions and moves in the terms of the Tetris Bot Protocol, which knows seven pieces on a board 10 by 40.
import * as check from '../check.ts';
import type { State } from '../engine/state.ts';
import { Refusal } from '../errors.ts';
import type { Point, Spin } from '../plugin-api.ts';

const [WIDTH, ROWS] = [10, 40];
const ORIENTATIONS = ['north', 'east', 'south', 'west'] as const;

/** Facing north, about the protocol's centre. */
const SHAPES: Record<string, string> = {
  I: '-1,0 0,0 1,0 2,0',
  O: '0,0 1,0 0,1 1,1',
  T: '-1,0 0,0 1,0 0,1',
  S: '-1,0 0,0 0,1 1,1',
  Z: '-1,1 0,1 0,0 1,0',
  J: '-1,1 -1,0 0,0 1,0',
  L: '-1,0 0,0 1,0 1,1',
};

export interface Move {
  location: { type: string; orientation: (typeof ORIENTATIONS)[number]; x: number; y: number };
  spin: Spin;
}

export interface Position {
  hold: string | null;
  /** The piece in play, and then the previews. */
  queue: string[];
  combo: number;
  back_to_back: boolean;
  /** From the floor up. */
  board: (string | null)[][];
}

export function checkMove(value: unknown, field: string): Move {
  const move = check.record(value, field);
  const { type, orientation, x, y } = check.record(move.location, `${field}.location`);
  return {
    location: {
      type: check.oneOf(type, `${field}.location.type`, Object.keys(SHAPES)),
      orientation: check.oneOf(orientation, `${field}.location.orientation`, ORIENTATIONS),
      x: check.coordinate(x, `${field}.location.x`),
      y: check.coordinate(y, `${field}.location.y`),
    },
    spin: check.oneOf(move.spin ?? 'none', `${field}.spin`, ['none', 'mini', 'full']),
  };
}

export function cellsOfMove({ type, orientation, x, y }: Move['location']): Point[] {
  return SHAPES[type].split(' ').map((cell) => {
    let [dx, dy] = cell.split(',').map(Number);
    for (let turns = ORIENTATIONS.indexOf(orientation); turns > 0; turns--) [dx, dy] = [dy, -dx];
    return [x + dx, y + dy];
  });
}

function outline(cells: readonly Point[]): string {
  const [left, bottom] = [0, 1].map((axis) => Math.min(...cells.map((cell) => cell[axis])));
  return cells
    .map(([x, y]) => `${x - left},${y - bottom}`)
    .sort()
    .join(' ');
}

function outside(reason: string): Refusal {
  return new Refusal('unsupported', { by: 'tbp' }, `This variant is outside the Tetris Bot Protocol: ${reason}.`);
}

/** Throws a `Refusal` for a game that the protocol has no words for. */
export function positionOf(state: State, stats: Record<string, number>): Position {
  const { board, rules, kinds, piece } = state;
  if (board.width !== WIDTH) throw outside(`its board is ${board.width} wide, not ${WIDTH}`);
  if (board.stackHeight() > ROWS || rules.height > ROWS) throw outside(`its board is higher than ${ROWS} rows`);
  const known = [...(piece ? [piece] : []), ...state.queue.slice(0, rules.previews)];
  for (const { id, states } of new Set([...kinds.set, ...known.map(({ kind }) => kind)])) {
    const turns = Object.hasOwn(SHAPES, id)
      ? ORIENTATIONS.map((orientation) => outline(cellsOfMove({ type: id, orientation, x: 0, y: 0 })))
      : [];
    if (!states.every(({ points }) => turns.includes(outline(points))))
      throw outside(`its piece "${id}" is not one of the seven tetrominoes`);
  }
  const letters = new Map(kinds.set.map(({ id, definition }) => [definition.color, id]));
  const cellAt = (x: number, y: number): string | null => {
    const cell = board.get(x, y);
    return cell && (letters.get(cell.color) ?? 'G');
  };
  return {
    hold: state.held?.kind.id ?? null,
    queue: known.map(({ kind }) => kind.id),
    combo: stats.combo ?? 0,
    back_to_back: (stats.backToBack ?? 0) > 0,
    board: Array.from({ length: ROWS }, (_, y) => Array.from({ length: WIDTH }, (_, x) => cellAt(x, y))),
  };
}

/** The position that a bot believes in after `move`, before it hears of new pieces. */
export function afterMove(position: Position, { location }: Move): Position {
  const [current, ...rest] = position.queue;
  const holds = location.type !== current;
  const board = position.board.map((row) => [...row]);
  for (const [x, y] of cellsOfMove(location)) if (y < ROWS) board[y][x] = location.type;
  const kept = board.filter((row) => row.includes(null));
  while (kept.length < ROWS) kept.push(Array(WIDTH).fill(null));
  return {
    ...position,
    board: kept,
    hold: holds ? current : position.hold,
    queue: holds && position.hold === null ? rest.slice(1) : rest,
  };
}

/** The pieces that `actual` adds to the queue, or undefined if it differs from `believed` in any other way. */
export function newPieces(believed: Position, actual: Position): string[] | undefined {
  const filled = ({ board }: Position): string =>
    board.map((row) => row.map((cell) => (cell ? '#' : '.')).join('')).join();
  const agrees =
    believed.hold === actual.hold &&
    filled(believed) === filled(actual) &&
    believed.queue.every((id, i) => actual.queue[i] === id);
  return agrees ? actual.queue.slice(believed.queue.length) : undefined;
}
