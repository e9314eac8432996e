// The guest's half of each event: build it from shared memory, and write back what the plugins made of it.
// These run for every piece in an interpreter, so each tests the usual value inline before the full check. There,
// `typeof` and destructuring each cost as much as three reads of a field, and the busy events do without them.
import * as check from '../../check.ts';
import { LAST_MOVES, MOVE_KINDS, SPINS } from '../../engine/plugins.ts';
import { FALLS } from '../../engine/removal.ts';
import { LIMITS } from '../../limits.ts';
import type { Events, Piece, Point, Turn } from '../../plugin-api.ts';
import { Hook, LIST_WORDS, Real, Word } from '../layout.ts';
import { height, width } from './board.ts';
import { ask, freeze, isArray, numbers, words } from './host.ts';
import { cellsOf, readDealt, readPiece, writeDealt, writePiece } from './pieces.ts';
import { dispatch, dispatchQuestion, type Guest, guests, readOnly } from './running.ts';

/** For each hook by its number, the plugins that have it. */
export const listeners: Guest[][] = [];
export const actions: string[] = [];

const PLAIN_MOVES = LAST_MOVES.map((kind) => freeze({ kind }) as Events['lock']['lastMove']);
const TURNED = PLAIN_MOVES[LAST_MOVES.indexOf('rotate')];
/** A blast may overhang the board by this much; its cells outside are ignored. */
const OVERHANG = 10;

export function lengthOf(list: unknown, field: string, most: number): number {
  const length = isArray(list) ? list.length : Infinity;
  return length <= most ? length : check.refuse(field, `a list of at most ${most}`, list);
}

function commitCancel(event: { cancel: boolean }): void {
  const cancel = event.cancel;
  words[Word.cancel] = cancel === false ? 0 : +check.boolean(cancel, 'event.cancel');
}

export function readRows(): number[] {
  const rows: number[] = [];
  for (let i = 0, n = words[Word.rowCount]; i < n; i++) rows[i] = words[Word.rows + i];
  return rows;
}

function commitDeal(event: Events['deal']): void {
  const piece = event.piece;
  if (piece === null) words[Word.piece] = -1;
  else writeDealt(piece);
}

export function deal(): void {
  dispatch(listeners[Hook.deal], 'deal', { piece: readDealt(Word.piece) }, commitDeal);
}

function commitSpawn(event: Events['spawn']): void {
  writePiece(event.piece);
}

export function spawn(): void {
  const event: Events['spawn'] = { piece: readPiece(Word.piece), from: words[Word.source] ? 'hold' : 'queue' };
  dispatch(listeners[Hook.spawn], 'spawn', event, commitSpawn);
}

function commitInput(event: Events['input']): void {
  const action = event.action;
  if (action !== actions[words[Word.action]]) {
    words[Word.action] = actions.indexOf(action);
    if (words[Word.action] < 0) check.known(check.text(action, 'event.action'), 'action for event.action', actions);
  }
  commitCancel(event);
}

export function input(): void {
  const event = {
    action: actions[words[Word.action]],
    down: words[Word.down] === 1,
    repeat: words[Word.repeat] === 1,
    cancel: false,
  };
  dispatch(listeners[Hook.input], 'input', event, commitInput);
}

export function commitMove(event: Events['move']): void {
  writePiece(event.piece);
  commitCancel(event);
}

export function move(): void {
  dispatchQuestion(
    listeners[Hook.move],
    'move',
    { from: readPiece(Word.from), piece: readPiece(Word.piece), cancel: false },
    commitMove,
  );
}

function commitMoved({ resetLock }: Events['moved']): void {
  words[Word.resetLock] = resetLock === true ? 1 : +check.boolean(resetLock, 'event.resetLock');
}

export function moved(): void {
  const event: Events['moved'] = {
    kind: MOVE_KINDS[words[Word.moveKind]],
    from: readPiece(Word.from),
    piece: readPiece(Word.piece),
    kick: [words[Word.kickX], words[Word.kickY]],
    resetLock: words[Word.resetLock] === 1,
  };
  dispatch(listeners[Hook.moved], 'moved', event, commitMoved);
}

/** The piece of the last `lock` event, which the `score` that follows uses too. */
export let lockedPiece: Piece;

function commitLock(event: Events['lock']): void {
  const spin = event.spin;
  words[Word.spin] = spin === 'none' ? 0 : SPINS.indexOf(check.oneOf(spin, 'event.spin', SPINS));
}

export function lock(): void {
  const piece = readPiece(Word.from);
  lockedPiece = piece;
  const plain = PLAIN_MOVES[words[Word.lastMove]];
  let cells: Point[] | undefined;
  const event: Events['lock'] = {
    piece,
    get cells() {
      cells ??= cellsOf(piece);
      return cells;
    },
    set cells(_) {
      readOnly('event.cells');
    },
    lastMove:
      plain === TURNED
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
  const listed: boolean[] = [];
  let count = 0;
  for (let i = 0, n = lengthOf(rows, 'event.rows', LIST_WORDS); i < n; i++) {
    const y = check.whole(rows[i], `event.rows[${i}]`, 0, height - 1);
    if (!listed[y]) words[Word.rows + count++] = y;
    listed[y] = true;
  }
  words[Word.rowCount] = count;
  count = 0;
  for (let i = 0, n = lengthOf(cells, 'event.cells', LIST_WORDS); i < n; i++) {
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

export function settled(): void {
  dispatch(listeners[Hook.settled], 'settled', { rows: words[Word.rowCount] });
}

export function tick(): void {
  dispatch(listeners[Hook.tick], 'tick', {});
}

/** A rare event crosses as JSON. `commit` checks and writes back what plugins may change in it. */
function plain<Name extends keyof Events>(
  name: Name,
  commit?: (event: Events[Name]) => void,
  run = dispatch,
): () => void {
  return () => {
    const { event, only } = ask<{ event: Events[Name]; only?: number }>('event');
    run(only === undefined ? listeners[Hook[name]] : [guests[only]], name, event, commit);
  };
}

export const ready = plain('ready');
export const topOut = plain('topOut', commitCancel);
export const receive = plain('receive');
export const choose = plain('choose');
export const resized = plain('resized');
export const hint = plain(
  'hint',
  ({ value }) => {
    numbers[Real.points] = check.number(value, 'event.value', -LIMITS.points, LIMITS.points);
  },
  dispatchQuestion,
);
