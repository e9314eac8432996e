// What a room and its members say to each other. docs/rooms.md tells it in order.

import type { FieldValue } from '../engine/display.ts';
import type { Handling } from '../engine/handling.ts';
import { type Result, SUBFRAMES } from '../engine/state.ts';
import type { ErrorData } from '../errors.ts';
import type { OptionValues } from '../stack/manifest.ts';
import type { StatStyles } from '../stack/stats.ts';
import type { LogEntry } from '../timeline/log.ts';
import type { ChatMessage, ChatRequest } from './chat.ts';
import type { RoomChange } from './room-change.ts';
import type { SketchChange } from './sketch.ts';

export const PROTOCOL_VERSION = 1;

export const ROOM_LIMITS = {
  players: 99,
  /** A new room's. With more players than this, what each member is sent is rationed. */
  usualSeats: 16,
  /** Players, bots and spectators together. */
  members: 163,
  firstTo: 15,
  variantLength: 16_000,
  handicapLength: 2000,
  messageBytes: 64 * 1024,
  inputsAtOnce: 256,
  /** A bot's, in pieces a second. */
  slowestPace: 0.2,
  fastestPace: 20,
  /** How long a seat waits for a player whose connection has dropped. */
  returnMs: 30_000,
  bans: 100,
  /** Rooms that one player keeps. */
  kept: 5,
} as const;

/** The time in a round, in sixteenths of a frame, `ms` after its start. */
export function timeAfter(ms: number): number {
  return Math.floor((ms * 60 * SUBFRAMES) / 1000);
}

export type MemberRole = 'player' | 'spectator';

/** Option values by plugin id, laid over the room's for one player. */
export type Handicap = Record<string, OptionValues>;

/** A stack by its hashes, so that editing a plugin cannot change it. */
export interface PinnedStack {
  variant: string;
  hash: string;
  /** Left out, it is 1. */
  rulesVersion?: number;
  plugins: { id: string; hash: string; options: OptionValues }[];
}

export interface RoomSettings {
  variant: string;
  /** Rounds that win a match. */
  firstTo: number;
  /** How many may play. */
  seats: number;
  public: boolean;
}

export interface MemberState {
  id: number;
  name: string;
  role: MemberRole;
  ready: boolean;
  connected: boolean;
  /** A bot's, in pieces a second. null for a person. */
  pace: number | null;
  /** A bot's, from 1. Left out for one that was given only a pace. */
  level?: number;
  handicap: Handicap;
  /** In a game with teams, the one that this player's board would be on. */
  team?: { number: number; name: string };
  /** Why this player's board would not open. */
  problem?: string;
  /** They have taken a name on this server, so they can keep a room. */
  named?: true;
  /** They keep this room. */
  owner?: true;
}

export interface SeatState {
  member: number;
  name: string;
  bot: boolean;
  wins: number;
}

export interface RatingChange {
  before: number;
  after: number;
  provisional: boolean;
}

export interface MatchResult {
  /** Of the stored match. null while it is not stored. */
  id: string | null;
  variant: string;
  hash: string;
  /** The first of `winners`. null when there is a `problem`, or everyone has lost. */
  winner: number | null;
  winners: number[];
  /** Why the match was cut short. */
  problem: string | null;
  rounds: number;
  /** By seat, with the last round's stats. `result` is null for a board that was cut short. */
  players: (SeatState & { stats: Record<string, number>; result: Result | null })[];
  /** What the plugins say of the stats that a table of the result shows. Left out if they say nothing. */
  statStyles?: StatStyles;
  /** By seat, once a rated match is stored. */
  ratings?: RatingChange[];
}

export interface RoomState {
  id: string;
  settings: RoomSettings;
  stack: PinnedStack;
  /** Goes up with each change of the game, the rounds to win or a handicap. */
  revision: number;
  host: number;
  members: MemberState[];
  bans: { id: number; name: string }[];
  /** `owner` is a name. `problem` says why the room has another game than its owner chose. */
  kept: { owner: string; problem: string | null } | null;
  /** Set in a room that quick play has opened. It has one match, and `host` is 0. */
  pairing?: { rated: boolean };
  /** `roundWinners` is set in the pause after a round. */
  match: { seats: SeatState[]; roundWinners: number[] | null } | null;
  /** Of the last match, until the next begins. */
  result: MatchResult | null;
}

