// Finds the moves of a finished game that cost most.

import { keyOfCells } from '../engine/shapes.ts';
import { PIECES } from '../engine/state.ts';
import type { Point } from '../plugin-api.ts';
import type { Steps } from '../steps.ts';
import { frameOf, type LogEntry, readLog } from '../timeline/log.ts';
import type { Session } from '../timeline/session.ts';
import type { Timeline } from '../timeline/timeline.ts';
import { type Advice, adviceOf, adviserFor, cellsOfMove } from './advice.ts';
import { HUMAN_PACE } from './bot.ts';
import { HOLE } from './judge.ts';
import { positionKey } from './keys.ts';
import { awaitsMove, type Frames, type Move } from './moves.ts';
import { movesOf, type Planner } from './planner.ts';
import { ENDS } from './trial.ts';

export interface Mistake {
  /** Counted from 1. */
  move: number;
  /** A frame at which the board is as the player found it, with the move still to make. */
  frame: number;
  /** How much worse it was than the bot's move. 1 is about one covered cell. */
  cost: number;
  /** It led to a loss that the bot would have avoided, or passed over a win. */
  decisive: boolean;
  /** As `Advice.cells`, for what the player did. */
  played: Point[];
  better: Advice;
}

const MOST_SHOWN = 5;
/** One slip often forces the next few, so only the worst of so many moves in a row is shown. */
const NEAR = 3;

/** It changes when a move is over. In a game without pieces, time changes the position too, and is no move. */
function progressOf({ state }: Session): number {
  return state.kinds.set.length > 0 && !state.menu ? state.counters[PIECES] : positionKey(state);
}

/** The player's move from the entry at `start` on. `isWhole` becomes true if it ends by play alone, within `frames`. */
function recorded(entries: readonly LogEntry[], start: number, frames: number): Move & { isWhole: boolean } {
  const move = {
    kind: 'recorded' as const,
    isWhole: false,
    *play(session: Session): Frames {
      const { counters } = session.state;
      const pieces = counters[PIECES];
      for (let next = start; session.frame <= frames; yield) {
        for (; next < entries.length && frameOf(entries[next].time) <= session.frame; next++) {
          if (entries[next].kind === 'arrange') return;
          const before = progressOf(session);
          session.apply(entries[next]);
          if (progressOf(session) === before && !session.result) continue;
          move.isWhole = true;
          return;
        }
        if (counters[PIECES] === pieces) continue;
        move.isWhole = true;
        return;
      }
    },
  };
  return move;
}

function judgeMove(session: Session, adviser: Planner, move: ReturnType<typeof recorded>) {
  const [best, other] = adviser.compare(session.frame + HUMAN_PACE, move);
  const [[bots], [players]] = [movesOf(best), movesOf(other)];
  const loss = best.value - other.value;
  const isSame =
    bots.key === players.key || (bots.cells.length > 0 && keyOfCells(bots.cells) === keyOfCells(players.cells));
  if (!(move.isWhole || players.end) || isSame || loss < HOLE) return undefined;
  const better = adviceOf(session, bots);
  const played = cellsOfMove(session, players);
  return better && { cost: Math.min(loss, -ENDS.setback) / HOLE, decisive: loss >= ENDS.won / 2, played, better };
}

function worstOf(all: readonly Mistake[]): Mistake[] {
  const worst: Mistake[] = [];
  for (const mistake of all.toSorted((a, b) => b.cost - a.cost))
    if (worst.length < MOST_SHOWN && worst.every(({ move }) => Math.abs(move - mistake.move) >= NEAR))
      worst.push(mistake);
  return worst.sort((a, b) => a.move - b.move);
}

/** `timeline` is at its start, and is played to the frame `frames`. The worst few are returned, in the game's order. */
export function* review(timeline: Timeline, frames: number): Steps<Mistake[]> {
  const { session } = timeline;
  const entries = [...readLog(session.log.whole)];
  timeline.cut();
  const adviser = adviserFor(session);
  const found: Mistake[] = [];
  let [next, move, isJudged] = [0, 0, false];
  while (!session.result && session.frame < frames) {
    if (!isJudged && awaitsMove(session.state)) {
      move++;
      const mistake = judgeMove(session, adviser, recorded(entries, next, frames));
      // The viewer shows a frame with all its inputs made, and so with the last piece locked.
      if (mistake) found.push({ move, frame: session.frame, ...mistake });
      isJudged = true;
      yield session.frame / frames;
    }
    const [before, pieces] = [progressOf(session), session.state.counters[PIECES]];
    const entry = next < entries.length && frameOf(entries[next].time) <= session.frame ? entries[next++] : undefined;
    if (entry) timeline.apply(entry);
    else if (session.state.isStill) break;
    else timeline.runTo(session.frame + 1);
    if (
      entry
        ? entry.kind === 'arrange' || progressOf(session) !== before
        : session.state.counters[PIECES] !== pieces || session.state.menu
    )
      isJudged = false;
  }
  return worstOf(found);
}
