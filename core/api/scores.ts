// Ranked games and leaderboards. Times are milliseconds since 1970.

import type { Handling } from '../engine/handling.ts';
import type { Saved } from '../engine/state.ts';
import type { Values } from '../errors.ts';
import type { OptionValues, Ranking } from '../stack/manifest.ts';
import type { StatStyles } from '../stack/stats.ts';
import type { Heaviness } from '../timeline/heaviness.ts';
import type { Player } from './site.ts';

export const TOP_ROWS = 9;
export const TICKETS_AT_ONCE = 5;

export interface TicketRequest {
  variant: string;
  /** 1 to `TICKETS_AT_ONCE`. Spare tickets let a game begin while the server is unreachable. */
  count?: number;
}

export interface Ticket {
  id: string;
  seed: number;
  /** The variant's hash. A game under any other is not ranked. */
  hash: string;
  expiresAt: number;
  /** Whether this run can earn coins. */
  earns: boolean;
}

export interface TicketReply {
  tickets: Ticket[];
}

export interface RunRequest {
  ticket: string;
  /** The hash of the stack that was played. */
  hash: string;
  /** As the game began. */
  handling: Partial<Handling>;
  /** What the stack's plugins had saved as the game began, by id. */
  saved?: Saved;
  /** The game was left before its end. It gets no score and spends no ticket, but what it saved is verified. */
  left?: boolean;
  /** `session.frame` at the end. */
  frames: number;
  /** `session.log.bytes`, in base64. */
  log: string;
}

export interface Score {
  id: string;
  player: Player;
  stats: Record<string, number>;
  result: { outcome: 'won' | 'lost'; reason: string };
  paused: boolean;
  at: number;
  /** It was played under an older version of these rules, and gives the same result under them. */
  carried?: boolean;
  /** The date of the daily challenge that it was a try at. */
  daily?: string;
}

export interface Reason {
  code: string;
  values: Values;
  message: string;
}

export interface Row extends Score {
  /** From 1. */
  rank: number;
  /** On an old board: why the run is not on the first of its `successors`. */
  stayed?: Reason;
}

export interface Board {
  hash: string;
  variant: string;
  ranking: Ranking;
  /** What its plugins say of the score and of the stats that rank it. Left out if they say nothing. */
  statStyles?: StatStyles;
  /** The whole stack, in order. `api/code/HASH` has each one's code. */
  plugins: { id: string; name: string; hash: string; options: OptionValues }[];
  /** false once the variant's name has come to mean other rules. */
  current: boolean;
}

export interface RunReply {
  score: Score;
  /** false for a loss where only winners rank, and for a try at a daily challenge that does not count. */
  listed: boolean;
  /** null when it is not listed, or is below 10,000th. With `rows=players` it is the player's rank. */
  rank: number | null;
  /** With `rows=players` or on a day's board: the player's row, if that is another run. */
  standing?: Score & { rank: number | null };
  /** Why a try at a daily challenge does not count: the player had finished one, or its board had closed. */
  unranked?: 'tried' | 'late';
  /** What this run earned. */
  coins: number;
  board: Board;
  top: Row[];
}

/** One of today's boards that an old board's runs are carried to, and how far that has come. */
export interface Successor {
  hash: string;
  variant: string;
  total: number;
  carried: number;
  stayed: number;
  done: boolean;
}

export interface BoardPage {
  board: Board;
  rows: Row[];
  /** Pass as `after` for the next page. */
  next: string | null;
  /** On an old board. There are several if names that meant the same rules no longer do. */
  successors?: Successor[];
  /** Why an old board has no successor. */
  stranded?: Reason;
  /** While runs are being carried to this board: how many are still to be checked. */
  arriving?: number;
}

/** The run that is raced. Its replay holds its plugins and its seed. */
export interface RaceReply {
  score: Score;
  board: Board;
}

export interface BoardList {
  /** The most lately played first. */
  boards: (Board & { playedAt: number })[];
  next: string | null;
}

export interface Bests {
  bests: { board: Board; score: Score; rank: number | null }[];
}

/** The reply, with the status 202, for a run that is stored and has yet to be verified. */
export interface WaitingReply {
  waiting: true;
  /** From 0 to 1. null until its turn comes. */
  progress: number | null;
}

export interface HeavinessReply extends Heaviness {
  /** Whether this server ranks it. */
  ranked: boolean;
  /** The most people that this server can referee in one room of it. */
  seats: number;
}
