// Stored matches. docs/rooms.md lists the routes.
import type { MatchResult, PinnedStack } from '../match/protocol.ts';
import type { RoundRecord } from '../match/referee.ts';

export interface MatchSummary extends MatchResult {
  id: string;
  /** When it ended, in milliseconds since 1970. */
  at: number;
}

export interface MatchDetail {
  rulesVersion: number;
  /** The room's, whose options the match hooks had. Left out if there are no such hooks. */
  stack?: PinnedStack;
  /** By seat. */
  stacks: PinnedStack[];
  rounds: RoundRecord[];
}

export interface StoredMatch extends MatchDetail {
  summary: MatchSummary;
}
