import type { Effect } from '../../../core/engine/effects.ts';
import type { LogEntry } from '../../../core/timeline/log.ts';
import type { Follower, Moment } from '../../../core/timeline/timeline.ts';

/**
 * Knows where an undo leads. A move is a piece, from its spawn to its lock, an answer to a menu, or an edit: a
 * run of positions with no other entry between them.
 */
export class LastMove implements Follower {
  /** The moment before it, if there has been one. */
  before: Moment | undefined;
  /** The moment after the latest edit. */
  edited: Moment | undefined;
  /** When the piece in play became the player's, and when the one before it did. */
  private turn: Moment = { frame: 0, at: 0 };
  private earlierTurn: Moment | undefined;
  private lastEntryEnd = 0;
  private betweenPieces = false;
  private editing = false;

  hear({ type }: Effect, now: Moment): void {
    if (type !== 'lock' && type !== 'spawn') return;
    // A piece that locks as it spawns was never the player's.
    if (type === 'lock') this.before = this.beginsTurn(now) ? this.earlierTurn : this.turn;
    // A spawn that follows no lock is a hold.
    else if (this.betweenPieces) this.beginTurn(now);
    this.betweenPieces = type === 'lock';
  }

  hearInput({ kind }: LogEntry, now: Moment): void {
    if (kind === 'choose' || (kind === 'arrange' && !this.editing))
      this.before = { frame: now.frame, at: this.lastEntryEnd };
    this.editing = kind === 'arrange';
    if (this.editing) this.edited = now;
    if (this.editing || kind === 'choose') this.beginTurn(now);
    this.lastEntryEnd = now.at;
  }

  private beginsTurn({ frame, at }: Moment): boolean {
    return frame === this.turn.frame && at === this.turn.at;
  }

  private beginTurn(now: Moment): void {
    if (this.beginsTurn(now)) return;
    this.earlierTurn = this.turn;
    this.turn = now;
  }
}
