// The guest's half of each event: build it from shared memory, and write back what the plugins made of it.
// These run for every piece in an interpreter, so each tests the usual value inline before the full check.
import * as check from '../../check.ts';
import { FALLS, REMOVED_STRIDE } from '../../engine/removal.ts';
import { LIMITS } from '../../limits.ts';
import type { Events, Point, Turn } from '../../plugin-api.ts';
import { Hook, KNOWN_LABELS, LAST_MOVES, LIST_WORDS, Real, SPINS, TOP_OUT_REASONS, Word } from '../layout.ts';
import { cellFrom, height, width } from './board.ts';
import { ask, freeze, isArray, numbers, words } from './host.ts';
import { cellsOf, readDealt, readPiece, writeDealt, writePiece } from './pieces.ts';
import { dispatch, type Guest, guests, setQuestion } from './running.ts';
import { watch } from './watch.ts';

/** For each hook by its number, the plugins that have it. */
export const listeners: Guest[][] = [];
export const actions: string[] = [];

const NONE = freeze([]);
const PLAIN_MOVES = LAST_MOVES.map((kind) => freeze({ kind }) as Events['lock']['lastMove']);
/** A blast may overhang the board by this much; its cells outside are ignored. */
const OVERHANG = 10;

function checkList(value: unknown, field: string, most: number): void {
  if (!isArray(value) || value.length > most) check.refuse(field, `a list of at most ${most}`, value);
}

function commitCancel({ cancel }: { cancel: boolean }): void {
  words[Word.cancel] = cancel === false ? 0 : +check.boolean(cancel, 'event.cancel');
}

function readRows(): number[] {
  const rows: number[] = [];
  for (let i = 0, n = words[Word.rowCount]; i < n; i++) rows[i] = words[Word.rows + i];
  return rows;
}

function commitDeal({ piece }: Events['deal']): void {
  if (piece === null) words[Word.piece] = -1;
  else writeDealt(piece);
}

export function deal(): void {
  dispatch(listeners[Hook.deal], 'deal', { piece: readDealt(Word.piece) }, commitDeal);
}

export function spawn(): void {
  const event: Events['spawn'] = { piece: readPiece(Word.piece), from: words[Word.source] ? 'hold' : 'queue' };
  dispatch(listeners[Hook.spawn], 'spawn', event, ({ piece }) => writePiece(piece));
}

function commitInput(event: Events['input']): void {
  const { action } = event;
  words[Word.action] = actions.indexOf(action);
  if (words[Word.action] < 0) check.known(check.text(action, 'event.action'), 'action for event.action', actions);
  commitCancel(event);
}

export function input(): void {
  const event = { action: actions[words[Word.action]], down: words[Word.down] === 1, cancel: false };
  dispatch(listeners[Hook.input], 'input', event, commitInput);
}

function commitMove(event: Events['move']): void {
  writePiece(event.piece);
  commitCancel(event);
}

export function move(): void {
  setQuestion('move');
  dispatch(
    listeners[Hook.move],
    'move',
    { from: readPiece(Word.from), piece: readPiece(Word.piece), cancel: false },
    commitMove,
  );
  setQuestion(undefined);
}

function commitRotate({ piece, kicks }: Events['rotate']): void {
  writePiece(piece);
  checkList(kicks, 'event.kicks', LIMITS.kicks);
  const count = kicks.length;
  for (let i = 0, at = Word.list; i < count; i++) {
    const kick = kicks[i];
    if (typeof kick !== 'object' || kick === null) check.refuse(`event.kicks[${i}]`, 'a point [x, y]', kick);
    const x = kick[0];
    const y = kick[1];
    words[at++] = typeof x === 'number' && (x << 20) >> 20 === x ? x : check.coordinate(x, `event.kicks[${i}][0]`);
    words[at++] = typeof y === 'number' && (y << 20) >> 20 === y ? y : check.coordinate(y, `event.kicks[${i}][1]`);
  }
  words[Word.listCount] = count;
}

export function rotate(): void {
  const event: Events['rotate'] = {
    from: readPiece(Word.from),
    turn: words[Word.turn] as Turn,
    piece: readPiece(Word.piece),
    kicks: [[0, 0]],
  };
  setQuestion('rotate');
  dispatch(listeners[Hook.rotate], 'rotate', event, words[Word.watch] ? watch(event, commitRotate) : commitRotate);
  setQuestion(undefined);
}

function commitLock({ spin }: Events['lock']): void {
  words[Word.spin] = spin === 'none' ? 0 : SPINS.indexOf(check.oneOf(spin, 'event.spin', SPINS));
}

