// Players' public pages. Times are milliseconds since 1970.

/** A headline counts no further. */
export const MOST_COUNTED = 1000;

export interface Headline {
  id: string;
  name: string;
  /** When they first played here. */
  since: number;
  /** Verified games, up to `MOST_COUNTED`. */
  games: number;
  /** Approved, and not hidden. */
  mods: number;
}
