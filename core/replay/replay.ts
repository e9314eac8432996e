import type { Handling } from '../engine/handling.ts';
import type { Result } from '../engine/state.ts';
import { REPLAY_BUDGET } from '../sandbox/fuel.ts';
import type { OptionValues } from '../stack/manifest.ts';
import type { PluginSource } from '../stack/source.ts';
import type { Session } from '../timeline/session.ts';

/** All that is needed to run a game again, and what that should give. */
export interface Replay {
  variant: string;
  hash: string;
  rulesVersion: number;
  /** The whole stack, in order. */
  plugins: { source: PluginSource; options: OptionValues }[];
  seed: number;
  handling: Handling;
  frames: number;
  claim: Outcome;
  log: Uint8Array;
}

export interface Outcome {
  stats: Record<string, number>;
  /** null for a game that was stopped before its end. */
  result: Result | null;
  picture: string[];
}

export function outcomeOf(session: Session): Outcome {
  return { stats: session.game.stats, result: session.result, picture: session.state.board.picture() };
}

/** Times the usual fuel. A game that ran out of it ends at the same frame only under the budget that it had. */
export function budgetFor({ result }: Outcome): number {
  return result?.fault?.kind === 'time' ? 1 : REPLAY_BUDGET;
}

/** The game so far. */
export function replayOf(session: Session, log: Uint8Array = session.log.bytes): Replay {
  const { variant, hash, rulesVersion, entries } = session.stack;
  return {
    variant,
    hash,
    rulesVersion,
    plugins: entries.map(({ plugin, options }) => ({ source: plugin.source, options })),
    seed: session.seed,
    handling: session.handling,
    frames: session.frame,
    claim: outcomeOf(session),
    log: new Uint8Array(log),
  };
}
