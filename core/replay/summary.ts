// What a player wants to know after a game. It reads effects and the log, so it serves any rules.
import type { Effect } from '../engine/effects.ts';
import type { LogEntry } from '../timeline/log.ts';
import type { Follower, Moment } from '../timeline/timeline.ts';

export interface Summary {
  frames: number;
  /** The frame at which each piece locked. */
  locks: number[];
  presses: number;
  /** The commonest first. */
  clears: [kind: string, count: number][];
}

const ROW_NAMES = ['', 'Single', 'Double', 'Triple', 'Quad'];
const LATEST_PRESSES = 8;
const PACE_POINTS = 48;
const LEAST_WINDOW = 5 * 60;

/** From what went, as a scoring plugin may give any labels or none. */
function kindOf({ rows, removed, spin, chain }: Extract<Effect, { type: 'score' }>, piece: string): string {
  if (rows.length === 0 && removed.length > 0) return chain === 0 ? 'Match' : `Chain ${chain + 1}`;
  const name = ROW_NAMES[rows.length] ?? `${rows.length} lines`;
  return spin === 'none' ? name : `${spin === 'mini' ? 'Mini ' : ''}${piece}-spin ${name.toLowerCase()}`.trim();
}

export interface Press {
  action: string;
  frame: number;
}

/** A list that grows at its head, so that each earlier length of it can be kept for nothing. */
interface Lock {
  frame: number;
  earlier: Lock | null;
}

export class Tally implements Follower {
  /** Oldest first. A key may go down and up between two frames that are shown. */
  latestPresses: readonly Press[] = [];
  private lastLock: Lock | null = null;
  private clears: ReadonlyMap<string, number> = new Map();
  private presses = 0;
  private piece = '';

  hear(effect: Effect): void {
    if (effect.type === 'lock') {
      this.lastLock = { frame: effect.frame, earlier: this.lastLock };
      this.piece = effect.id;
    } else if (effect.type === 'score') {
      this.count(kindOf(effect, this.piece));
      if (effect.boardEmpty && effect.removed.length > 0) this.count('All clear');
    }
  }

  hearInput(entry: LogEntry, { frame }: Moment): void {
    if (entry.kind !== 'key' || !entry.down) return;
    this.presses++;
    this.latestPresses = [...this.latestPresses.slice(1 - LATEST_PRESSES), { action: entry.action, frame }];
  }

  summary(frames: number): Summary {
    const locks: number[] = [];
    for (let lock = this.lastLock; lock; lock = lock.earlier) locks.push(lock.frame);
    const clears = [...this.clears].sort((a, b) => b[1] - a[1]);
    return { frames, locks: locks.reverse(), presses: this.presses, clears };
  }

  private count(kind: string): void {
    if (kind) this.clears = new Map(this.clears).set(kind, (this.clears.get(kind) ?? 0) + 1);
  }
}

/** Pieces a second at even steps from the start to the end, each a mean over the time around it. */
export function paceOf({ frames, locks }: Summary): number[] {
  const window = Math.min(frames, Math.max(LEAST_WINDOW, frames / 10));
  return Array.from({ length: PACE_POINTS }, (_, i) => {
    const middle = (frames * i) / (PACE_POINTS - 1);
    const from = Math.max(0, Math.min(middle - window / 2, frames - window));
    const count = locks.filter((frame) => (frame > from || from === 0) && frame <= from + window).length;
    return window === 0 ? 0 : (count * 60) / window;
  });
}
