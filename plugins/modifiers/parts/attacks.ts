// What clears are worth as attacks, and the garbage that waits to rise.
import type { Events, Game } from 'minosmith/plugin';
import { raiseGarbage } from './garbage.ts';

/** By the number of lines. Each further line adds as much as the table's last step. */
const ATTACKS = { none: [0, 0, 1, 2, 4, 5], mini: [0, 0, 1, 2, 10, 12], full: [0, 2, 4, 6, 10, 12] };
const COMBOS = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
const MOST_AT_ONCE = 8;

/** Oldest first. */
const waiting: { lines: number; due: number }[] = [];
let linesCounted = 0;
let combo = 0;
let backToBack = false;
let missed = false;

/** Call it at every `score`. It returns null when nothing was cleared. */
export function attackOf({ spin, piece, boardEmpty }: Events['score'], game: Game): number | null {
  // From the stat and not from the rows, as some games count other things as lines.
  const lines = game.stats.lines - linesCounted;
  linesCounted = game.stats.lines;
  missed = lines <= 0 && piece !== null;
  if (missed) combo = 0;
  if (lines <= 0) return null;

  const table = ATTACKS[spin];
  let attack = table[lines] ?? table[5] + (lines - 5) * (table[5] - table[4]);
  const difficult = lines >= 4 || spin !== 'none';
  if (difficult && backToBack) attack += 1;
  backToBack = difficult;
  if (piece) attack += COMBOS[Math.min(combo++, COMBOS.length - 1)];
  return boardEmpty ? attack + 10 : attack;
}

export function addGarbage(lines: number, due: number): void {
  if (lines > 0) waiting.push({ lines, due });
}

export function linesWaiting(): number {
  return waiting.reduce((sum, { lines }) => sum + lines, 0);
}

/** Takes up to `most` lines off the oldest attack, and returns how many. */
function take(most: number): number {
  const lines = Math.min(most, waiting[0].lines);
  waiting[0].lines -= lines;
  if (waiting[0].lines === 0) waiting.shift();
  return lines;
}

/** Spends an attack on the garbage that waits, and returns what is left of it. */
export function cancelGarbage(attack: number): number {
  let left = attack;
  while (left > 0 && waiting.length > 0) left -= take(left);
  return left;
}

/**
 * Call it at every `settled`: garbage that is due rises after a lock that cleared nothing. `messiness` is
 * the chance that the hole moves from one line of an attack to the next. Returns true if any rose.
 */
export function raiseDueGarbage(game: Game, messiness = 0): boolean {
  let room = missed ? MOST_AT_ONCE : 0;
  const rises = room > 0 && waiting[0]?.due <= game.frame;
  missed = false;
  while (room > 0 && waiting[0]?.due <= game.frame) {
    let lines = 1;
    while (lines < room && game.random() >= messiness) lines++;
    lines = take(lines);
    raiseGarbage(game, lines);
    room -= lines;
  }
  return rises;
}
