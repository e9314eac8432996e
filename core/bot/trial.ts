// Plays one move in a rehearsal, and judges it by what followed.
import type { Effect } from '../engine/effects.ts';
import type { Point } from '../plugin-api.ts';
import type { SavedSession } from '../timeline/session.ts';
import { HOLE } from './judge.ts';
import { pictureKey, positionKey } from './keys.ts';
import { FATAL, type Knowledge } from './knowledge.ts';
import { dueAfter, type Move, playOut } from './moves.ts';
import { outlineCost } from './outline.ts';
import { type Reading, readSigns } from './signs.ts';
import type { Stage } from './stage.ts';

/** A position that a line of moves leads to. */
export interface Line {
  /** Both are absent for the present. */
  previous?: Line;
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
  /** Kept only for a line that is searched further. */
  saved?: SavedSession;
}

/** What one search works with. */
export interface Thinking {
  stage: Stage;
  knowledge: Knowledge;
  /** Frames for a move. */
  pace: number;
  /** It plays into a plugin's fault, so that the game and its replay show it. */
  seeksFaults: boolean;
}

export const ENDS = { won: 1e6, lost: -1e6, setback: FATAL, fault: -1e6 };
export const isBad = ({ end, value }: Line): boolean => end !== null && end !== 'won' && value < 0;
/** A later gain counts a little less, or it would always be put off. */
const PATIENCE = 0.96;
/** Fuel for each cell that the judge looks at. */
const CELL_WORK = 4;

export function keyOf({ stage }: Thinking): number {
  const { state } = stage.session;
  return positionKey(state) + (state.piece ? 0 : pictureKey(state));
}

export function presentOf(thinking: Thinking, due: number): Line {
  const { session, start } = thinking.stage;
  const nothing = { length: 0, value: 0, earned: 0, gain: 0, end: null, cells: [], spun: false, removed: 0, filled: 0 };
  return { ...nothing, key: keyOf(thinking), due, reading: readSigns(session.state), saved: start };
}

export function chargeJudge({ stage, knowledge: { judge } }: Thinking): void {
  stage.charge(CELL_WORK * judge.work);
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

/** The game is left at the end of the move. With `looksAhead` the board is judged with the next piece on it. */
export function attempt(thinking: Thinking, previous: Line, move: Move, looksAhead = false): Line {
  const { stage, knowledge, pace } = thinking;
  const { judge, signs } = knowledge;
  const session = stage.enter(previous.saved as SavedSession);
  const { state } = session;
  let atClear: { cost: number; filled: number } | undefined;
  stage.onEffect = (effect) => {
    if (effect.type === 'score' && effect.removed.length > 0 && !judge.building)
      atClear = { cost: judge.cost(state.board), filled: judge.filled };
  };
  const over = playOut(session, move, previous.due);
  stage.onEffect = undefined;
  const { cells, spun, removed, chain, emptied, messages } = summarise(stage.heard);

  const reading = readSigns(state);
  signs.noteMessages(previous.reading, reading, messages > 0);
  // The pay for rows is known from experiments, and a lucky spin would only blur it.
  if (!emptied && !spun && (removed === 0 || !judge.clears.rows)) signs.noteSizes(previous.reading, reading);
  const gain = signs.gain(previous.reading, reading, messages, knowledge.priceOf(removed));
  const cost = judge.cost(state.board);
  const filled = judge.filled + judge.cleared;
  // A new stage, or more rows to dig, is no reason to put off finishing the last.
  const refill = atClear && gain > 0 && filled !== atClear.filled ? Math.max(0, cost - atClear.cost) : 0;
  const height = cells.length === 0 ? 0 : cells.reduce((sum, [, y]) => sum + y, 0) / cells.length;
  const earned =
    previous.earned +
    PATIENCE ** previous.length * (judge.boldness * gain + refill - judge.costOfMove(height, removed, chain));

  const { result, piece, held, rules } = state;
  const isSetback = signs.isSetback(previous.reading, reading);
  const end = result ? (result.fault ? 'fault' : result.outcome) : isSetback ? 'setback' : null;
  const ending = end === 'fault' && thinking.seeksFaults ? 2 * ENDS.won : end ? ENDS[end] : 0;
  const next = looksAhead && piece && !end ? [piece, ...(held && rules.hold ? [held] : [])] : [];
  const hint = HOLE * (stage.hint(false) ?? 0);
  const length = previous.length + 1;
  const board = knowledge.fillsOutline ? outlineCost(state) : next.length > 0 ? judge.costAhead(next) : cost;
  chargeJudge(thinking);
  return {
    ...{ previous, move, length, earned, end, reading, cells, spun, removed, filled },
    // A win is better for coming sooner, and a loss for coming later.
    value: earned - board + hint + ending * (1 - length / 100),
    gain: gain + hint + ending,
    key: keyOf(thinking),
    due: dueAfter(move, previous.due, over, pace),
  };
}
