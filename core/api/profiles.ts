// Players' public pages, and their settings. docs/profiles.md lists the routes. Times are milliseconds since 1970.
import type { Rating } from './ratings.ts';
import type { Bests, Board, Score } from './scores.ts';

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

/** Here and in a `GameList`, each plugin's `options` are left empty. */
export interface Profile extends Bests {
  player: Headline;
  ratings: Rating[];
  /** Those that the lobby offers. */
  mods: { id: string; name: string; description: string }[];
}

export interface GameList {
  /** The newest first. */
  games: { board: Board; score: Score }[];
  next: string | null;
}

export interface PlayedMatch {
  id: string;
  at: number;
  variant: string;
  /** Only its own players are shown it. */
  private: boolean;
  /** null if it was cut short. */
  outcome: 'won' | 'lost' | null;
  seats: number;
  /** The first three. `id` is set for one who has a profile under that name. */
  others: { id: string | null; name: string }[];
}

export interface MatchList {
  /** The newest first. */
  matches: PlayedMatch[];
  next: string | null;
}

/** One player's ranked runs on one board. `value` is the first stat of its ranking. */
export interface History {
  /** The latest 500, oldest first. */
  runs: { id: string; at: number; value: number }[];
  /** The best of any that came before those. */
  before: number | null;
}

export interface StoredSettings {
  /** Whose they are. */
  player: string;
  /** Goes up with each write. 0 before the first. */
  revision: number;
  /** In the form of an exported settings file. */
  settings: object | null;
}
