// What the admin's token opens.
import type { Account } from './site.ts';

export interface PlayerList {
  players: Account[];
}

export interface ReviewRequest {
  /** The version that was read. Without it, the newest. */
  hash?: string;
  /** In approving: never put it in place of a later version, even if it was approved before. */
  keepLater?: boolean;
}

export const COST_DAYS = 7;

/** Verifying runs, refereeing rooms, checking uploads and measuring stacks, and carrying old leaderboards over. */
export type Work = 'runs' | 'rooms' | 'checks' | 'carrying';

export interface PluginCost {
  id: string;
  /** false for the host's own. */
  published: boolean;
  hidden: boolean;
  /** Of a thread's time, in the last `COST_DAYS` days. */
  seconds: Record<Work, number>;
}

export interface CostList {
  /** The dearest 200 plugins, the dearest first. */
  costs: PluginCost[];
}

export function totalOf({ seconds }: PluginCost): number {
  return Object.values(seconds).reduce((sum, each) => sum + each);
}
