// What every kind of game in the worker has in common.

import type { Effect } from '../../../core/engine/effects.ts';
import type { Handling } from '../../../core/engine/handling.ts';
import type { Saved } from '../../../core/engine/state.ts';
import type { PieceView, View } from '../../../core/engine/view.ts';
import type { Play, RoundStart, Sync } from '../../../core/match/protocol.ts';
import type { Tally } from '../../../core/replay/summary.ts';
import type { Heaviness } from '../../../core/timeline/heaviness.ts';
import type { LogEntry } from '../../../core/timeline/log.ts';
import type { Seating } from '../../../core/timeline/session.ts';
import type { Timeline } from '../../../core/timeline/timeline.ts';
import type { Notes } from './journal.ts';

/** Inputs, and the frame to run them to. */
export interface Past {
  log: Uint8Array;
  frame: number;
}

type Mode =
  /** It starts from the end of `from`. */
  | { kind: 'practice'; from?: Past }
  /** A plain game that is over, to be shown again. */
  | { kind: 'result'; from: Past }
  /** A casual bot plays it. */
  | { kind: 'casual' }
  | { kind: 'playtest'; tracing: boolean }
  | { kind: 'room'; round: RoundStart; first: Sync };

export interface GameSetup {
  seed: number;
  handling?: Partial<Handling>;
  saved?: Saved;
  /** For going on from a board of a match. */
  inRoom?: boolean;
  seating?: Seating;
  bot?: boolean;
  /** Left out, it is a plain game, which only goes forward. */
  mode?: Mode;
}

export interface Update {
  view: View;
  /** Since the last update. */
  effects: Effect[];
  /** The set that is dealt, when the game has just been opened or has new code. */
  pieces?: PieceView[];
  /** When a plugin has saved: all that is now saved, and the game that led to it. */
  progress?: Past & { saved: Saved };
  /** The set, when a plugin has changed it. */
  newPieces?: PieceView[];
  /** In a room: what to send to the server. */
  plays?: Play[];
  /** In a playtest: those that are new. */
  notes?: Notes;
  /** In a playtest: of the game so far. */
  heaviness?: Heaviness;
  /** In a playtest: how many have been played, which is more than the view's once it has gone back. */
  frames?: number;
}

export interface Game {
  readonly timeline: Timeline;
  readonly tally: Tally;
  apply(entry: LogEntry): void;
  advance(frame: number): void;
  update(): Update;
}
