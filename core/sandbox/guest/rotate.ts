// The `rotate` event.
import * as check from '../../check.ts';
import { LIMITS } from '../../limits.ts';
import type { Events, Piece, Point, Turn } from '../../plugin-api.ts';
import { Field, Hook, KNOWN_KICKS, Word } from '../layout.ts';
import { lengthOf, listeners } from './events.ts';
import { ask, words } from './host.ts';
import { readPiece, writePiece } from './pieces.ts';
import { dispatchQuestion, type Guest } from './running.ts';
import { watch } from './watch.ts';

const { isFrozen } = Object;

/** Frozen lists cannot change, so each is checked once and from then on crosses as its number. */
const kickNumbers = new Map<readonly Point[], number>();
let pluginsLeft = 0;

function writeKicks(kicks: Point[]): void {
  const count = lengthOf(kicks, 'event.kicks', LIMITS.kicks);
  for (let i = 0, at = Word.list; i < count; i++, at += 2) {
    const kick = kicks[i];
    if (typeof kick !== 'object' || kick === null) check.refuse(`event.kicks[${i}]`, 'a point [x, y]', kick);
    const x = kick[0];
    const y = kick[1];
    if (typeof x !== 'number' || typeof y !== 'number' || (x << 20) >> 20 !== x || (y << 20) >> 20 !== y) {
      check.coordinate(x, `event.kicks[${i}][0]`);
      check.coordinate(y, `event.kicks[${i}][1]`);
    }
    words[at] = x;
    words[at + 1] = y;
  }
  words[Word.listCount] = count;
}

function numberKicks(kicks: Point[]): number {
  writeKicks(kicks);
  if (kickNumbers.size === KNOWN_KICKS || !isFrozen(kicks) || !kicks.every(isFrozen)) return -1;
  kickNumbers.set(kicks, kickNumbers.size);
  ask('kicks', kickNumbers.size - 1);
  return -1;
}

function commit(event: Events['rotate']): void {
  const kicks = event.kicks;
  writePiece(event.piece);
  words[Word.kicks] = kickNumbers.get(kicks) ?? numberKicks(kicks);
  // The next plugin may want to change the list in place.
  if (--pluginsLeft > 0 && isFrozen(kicks)) event.kicks = kicks.map(([x, y]) => [x, y]);
}

export function askTurn(list: readonly Guest[], event: Events['rotate']): void {
  pluginsLeft = list.length;
  dispatchQuestion(list, 'rotate', event, commit);
}

export function rotate(): void {
  const from = readPiece(Word.from);
  const piece: Piece = from.paint
    ? readPiece(Word.piece)
    : { id: from.id, x: from.x, y: from.y, rotation: words[Word.piece + Field.rotation], floorKicks: from.floorKicks };
  const event: Events['rotate'] = { from, turn: words[Word.turn] as Turn, piece, kicks: [[0, 0]] };
  const list = listeners[Hook.rotate];
  pluginsLeft = list.length;
  dispatchQuestion(list, 'rotate', event, words[Word.watch] ? watch(event, commit) : commit);
}
