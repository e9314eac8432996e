import type { Point, Rules } from '../plugin-api.ts';
import type { Style } from './cells.ts';
import type { FieldValue, Mark } from './display.ts';
import type { Game } from './game.ts';
import { cellsOf, type Dealt, moved } from './pieces.ts';
import type { Result } from './state.ts';

export interface PieceView {
  id: string;
  rotation: number;
  /** On the board for the piece in play; in the definition's own coordinates for one that waits. */
  cells: (Style & { x: number; y: number })[];
}

/** All that a screen needs of a game at one moment, as data that can be posted between threads. It never changes. */
export interface View {
  frame: number;
  rules: Rules;
  /** From the floor up, `rules.width` to a row, as far as the highest filled row. 0 is empty. */
  cells: Uint16Array;
  /** What the numbers in `cells` mean. */
  styles: Record<number, Style>;
  /** For each of `cells`: equal numbers other than 0 share a group. */
  groups: Int32Array;
  /** For each of `cells`: the frame at which it was written, for `rules.fadeAfter`. */
  written: Int32Array;
  piece: PieceView | null;
  /** Where the piece would land; empty when the rules show no ghost. */
  ghost: Point[];
  /** Only as many as the rules show. */
  queue: PieceView[];
  held: PieceView | null;
  holdUsed: boolean;
  stats: Record<string, number>;
  fields: [label: string, value: FieldValue][];
  marks: Mark[];
  /** The plugins' own buttons. */
  actions: Record<string, { label: string; key: string }>;
  result: Result | null;
}

export function viewOfPiece(
  { kind, paint }: Dealt,
  rotation = 0,
  points: readonly Point[] = kind.states[rotation].points,
): PieceView {
  const { color, edgeColor } = kind.definition;
  return { id: kind.id, rotation, cells: points.map(([x, y], i) => ({ color, edgeColor, ...paint?.[i], x, y })) };
}

const waiting = new WeakMap<Dealt, PieceView>();

/** A piece waits for many frames, and is the same object in each. */
function viewOfWaiting(dealt: Dealt): PieceView {
  if (!waiting.has(dealt)) waiting.set(dealt, viewOfPiece(dealt));
  return waiting.get(dealt) as PieceView;
}

export function viewOf(game: Game): View {
  const { state } = game;
  const { board, rules, display, queue, held, result } = state;
  const piece = result ? null : state.piece;
  const size = board.stackHeight() * board.width;
  const cells = board.styles.slice(0, size);
  const styles: Record<number, Style> = {};
  for (let index = 0; index < size; index++)
    if (cells[index] !== 0) styles[cells[index]] ??= board.palette.get(cells[index]);
  const showsGhost = piece && rules.ghost && board.fits(piece);
  return {
    frame: state.frame,
    rules,
    cells,
    styles,
    groups: board.groups.slice(0, size),
    written: board.written.slice(0, size),
    piece: piece && viewOfPiece(piece, piece.rotation, cellsOf(piece)),
    ghost: showsGhost ? cellsOf(moved(piece, 0, -board.dropDistance(piece))) : [],
    queue: queue.slice(0, rules.previews).map(viewOfWaiting),
    held: held && viewOfWaiting(held),
    holdUsed: state.holdUsed,
    stats: game.stats,
    fields: [...display.fields],
    marks: [...display.layers.values()].flat(),
    actions: state.extraActions,
    result,
  };
}
