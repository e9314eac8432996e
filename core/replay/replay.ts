import type { AssetFiles } from '../assets.ts';
import type { Handling } from '../engine/handling.ts';
import type { Result, Saved } from '../engine/state.ts';
import { REPLAY_BUDGET } from '../sandbox/fuel.ts';
import type { OptionValues } from '../stack/manifest.ts';
import type { PluginSource } from '../stack/source.ts';
import { savedFor } from '../timeline/saved.ts';
import type { Seating, Session } from '../timeline/session.ts';
import type { TimelineSettings } from '../timeline/timeline.ts';

/** All that is needed to run a game again, and what that should give. */
export interface Replay {
  variant: string;
  hash: string;
  rulesVersion: number;
  /** The whole stack, in order. */
  plugins: { source: PluginSource; options: OptionValues }[];
  seed: number;
  handling: Handling;
  /** What its plugins had saved as it began. Left out if they had not. */
  saved?: Saved;
  /** It is a board of a match. */
  inRoom?: true;
  seating?: Seating;
  frames: number;
  claim: Outcome;
  log: Uint8Array;
  /** The plugins' pictures and sounds. The game is the same without them. */
  assets?: AssetFiles;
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

/**
 * How a stored game is run again. Exactly where fuel or memory runs out depends on the sandbox's build, so it gets more
 * of both, and one that ran out is stopped where it says that it did.
 */
export function storedGame({
  frames,
  claim: { result },
}: Pick<Replay, 'frames' | 'claim'>): Pick<TimelineSettings, 'budget' | 'stop' | 'endsAt'> {
  const ranOut = result?.fault?.kind === 'time' || result?.fault?.kind === 'memory';
  return {
    budget: REPLAY_BUDGET,
    stop: ranOut ? { frame: frames, result } : undefined,
    endsAt: result ? frames : undefined,
  };
}

/** The game so far. */
export function replayOf(session: Session, log: Uint8Array = session.log.bytes): Replay {
  const { variant, hash, rulesVersion, entries } = session.stack;
  const saved = savedFor(session.stack, session.saved);
  return {
    variant,
    hash,
    rulesVersion,
    plugins: entries.map(({ plugin, options }) => ({ source: plugin.source, options })),
    seed: session.seed,
    handling: session.handling,
    ...(Object.keys(saved).length > 0 && { saved }),
    ...(session.state.inRoom && { inRoom: true }),
    ...(session.seating && { seating: session.seating }),
    frames: session.frame,
    claim: outcomeOf(session),
    log: new Uint8Array(log),
  };
}
