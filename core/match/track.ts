// What one board has done, kept in order until the other boards have got as far.
import type { Effect } from '../engine/effects.ts';
import type { Result, State } from '../engine/state.ts';

export type Sent = Extract<Effect, { type: 'send' }>;

// A frame has two moments: it passes, and then its inputs and messages take effect.
export const startOf = (frame: number): number => 2 * frame;
export const endOf = (frame: number): number => 2 * frame + 1;

export interface Report {
  moment: number;
  statNames: readonly string[];
  counters: Float64Array;
  sent: readonly Sent[];
  result: Result | null;
}

export function statsOf({ statNames, counters }: Pick<Report, 'statNames' | 'counters'>): Record<string, number> {
  return Object.fromEntries(
    statNames.flatMap((name, i) => (Number.isFinite(counters[i]) ? [[name, counters[i]]] : [])),
  );
}

export class Track {
  /** Oldest first. */
  readonly reports: Report[] = [];
  /** What its plugins have sent since the last report. */
  readonly outbox: Sent[] = [];
  /** The last moment that is complete. */
  reached = -1;
  hasEnded = false;

  /** Without `isFollowed` it reports only its start and its end, and leaves its messages in the outbox. */
  constructor(readonly isFollowed: boolean) {}

  close(moment: number, { statNames, counters }: State, result: Result | null): void {
    if (this.hasEnded) return;
    this.reached = Math.max(moment, this.reached + 1);
    this.hasEnded = result !== null;
    if (!this.isFollowed && !result && moment > 0) return;
    const sent = this.isFollowed ? this.outbox.splice(0) : [];
    this.reports.push({ moment: this.reached, statNames, counters: counters.slice(0, statNames.length), sent, result });
  }
}
