// What clears are worth as attacks, and when the garbage that waits may rise.
import type { Events, Game } from 'minosmith/plugin';
import type { GarbageQueue } from '../../libraries/garbage.ts';

/** By the number of lines. Each further line adds as much as the table's last step. */
const ATTACKS = { none: [0, 0, 1, 2, 4, 5], mini: [0, 0, 1, 2, 10, 12], full: [0, 2, 4, 6, 10, 12] };
const COMBOS = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
const MOST_AT_ONCE = 8;

let linesCounted = 0;
let combo = 0;
let backToBack = false;
let missed = false;
let scored = false;

/** Call it at every `score`. It returns null when nothing was cleared. */
export function attackOf({ spin, piece, chain, boardEmpty }: Events['score'], game: Game): number | null {
  // From the stat and not from the rows, as some games count other things as lines.
  const lines = game.stats.lines - linesCounted;
  linesCounted = game.stats.lines;
  scored = true;
  missed = lines <= 0 && piece !== null;
  if (missed) combo = 0;
  if (lines <= 0) return null;

  const table = ATTACKS[spin];
  let attack = table[lines] ?? table[5] + (lines - 5) * (table[5] - table[4]);
  const difficult = lines >= 4 || spin !== 'none';
  if (difficult && backToBack) attack += 1;
  backToBack = difficult;
  if (piece) attack += COMBOS[Math.min(combo++, COMBOS.length - 1)];
  // Without rows to clear several at once, the long chain is the strong move.
  if (chain > 0 && !game.rules.clearsRows) attack += chain;
  return boardEmpty ? attack + 10 : attack;
}

/**
 * Call it at every `settled`: garbage that is due rises after a lock that cleared nothing, or in a game without pieces
 * after any move that cleared nothing. Returns true if any rose.
 */
export function raiseDueGarbage(game: Game, waiting: GarbageQueue, messiness = 0): boolean {
  const mayRise = missed || (!scored && game.pieces.length === 0);
  [missed, scored] = [false, false];
  return mayRise && waiting.release(MOST_AT_ONCE, messiness) > 0;
}
