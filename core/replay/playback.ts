import { SUBFRAMES } from '../engine/state.ts';
import { type LogEntry, LogReader } from '../timeline/log.ts';
import type { Session } from '../timeline/session.ts';

/** Feeds a log to a fresh session. To go back, start another: that is seeking, undo and reload alike. */
export class Playback {
  private readonly reader: LogReader;
  private upcoming: LogEntry | undefined;

  constructor(
    readonly session: Session,
    log: Uint8Array,
  ) {
    this.reader = new LogReader(log);
    this.upcoming = this.reader.next();
  }

  /** True once every entry has been applied. */
  get drained(): boolean {
    return this.upcoming === undefined;
  }

  /** Runs until `frame` frames have passed, and applies the inputs made in the frame that follows. */
  runTo(frame: number): void {
    const { session } = this;
    const end = (frame + 1) * SUBFRAMES;
    while (this.upcoming !== undefined && this.upcoming.time < end) {
      session.advanceTo(Math.floor(this.upcoming.time / SUBFRAMES));
      if (session.result) return;
      session.apply(this.upcoming);
      this.upcoming = this.reader.next();
    }
    session.advanceTo(frame);
  }
}
