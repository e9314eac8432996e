// The tables, as the migrations leave them. Flags are 0 or 1, and times are milliseconds since 1970.

import type { Kysely } from 'kysely';
import type { Work } from '../../core/api/admin.ts';
import type { Pin, VersionState } from '../../core/api/mods.ts';
import type { Period } from './periods.ts';

export interface Tables {
  players: {
    id: string;
    name: string | null;
    /** The name with case and look-alike forms folded. */
    name_key: string | null;
    coins: number;
    /** Real time up to here has already been paid for in coins. */
    paid_until: number;
    banned: number;
    /** The row stays, with no name, as the owner of mods and pieces that others use. */
    deleted: number;
    created_at: number;
  };
  /** `data` is JSON. */
  settings: { player: string; revision: number; data: string };
  /** A deletion that is not finished. `name` is still to be taken out of matches. */
  erasures: { player: string; name: string | null };
  /** A player's name as `match_players` began. Their earlier matches are known only by it. */
  early_names: { player: string; name: string };
  secrets: { hash: string; player: string; kind: 'cookie' | 'recovery' };
  /** Every version that was ever offered or published. `listing` and `code` are JSON. Only the source and manifest in `code` are read. */
  plugins: { hash: string; listing: string; code: string; released: number };
  /** A picture or a sound. `type` is its media type, and `size` is in bytes. */
  assets: { hash: string; type: string; size: number };
  /** Its bytes in base64, `PART_BYTES` of them in a row. `number` counts from 0. */
  asset_parts: { asset: string; number: number; data: string };
  plugin_assets: { plugin: string; asset: string };
  /** `detail` is a `StoredBoard` as JSON. */
  boards: { hash: string; detail: string; played_at: number | null };
  /** A ticket is deleted as its score, which takes its id, is written. */
  tickets: { id: string; player: string; board: string; seed: number; earns: number; issued_at: number };
  scores: {
    id: string;
    board: string;
    player: string;
    state: 'listed' | 'unranked' | 'banned' | 'removed';
    sort_key: string;
    /** JSON: stats, result and whether it was paused. */
    summary: string;
    coins: number;
    created_at: number;
  };
  /** A player's one row on a board: their best of a period, or their first try at a day's challenge. */
  standings: {
    player: string;
    board: string;
    period: Period;
    score: string;
    state: Tables['scores']['state'];
    sort_key: string;
  };
  dailies: { date: string; board: string; seed: number };
  /** Apart from `scores`, so that reading a leaderboard touches no log. `detail` is a `StoredRun` as JSON. */
  runs: { id: string; digest: string; detail: string };
  /** The score `id` is a copy of the score `run`, which is never itself a copy. Its row in `runs` is a `CopiedRun`. */
  copies: { id: string; run: string };
  /** A run that does not stand on the board `target`. `reason` is a `Reason` as JSON. */
  stays: { id: string; target: string; final: number; reason: string };
  /** The latest pass over the board `source`, to carry its runs to `target`. */
  carries: {
    source: string;
    target: string;
    /** How many scores the board had, in any state, as the pass began. */
    seen: number;
    /** The `sort_key` that it has reached, or null once it is over. */
    place: string | null;
    /** These three count listed scores. */
    total: number;
    carried: number;
    stayed: number;
    /** The process that is at work on it. */
    holder: string;
    held_until: number;
  };
  /** A run that took long to verify, under its ticket's id. It goes when the ticket does. */
  waiting_runs: {
    id: string;
    /** 'hidden' waits for a mod to be shown again. */
    state: 'waiting' | 'hidden' | 'refused';
    /** A digest of the sender's, while it waits. */
    address: string;
    digest: string;
    received_at: number;
    /** `ErrorData` as JSON. */
    refusal: string | null;
    /** A `RunRequest` as JSON, until it is refused. */
    detail: string;
  };
  /** What a plugin last saved for a player, as their browser told it. `data` is JSON, and "null" after a reset. */
  progress: { player: string; plugin: string; data: string; ranked: number; saved_at: number };
  /** One of the player's verified runs saved the data that has this digest, which covers the plugin's id. */
  earned: { player: string; digest: string };
  /** The threads' time. `day` counts from 1970. */
  costs: { day: number; plugin: string; work: Work; ms: number };
  mods: { id: string; author: string; live: string | null; hidden: number };
  mod_versions: { mod: string; number: number; hash: string; state: VersionState; created_at: number };
  /** The mod's version `version` is pinned to the version `hash` of `plugin`. */
  mod_pins: { version: string; plugin: string; hash: string; kind: Pin['kind'] };
  pieces: {
    id: string;
    designer: string | null;
    /** A `Design` as JSON. */
    design: string;
    price: number;
    for_sale: number;
    sort_key: string;
  };
  /** A reported line of chat, under the line's id. `name` is the author's in the room, and `times` counts its reporters. */
  reports: {
    id: string;
    author: string;
    name: string;
    text: string;
    times: number;
    sort_key: string;
    created_at: number;
  };
  holdings: { player: string; piece: string; in_set: number; created_at: number };
  /** `summary` is a `MatchSummary` and `detail` a `MatchDetail`, as JSON. */
  matches: { id: string; listed: number; created_at: number; summary: string; detail: string };
  /** The seats of a match that had an identity. `created_at` is the match's. */
  match_players: { match: string; seat: number; player: string; created_at: number };
  /** `queue` is a variant of quick play. A banned player's are not `listed`. */
  ratings: {
    player: string;
    queue: string;
    mu: number;
    sigma: number;
    matches: number;
    wins: number;
    listed: number;
    sort_key: string;
  };
  /** A player's latest search for an opponent. `room` is set once it has found one. */
  searches: {
    player: string;
    id: string;
    queue: string;
    mu: number;
    room: string | null;
    created_at: number;
    seen_at: number;
  };
  /** Those that players keep. `home` is the process that last held one, and `detail` a `RoomDetail` as JSON. */
  rooms: { id: string; owner: string; home: string; detail: string; created_at: number };
}

export type Db = Kysely<Tables>;
