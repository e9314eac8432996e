import type { ActionSettings, Point, Rules, Track } from '../plugin-api.ts';
import type { Board } from './board.ts';
import type { Palette, Style } from './cells.ts';
import type { FieldValue, Mark } from './display.ts';
import type { Layer } from './drawings.ts';
import type { Game } from './game.ts';
import { type Menu, ROOM_MENU_FRAMES } from './menus.ts';
import { cellsOf, type Dealt, type Kind, moved } from './pieces.ts';
import type { Result, State } from './state.ts';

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
  /** In the order of drawing. */
  layers: readonly Layer[];
  music: Track | null;
  /** The plugins' own buttons, and what they say of the built-in ones. */
  actions: Readonly<Record<string, ActionSettings>>;
  menu: Menu | null;
  /** In a room: the frames until the menu's first choice is taken. */
  menuFrames: number | null;
  result: Result | null;
}

export function viewOfPiece(
  { kind, paint }: Dealt,
  rotation = 0,
  points: readonly Point[] = kind.states[rotation].points,
): PieceView {
  const { color, edgeColor, sprite } = kind.definition;
  const style = sprite ? { color, edgeColor, sprite } : { color, edgeColor };
  return { id: kind.id, rotation, cells: points.map(([x, y], i) => ({ ...style, ...paint?.[i], x, y })) };
}

const waiting = new WeakMap<Dealt, { definition: Kind['definition']; view: PieceView }>();

/** A piece waits for many frames, and is the same object in each until it is redefined. */
function viewOfWaiting(dealt: Dealt): PieceView {
  const { definition } = dealt.kind;
  const known = waiting.get(dealt);
  if (known?.definition === definition) return known.view;
  const view = viewOfPiece(dealt);
  waiting.set(dealt, { definition, view });
  return view;
}

/** The set that is dealt. */
export function viewOfSet({ kinds }: State): PieceView[] {
  return kinds.set.map((kind) => viewOfPiece({ kind, paint: undefined }));
}

type Copy = Pick<View, 'cells' | 'styles' | 'groups' | 'written'> & { palette: Palette; epoch: number };

const copies = new WeakMap<Board, Copy>();

function isCurrent({ cells, groups, written, palette, epoch }: Copy, board: Board, size: number): boolean {
  if (cells.length !== size || palette !== board.palette || epoch !== palette.epoch) return false;
  for (let i = 0; i < size; i++)
    if (cells[i] !== board.styles[i] || groups[i] !== board.groups[i] || written[i] !== board.written[i]) return false;
  return true;
}

/** In most frames the locked cells are as they were, and the last copy serves again. */
function copyOf(board: Board): Copy {
  const size = board.stackHeight() * board.width;
  const last = copies.get(board);
  if (last && isCurrent(last, board, size)) return last;
  const cells = board.styles.slice(0, size);
  const styles: Record<number, Style> = {};
  for (let i = 0; i < size; i++) if (cells[i] !== 0) styles[cells[i]] ??= board.palette.get(cells[i]);
  const [groups, written] = [board.groups.slice(0, size), board.written.slice(0, size)];
  const copy = { cells, styles, groups, written, palette: board.palette, epoch: board.palette.epoch };
  copies.set(board, copy);
  return copy;
}

export function viewOf(game: Game): View {
  const { state } = game;
  const { board, rules, display, queue, held, result } = state;
  const piece = result ? null : state.piece;
  const { cells, styles, groups, written } = copyOf(board);
  const showsGhost = piece && rules.ghost && board.fits(piece);
  return {
    frame: state.frame,
    rules,
    cells,
    styles,
    groups,
    written,
    piece: piece && viewOfPiece(piece, piece.rotation, cellsOf(piece)),
    ghost: showsGhost ? cellsOf(moved(piece, 0, -board.dropDistance(piece))) : [],
    queue: queue.slice(0, rules.previews).map(viewOfWaiting),
    held: held && viewOfWaiting(held),
    holdUsed: state.holdUsed,
    stats: game.stats,
    fields: [...display.fields],
    marks: [...display.layers.values()].flat(),
    layers: display.drawn,
    music: display.music,
    actions: state.actionSettings,
    menu: state.menu,
    menuFrames: state.menu && state.inRoom ? ROOM_MENU_FRAMES - state.menuAge : null,
    result,
  };
}
