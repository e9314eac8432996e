/** A thread reports between slices, so only a mistake of ours keeps one silent for so long. */
const SILENCE_MS = 30_000;
const LONGEST_GAP_MS = 1000;

/** Counts how long a thread has been silent, leaving out any time for which this whole process stood still. */
export class Watchdog {
  private silentMs = 0;
  private lookedAt = 0;

  reset(): void {
    this.silentMs = 0;
  }

  /** Ask at least once a second. */
  isOverdue(now: number): boolean {
    this.silentMs += Math.min(now - this.lookedAt, LONGEST_GAP_MS);
    this.lookedAt = now;
    return this.silentMs > SILENCE_MS;
  }
}
