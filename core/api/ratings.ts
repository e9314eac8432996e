// Ratings and ladders. docs/quick-play.md lists the routes.

/** A rating with fewer matches behind it is provisional. */
export const SETTLED_MATCHES = 10;

/** A player's, in one queue of quick play. */
export interface Rating {
  /** The queue's variant. */
  queue: string;
  rating: number;
  /** It rests on too few matches to be trusted. */
  provisional: boolean;
  matches: number;
  wins: number;
  /** On the ladder, from 1. null for a player who is banned. */
  rank: number | null;
}

export interface LadderRow extends Rating {
  player: { id: string; name: string };
}

/** `GET api/ladder`. */
export interface Ladder {
  queue: string;
  total: number;
  rows: LadderRow[];
  /** The `after` of the next page. */
  next: string | null;
  /** The visitor's row, whatever page it is on. */
  you: LadderRow | null;
}
