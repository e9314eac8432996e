// The daily challenge. A date is in UTC, and written as "2026-01-31".
import type { Board, Reason, Row, Score, Ticket } from './scores.ts';

export interface Challenge {
  date: string;
  variant: string;
  /** Its `plugins` are what is played all day, even if the variant's name comes to mean others. */
  board: Board;
}

export interface DailyPage extends Challenge {
  seed: number;
  rulesVersion: number;
  endsAt: number;
  /** Until it ends, by the server's clock. 0 for a day that is over. */
  leftMs: number;
  rows: Row[];
  /** Pass as `after` for the next page. */
  next: string | null;
  /** The visitor's first finished try. `rank` is null if it is not listed, or is below 10,000th. */
  mine: { score: Score; listed: boolean; rank: number | null } | null;
  /** Why it cannot be played for now. */
  stopped?: Reason;
}

export interface DailyList {
  /** The latest first. */
  days: (Challenge & { winner: Score | null })[];
  next: string | null;
}

export interface TryRequest {
  /** Left out, it is today. */
  date?: string;
}

/** A try without a ticket is played unranked, on the same seed. */
export type TryReply = { date: string } & ({ ticket: Ticket } | { ticket: null; unranked: 'tried' | 'late' });
