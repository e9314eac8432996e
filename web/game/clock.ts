import { SUBFRAMES } from '../../core/engine/state.ts';

export const FRAME_MS: number = 1000 / 60;
const STALL_MS = 50;

/** From the page's milliseconds to a game's time. */
export class Clock {
  private origin = 0;
  private lastPaint = 0;

  /** Makes `now` the moment `time`, in sixteenths of a frame. */
  set(now: number, time: number): void {
    this.origin = now - (time * FRAME_MS) / SUBFRAMES;
    this.lastPaint = now;
  }

  /** In sixteenths of a frame. */
  timeAt(moment: number): number {
    return Math.max(0, Math.floor(((moment - this.origin) * SUBFRAMES) / FRAME_MS + 1e-6));
  }

  /**
   * The frame to run to in the animation frame at `now`. After a stall the game waits one more, as a
   * release may still be in the browser's queue, and running past it would turn a tap into a hold.
   */
  frameToPaint(now: number): number {
    const moment = now - this.lastPaint > STALL_MS ? this.lastPaint : now;
    this.lastPaint = now;
    return Math.floor(this.timeAt(moment) / SUBFRAMES);
  }
}
