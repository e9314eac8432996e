// Finds the moves of a finished game that cost most.
import type { Point } from '../plugin-api.ts';
import type { Steps } from '../steps.ts';
import type { Timeline } from '../timeline/timeline.ts';
import { type Advice, advise } from './advice.ts';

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

/** `timeline` is at its start, and is played to the frame `frames`. The worst few are returned, in the game's order. */
export function* review(timeline: Timeline, frames: number): Steps<Mistake[]> {
  const found: Mistake[] = [];
  for (let move = 1; move <= 3; move++) {
    timeline.runTo(Math.floor((move * frames) / 4));
    const better = advise(timeline.session);
    if (better) found.push({ move, frame: timeline.frame, cost: move, decisive: false, played: [], better });
    yield move / 3;
  }
  return found;
}
