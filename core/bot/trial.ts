// Plays one move in a rehearsal, and judges it by what followed.
import type { Effect } from '../engine/effects.ts';
import type { Point } from '../plugin-api.ts';
import type { SavedSession } from '../timeline/session.ts';
import { HOLE } from './judge.ts';
import { pictureKey, positionKey } from './keys.ts';
import { FATAL, type Knowledge } from './knowledge.ts';
import { dueAfter, type Move, playOut } from './moves.ts';
import { outlineCost } from './outline.ts';
import type { Rehearsal } from './rehearsal.ts';
import { type Reading, readScoreboard } from './scoreboard.ts';

/** A position that a branch of moves leads to. */
export interface Branch {
  /** Both are absent for the present. */
  previous?: Branch;
  move?: Move;
  length: number;
  /** Higher is better: all that the moves earned, less the cost of the board that they leave. */
  value: number;
  earned: number;
  /** The part of the last move's value that the board does not show. */
  gain: number;
  /** 'setback' is the loss of a life, or the like. */
  end: 'won' | 'lost' | 'setback' | 'fault' | null;
  key: number;
  due: number;
  reading: Reading;
  /** Where the last move's piece locked, whether that counted as a spin, and how many cells then went and are left. */
  cells: readonly Point[];
  spun: boolean;
  removed: number;
  filled: number;
  /** Kept only for a branch that is searched further. */
  saved?: SavedSession;
}

/** What one search works with. */
export interface Thinking {
  rehearsal: Rehearsal;
  knowledge: Knowledge;
  /** Frames for a move. */
  pace: number;
  /** It plays into a plugin's fault, so that the game and its replay show it. */
  seeksFaults: boolean;
}

export const ENDS = { won: 1e6, lost: -1e6, setback: FATAL, fault: -1e6 };
export const isBad = ({ end, value }: Branch): boolean => end !== null && end !== 'won' && value < 0;
/** A later gain counts a little less, or it would always be put off. */
const DISCOUNT = 0.96;
/** Placing a piece makes most boards worse, so a move that places none would always look best. */
const STALLING = 400;
/** Fuel for each cell that the judge looks at. */
const CELL_WORK = 4;

export function keyOf({ rehearsal }: Thinking): number {
  const { state } = rehearsal.session;
  return positionKey(state) + (state.piece ? 0 : pictureKey(state));
}

export function presentOf(thinking: Thinking, due: number): Branch {
  const { session, start } = thinking.rehearsal;
  const nothing = { length: 0, value: 0, earned: 0, gain: 0, end: null, cells: [], spun: false, removed: 0, filled: 0 };
  return { ...nothing, key: keyOf(thinking), due, reading: readScoreboard(session.state), saved: start };
}

export function chargeJudge({ rehearsal, knowledge: { judge } }: Thinking): void {
  rehearsal.charge(CELL_WORK * judge.work);
  judge.work = 0;
}

function summarise(effects: readonly Effect[]) {
  const sum = { cells: [] as Point[], spun: false, removed: 0, chain: 0, emptied: false, messages: 0 };
  for (const effect of effects) {
    if (effect.type === 'send') sum.messages++;
    if (effect.type === 'lock' && sum.cells.length === 0)
      [sum.cells, sum.spun] = [effect.cells, effect.spin !== 'none'];
    if (effect.type !== 'score' || effect.removed.length === 0) continue;
    sum.removed += effect.removed.length;
    sum.chain = Math.max(sum.chain, effect.chain + 1);
    sum.emptied ||= effect.boardEmpty;
  }
  return sum;
}

/** Plays the move. `atClear` is the board as the last clear left it, before any plugin laid out more. */
function play({ rehearsal, knowledge: { judge } }: Thinking, previous: Branch, move: Move) {
  const session = rehearsal.enter(previous.saved as SavedSession);
  const { state } = session;
  const { journey, inPlay } = state;
  let atClear: { cost: number; filled: number } | undefined;
  rehearsal.onEffect = (effect) => {
    if (effect.type === 'score' && effect.removed.length > 0 && !judge.building)
      atClear = { cost: judge.cost(state.board), filled: judge.filled };
  };
  const over = playOut(session, move, previous.due);
  rehearsal.onEffect = undefined;
  const summary = summarise(rehearsal.heard);
  // A plugin may write a piece's cells itself, with no lock.
  const isDrop = move.kind !== 'press' && !('last' in move) && state.journey !== journey;
  const placesNothing = inPlay !== null && summary.cells.length === 0 && !isDrop;
  return { ...summary, over, atClear, placesNothing };
}

/** What the numbers on the screen say of it. The bot learns from them too. */
function gainOf({ knowledge }: Thinking, before: Reading, after: Reading, played: ReturnType<typeof play>): number {
  const { judge, scoreboard } = knowledge;
  const { messages, emptied, spun, removed } = played;
  scoreboard.noteMessages(before, after, messages > 0);
  // The pay for rows is known from experiments, and a lucky spin would only blur it.
  if (!emptied && !spun && (removed === 0 || !judge.clears.rows)) scoreboard.noteSizes(before, after);
  return scoreboard.gain(before, after, messages, knowledge.priceOf(removed));
}

/** The game is left at the end of the move. With `looksAhead` the board is judged with the next piece on it. */
export function attempt(thinking: Thinking, previous: Branch, move: Move, looksAhead = false): Branch {
  const { rehearsal, knowledge, pace } = thinking;
  const { judge, scoreboard } = knowledge;
  const played = play(thinking, previous, move);
  const { cells, spun, removed, chain, atClear } = played;
  const { state } = rehearsal.session;
  const reading = readScoreboard(state);
  const gain = gainOf(thinking, previous.reading, reading, played);

  const cost = judge.cost(state.board);
  const filled = judge.filled + judge.cleared;
  // A new level, or more rows to dig, is no reason to put off finishing the last.
  const refill = atClear && gain > 0 && filled !== atClear.filled ? Math.max(0, cost - atClear.cost) : 0;
  const height = cells.length === 0 ? 0 : cells.reduce((sum, [, y]) => sum + y, 0) / cells.length;
  const own = judge.costOfMove(height, removed, chain) + (played.placesNothing && gain <= 0 ? STALLING : 0);
  const earned = previous.earned + DISCOUNT ** previous.length * (judge.boldness * gain + refill - own);

  const { result, piece, held, rules } = state;
  const isSetback = scoreboard.isSetback(previous.reading, reading);
  const end = result ? (result.fault ? 'fault' : result.outcome) : isSetback ? 'setback' : null;
  const ending = end === 'fault' && thinking.seeksFaults ? 2 * ENDS.won : end ? ENDS[end] : 0;
  const next = looksAhead && piece && !end ? [piece, ...(held && rules.hold ? [held] : [])] : [];
  const hint = HOLE * (rehearsal.hint(false) ?? 0);
  const length = previous.length + 1;
  const board = knowledge.fillsOutline ? outlineCost(state) : next.length > 0 ? judge.costAhead(next) : cost;
  chargeJudge(thinking);
  return {
    ...{ previous, move, length, earned, end, reading, cells, spun, removed, filled },
    // A win is better for coming sooner, and a loss for coming later.
    value: earned - board + hint + ending * (1 - length / 100),
    gain: gain + hint + ending,
    key: keyOf(thinking),
    due: dueAfter(move, previous.due, played.over, pace),
  };
}
