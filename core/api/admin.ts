// What the admin's token opens.
import type { Account } from './site.ts';

export interface PlayerList {
  players: Account[];
}

export interface ReviewRequest {
  /** The version that was read. Without it, the newest. */
  hash?: string;
}
