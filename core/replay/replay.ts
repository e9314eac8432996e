import type { Handling } from '../engine/handling.ts';
import { RULES_VERSION } from '../engine/rules.ts';
import type { Result } from '../engine/state.ts';
import type { Session } from '../session.ts';
import type { OptionValues } from '../stack/manifest.ts';
import type { PluginSource } from '../stack/source.ts';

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

/** The game so far. */
export function replayOf(session: Session): Replay {
  const { variant, hash, entries } = session.stack;
  return {
    variant,
    hash,
    rulesVersion: RULES_VERSION,
    plugins: entries.map(({ plugin, options }) => ({ source: plugin.source, options })),
    seed: session.seed,
    handling: session.handling,
    frames: session.frame,
    claim: outcomeOf(session),
    log: session.log.bytes.slice(),
  };
}
