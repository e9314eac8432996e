// Setting up a position by hand: for tests, practice and the inspector. No hook runs.
import * as check from '../check.ts';
import { Refusal } from '../errors.ts';
import { BOARD_CELLS, LIMITS } from '../limits.ts';
import type { Cell, DealtPiece, Point } from '../plugin-api.ts';
import { checkCell } from './cells.ts';
import { cellsOf, type Dealt, type Placed, place } from './pieces.ts';
import { putInPlay } from './queue.ts';
import { boundsOf, checkPoint, keyOfCells, readPicture } from './shapes.ts';
import type { State } from './state.ts';
import { liftPiece } from './top-out.ts';

export interface Position {
  /** A picture of the bottom rows. It replaces the whole board. */
  board?: string[];
  /** Single cells, written after `board`. */
  cells?: { x: number; y: number; cell: Cell | null }[];
  queue?: (string | DealtPiece)[];
  held?: string | DealtPiece | null;
  /** A fresh piece, placed by its board cells in any order; `rotation` defaults to 0. */
  piece?: DealtPiece & { rotation?: number; cells: Point[] };
}

type Write = NonNullable<Position['cells']>[number];

const PLAIN_CELL: Cell = { color: '#8a8f9c' };

function checkBoard({ board }: State, value: unknown): Write[] {
  const { points, width, height } = readPicture(value, 'board');
  if (height > board.height || (height > 0 && width !== board.width)) {
    throw new Refusal(
      'does-not-fit',
      { what: 'picture', width, height },
      `the picture is ${width} by ${height}, but the board is ${board.width} wide and ${board.height} high.`,
    );
  }
  return points.map(([x, y]) => ({ x, y, cell: PLAIN_CELL }));
}

function checkWrite({ board }: State, value: unknown, field: string): Write {
  const { x, y, cell } = check.record(value, field);
  return {
    x: check.whole(x, `${field}.x`, 0, board.width - 1),
    y: check.whole(y, `${field}.y`, 0, board.height - 1),
    cell: cell === null ? null : checkCell(cell, `${field}.cell`),
  };
}

function checkPiece({ kinds }: State, value: unknown): Placed {
  const given = check.record(value, 'piece');
  const { kind, paint } = kinds.checkDealt(given, 'piece');
  const rotation = check.whole(given.rotation ?? 0, 'piece.rotation', 0, kind.states.length - 1);
  const cells = check.list(given.cells, 'piece.cells', LIMITS.cellsInPiece, checkPoint);
  const { left, bottom } = boundsOf(cells);
  const shape = kind.states[rotation];
  const piece = place({ kind, paint }, left - shape.left, bottom - shape.bottom, rotation, 0);
  if (keyOfCells(cellsOf(piece)) !== keyOfCells(cells)) {
    throw new Refusal(
      'wrong-value',
      { field: 'piece.cells' },
      `piece.cells is not the shape of "${kind.id}" at rotation ${rotation}: ${JSON.stringify(shape.points)}.`,
    );
  }
  return piece;
}

/** A position that is refused changes nothing. */
export function arrange(state: State, position: unknown): void {
  const { board, kinds } = state;
  const given = check.record(position, 'position');
  for (const name of Object.keys(given))
    check.known(name, 'part of a position', ['board', 'cells', 'queue', 'held', 'piece']);
  const dealt = (piece: unknown, field: string): Dealt =>
    typeof piece === 'object' ? kinds.checkDealt(piece, field) : { kind: kinds.find(piece, field), paint: undefined };
  const picture = check.optional(given.board, 'board', (value) => checkBoard(state, value));
  const cells = check.list(given.cells ?? [], 'cells', BOARD_CELLS, (value, field) => checkWrite(state, value, field));
  const writes = [...(picture ?? []), ...cells];
  const queue = check.optional(given.queue, 'queue', (value, field) => check.list(value, field, LIMITS.queue, dealt));
  const held = given.held === null ? null : check.optional(given.held, 'held', dealt);
  const piece = check.optional(given.piece, 'piece', (value) => checkPiece(state, value));
  for (const [x, y] of piece ? cellsOf(piece) : []) {
    const write = writes.findLast((each) => each.x === x && each.y === y);
    const filled = write ? write.cell !== null : !picture && board.get(x, y) !== null;
    if (filled || !board.contains(x, y))
      throw new Refusal('does-not-fit', { what: 'piece', x, y }, `piece.cells does not fit: [${x}, ${y}] is blocked.`);
  }

  if (picture) board.styles.fill(0);
  for (const { x, y, cell } of writes) board.set(x, y, cell, state.frame);
  if (queue) state.queue = queue;
  if (held !== undefined) state.held = held;
  state.queueVersion++;
  if (piece) {
    putInPlay(state, piece);
    state.holdUsed = false;
    state.chain = null;
    state.clearsWanted = 0;
    state.retest = null;
  }
  state.buried = !liftPiece(state);
}
