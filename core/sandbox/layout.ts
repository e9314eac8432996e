// The block of memory that the host and the guest both see. Busy events cross as numbers in it.
import { BOARD_CELLS } from '../limits.ts';

/** What the guest may be running. A trap carries no stack, so it notes this before each call. */
export enum Hook {
  load,
  setup,
  ready,
  deal,
  spawn,
  input,
  move,
  rotate,
  lock,
  clear,
  score,
  settled,
  tick,
  topOut,
  receive,
  moved,
  choose,
  resized,
  newSet,
  hint,
  provides,
  timer,
  'match.start',
  'match.route',
  'match.ended',
  'match.judge',
}

/** Indexes in `words`. */
export enum Word {
  /** The running plugin's place in the stack. */
  plugin = 0,
  frame = 1,
  nextTimer = 2,
  queueVersion = 3,
  paletteEpoch = 4,
  /** The frame that a cell is written at. In a room it goes on while a menu stops `frame`. */
  clock = 5,
  /** In a match's own sandbox: it rises when the seats may have changed. */
  seatsVersion = 6,
  /** Each of these three is a piece, laid out as `Field` says. */
  inPlay = 8,
  from = 16,
  piece = 24,
  // An event's other fields.
  source = 32,
  action,
  down,
  cancel,
  turn,
  kickX,
  kickY,
  lastMove,
  stuck,
  spin,
  chain,
  fall,
  rowCount,
  listCount,
  boardEmpty,
  softDrop,
  hardDrop,
  /** The number of a list of kicks that the host knows, or -1 for the one at `list`. */
  kicks,
  watch,
  sawPlace,
  repeat,
  moveKind,
  resetLock,
  /** Whether the last lock crossed. */
  heardLock,
  /** For each plugin: whether its `when` spares it this event. */
  skipped = 64,
  /** Room for every row. */
  rows = 128,
  /** Kicks, board indexes, removed cells or label numbers. */
  list = 384,
}

export enum Field {
  /** -1 for no piece. */
  kind,
  x,
  y,
  rotation,
  floorKicks,
  painted,
}

/** Indexes in `numbers`. The stats come first. */
export enum Real {
  points = 255,
}

export const NO_TIMER = 0x7fff_ffff;
export const LIST_WORDS: number = 4 * BOARD_CELLS;
/** The guest numbers the labels that it has sent, and starts again when it has this many. */
export const KNOWN_LABELS = 512;
export const KNOWN_KICKS = 256;

export interface SharedBlock {
  numbers: Float64Array;
  words: Int32Array;
  groups: Int32Array;
  written: Int32Array;
  styles: Uint16Array;
}

const NUMBERS = 256;
const WORDS = Word.list + LIST_WORDS;
export const SHARED_BYTES: number = 8 * NUMBERS + 4 * WORDS + 10 * BOARD_CELLS;

export function viewShared(buffer: ArrayBuffer, start: number): SharedBlock {
  const words = start + 8 * NUMBERS;
  const grid = words + 4 * WORDS;
  return {
    numbers: new Float64Array(buffer, start, NUMBERS),
    words: new Int32Array(buffer, words, WORDS),
    groups: new Int32Array(buffer, grid, BOARD_CELLS),
    written: new Int32Array(buffer, grid + 4 * BOARD_CELLS, BOARD_CELLS),
    styles: new Uint16Array(buffer, grid + 8 * BOARD_CELLS, BOARD_CELLS),
  };
}