export function lock(): void {
  const piece = readPiece(Word.from);
  const plain = PLAIN_MOVES[words[Word.lastMove]];
  const event: Events['lock'] = {
    piece,
    cells: cellsOf(piece),
    lastMove:
      plain.kind === 'rotate'
        ? { kind: 'rotate', turn: words[Word.turn] as Turn, kick: [words[Word.kickX], words[Word.kickY]] }
        : plain,
    stuck: words[Word.stuck] === 1,
    spin: 'none',
  };
  dispatch(listeners[Hook.lock], 'lock', event, commitLock);
}

function boardIndex(cell: Point, i: number): number {
  if (!isArray(cell)) check.refuse(`event.cells[${i}]`, 'a point [x, y]', cell);
  const x = check.whole(cell[0], `event.cells[${i}][0]`, -OVERHANG, width - 1 + OVERHANG);
  const y = check.whole(cell[1], `event.cells[${i}][1]`, -OVERHANG, height - 1 + OVERHANG);
  return x < 0 || x >= width || y < 0 || y >= height ? -1 : y * width + x;
}

function commitClear({ rows, cells, fall }: Events['clear']): void {
  checkList(rows, 'event.rows', LIST_WORDS);
  checkList(cells, 'event.cells', LIST_WORDS);
  const listed: boolean[] = [];
  let count = 0;
  for (let i = 0, n = rows.length; i < n; i++) {
    const y = check.whole(rows[i], `event.rows[${i}]`, 0, height - 1);
    if (!listed[y]) words[Word.rows + count++] = y;
    listed[y] = true;
  }
  words[Word.rowCount] = count;
  count = 0;
  for (let i = 0, n = cells.length; i < n; i++) {
    const index = boardIndex(cells[i], i);
    if (index >= 0) words[Word.list + count++] = index;
  }
  words[Word.listCount] = count;
  words[Word.fall] = fall === 'rows' ? 0 : FALLS.indexOf(check.oneOf(fall, 'event.fall', FALLS));
}

export function clear(): void {
  const event: Events['clear'] = { chain: words[Word.chain], rows: readRows(), cells: [], fall: 'rows' };
  dispatch(listeners[Hook.clear], 'clear', event, commitClear);
}

/** Few plugins read `removed`, so its objects are made only for one that does. */
function addRemoved(event: Events['score']): void {
  const packed = words.slice(Word.list, Word.list + words[Word.listCount]);
  let removed: Events['score']['removed'] | undefined;
  const get = (): typeof removed => {
    removed ??= Array.from({ length: packed.length / REMOVED_STRIDE }, (_, n) => {
      const at = n * REMOVED_STRIDE;
      return { ...cellFrom(packed[at + 1], packed[at + 2]), x: packed[at] % width, y: Math.floor(packed[at] / width) };
    });
    return removed;
  };
  Object.defineProperty(event, 'removed', { get });
}

const labelNumbers = new Map<string, number>();

function labelNumber(label: string): number {
  const number = labelNumbers.size;
  ask('label', number, label);
  labelNumbers.set(label, number);
  return number;
}

function commitScore({ points, labels }: Events['score']): void {
  numbers[Real.points] =
    typeof points === 'number' && (points | 0) === points
      ? points
      : check.whole(points, 'event.points', -LIMITS.points, LIMITS.points);
  checkList(labels, 'event.labels', LIMITS.labels);
  const count = labels.length;
  for (let i = 0; i < count; i++) words[Word.list + i] = labelNumbers.get(labels[i]) ?? labelNumber(labels[i]);
  words[Word.listCount] = count;
}

export function score(): void {
  const event: Events['score'] = {
    piece: words[Word.from] < 0 ? null : readPiece(Word.from),
    spin: SPINS[words[Word.spin]],
    chain: words[Word.chain],
    rows: words[Word.rowCount] === 0 ? NONE : readRows(),
    removed: NONE,
    boardEmpty: words[Word.boardEmpty] === 1,
    softDrop: words[Word.softDrop],
    hardDrop: words[Word.hardDrop],
    points: 0,
    labels: [],
  };
  if (words[Word.listCount] > 0) addRemoved(event);
  if (labelNumbers.size > KNOWN_LABELS) labelNumbers.clear();
  dispatch(listeners[Hook.score], 'score', event, commitScore);
}

export function ready(): void {
  dispatch(listeners[Hook.ready], 'ready', {});
}

export function settled(): void {
  dispatch(listeners[Hook.settled], 'settled', { rows: words[Word.rowCount] });
}

export function tick(): void {
  dispatch(listeners[Hook.tick], 'tick', {});
}

export function topOut(): void {
  dispatch(
    listeners[Hook.topOut],
    'topOut',
    { reason: TOP_OUT_REASONS[words[Word.reason]], cancel: false },
    commitCancel,
  );
}

export function receive(): void {
  dispatch([guests[words[Word.source]]], 'receive', ask('message'));
}