/** One entry of `GET /api/rooms`. */
export interface RoomListing extends RoomSettings {
  id: string;
  /** The host's name. null until someone joins. */
  host: string | null;
  players: number;
  spectators: number;
  playing: boolean;
}

/** A key, a change of handling or the answer to a menu, at a time in sixteenths of a frame. */
export type PackedInput =
  | [time: number, action: string, down: 0 | 1]
  | [time: number, action: string, down: 1, early: number]
  | [time: number, handling: Handling]
  | [time: number, menu: string, choice: string];

/** The inputs since the last of these, and a promise that none will follow for a frame before `frame`. */
export interface Play {
  type: 'play';
  round: number;
  frame: number;
  inputs: PackedInput[];
  /** How many messages the board has received, and what it then looks like. */
  check?: [heard: number, digest: number];
}

/** Asks for one board of the round at full rate, or for none. */
export interface Follow {
  type: 'follow';
  seat: number | null;
}

export type BotChoice = { level: number } | { pace: number };

export type Command =
  /** With the `revision` that was agreed to, it is refused if the rules have changed since. */
  | { type: 'ready'; ready: boolean; revision?: number }
  | { type: 'giveUp' }
  | { type: 'role'; role: MemberRole; member?: number }
  | { type: 'name'; name: string }
  | { type: 'leave' }
  // The rest are the host's.
  | { type: 'settings'; settings: Partial<RoomSettings> }
  | { type: 'handicap'; member: number; handicap: Handicap }
  | ({ type: 'addBot'; fill?: boolean } & BotChoice)
  | { type: 'removeBots' }
  | { type: 'remove'; member: number }
  | { type: 'ban'; member: number }
  | { type: 'unban'; ban: number }
  | { type: 'host'; member: number }
  | { type: 'keep'; keep: boolean }
  | { type: 'start' }
  | { type: 'stop' };

/** `token` is a secret of the client's own making. Giving it again takes the same place again. */
export interface Hello {
  type: 'hello';
  version: number;
  token: string;
  /** A secret like `token`, but the same in all tabs of one browser. A ban holds against it. */
  browser?: string;
  name?: string;
  /** Used if there is no `name`, and the player has taken none on this server. */
  guestName?: string;
  role?: MemberRole;
  /** The client reads `roomChange`. */
  changes?: boolean;
  /** The client reads `chat`, and may send `say` and `report`. */
  chat?: boolean;
}

export type ClientMessage = Hello | { type: 'ping'; sent: number } | Play | Follow | Command | ChatRequest;

export interface RoundStart {
  type: 'round';
  /** Never the same twice in a room. */
  round: number;
  /** Within the match, from 1. */
  number: number;
  seed: number;
  /** On the server's clock. */
  startsAt: number;
  /** null for someone who only watches. */
  you: { seat: number; seats: number; stack: PinnedStack } | null;
}

export type Mail = Extract<LogEntry, { kind: 'message' }>;

/** Something that a match's plugins show. */
export type Field = [label: string, value: FieldValue];

/** A player's board as the server has it. */
export interface Sync {
  type: 'sync';
  /** In base64. */
  log: string;
  frame: number;
  /** How many of this connection's inputs, and how many messages, the log holds. */
  taken: number;
  heard: number;
  /** Stamped for frames after `frame`. */
  mail: Mail[];
  /** Set once the round is over or the match has knocked it out, and the board goes no further: how it went for this seat. */
  final: Result | null;
}

/** `fields` are all that the match's plugins show beside this board. Left out, they are as before. */
export type BoardMessage = (Sync | { type: 'mail'; mail: Mail[] }) & { fields?: Field[] };

export type ServerMessage =
  | { type: 'welcome'; you: number; now: number }
  | { type: 'pong'; sent: number; now: number }
  | { type: 'room'; room: RoomState }
  | ({ type: 'roomChange' } & RoomChange)
  | RoundStart
  | BoardMessage
  /** By seat; 0 where nothing changed. Changes count from the last message that was `whole`. */
  | { type: 'boards'; boards: (SketchChange | 0)[]; whole?: true; fields?: Field[] }
  /** The board that this connection follows. It has its own run of changes. */
  | { type: 'followed'; seat: number; board: SketchChange | 0; whole?: true }
  | ChatMessage
  /** A command was not carried out. The connection stays. */
  | ({ type: 'refused' } & ErrorData)
  /** The last message. With `retry`, the member's place waits for another connection. */
  | ({ type: 'closed'; retry: boolean } & ErrorData);
