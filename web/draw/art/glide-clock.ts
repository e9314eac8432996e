// The time by which drawings glide. It is the screen's, so that they move between the game's frames too.
import type { View } from '../../../core/engine/view.ts';
import type { Moment } from './figures.ts';

const FRAME_MS = 1000 / 60;
/** In a pause it runs on for this long, so that a short glide ends where the game has it and a long one waits. */
const RUNS_ON_MS = 500;
/** A step of more frames than this, or any step back, is a seek. */
const LONGEST_STEP = 60;

export class GlideClock {
  moment: Moment = { clock: 0, frame: 0 };
  private last: { view: View; changedAt: number; now: number } | undefined;

  /** False after a seek. */
  follow(view: View, now: number): boolean {
    const { last, moment } = this;
    const changedAt = last?.view === view ? last.changedAt : now;
    this.last = { view, changedAt, now };
    if (!last) return false;
    // No frames pass before a game, after it or under a menu, and a rival's board has none.
    const isFree = view.frame === 0 || view.result || view.menu;
    const to = isFree ? now : Math.min(now, changedAt + RUNS_ON_MS);
    this.moment = { clock: moment.clock + Math.max(0, to - last.now) / FRAME_MS, frame: view.frame };
    const step = view.frame - last.view.frame;
    return step >= 0 && step <= LONGEST_STEP;
  }
}
