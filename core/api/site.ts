// The server's settings and its players. docs/api.md lists the routes.
import type { Values } from '../errors.ts';

/** The body of every reply with a status of 400 or more. `error` is written for the player. */
export interface Failure {
  error: string;
  code: string;
  values: Values;
}

export type Publishing = 'open' | 'reviewed' | 'closed';

export interface SiteInfo {
  version: string;
  name: string;
  welcome: string | null;
  /** The host's choice of variants, without those that cannot be played now. */
  featured: string[];
  publishing: Publishing;
  shop: boolean;
  quickPlay: boolean;
  ratings: boolean;
  daily: boolean;
  profiles: boolean;
  chat: boolean;
  races: boolean;
  /** Whether the host has set an admin token. */
  admin: boolean;
}

export interface Player {
  id: string;
  /** null for a guest, who has played but given no name, and for the deleted author of a mod or a piece. */
  name: string | null;
}

export interface Account extends Player {
  coins: number;
  banned: boolean;
  /** They deleted their identity under a ban, which goes on. */
  deleted?: true;
}

export interface MeReply {
  /** null in a browser that the server has never seen. */
  player: Account | null;
}

export interface NameReply {
  player: Account;
  /** Given once, with the first name. */
  recoveryCode: string | null;
}

export interface RecoveryCodeReply {
  recoveryCode: string;
}

export interface Done {
  ok: true;
}
