import type { Cause, PluginFault } from '../errors.ts';
import type { Events, Fall, Json, Point, Spin, Turn } from '../plugin-api.ts';
import type { Grid } from './board.ts';
import type { Dealt, Placed } from './pieces.ts';
import type { Removal } from './removal.ts';

export const HOOK_NAMES = [
  'setup',
  'ready',
  'deal',
  'spawn',
  'input',
  'move',
  'rotate',
  'lock',
  'clear',
  'score',
  'settled',
  'tick',
  'topOut',
  'receive',
  'moved',
  'choose',
  'resized',
  'newSet',
  'hint',
] as const satisfies readonly (keyof Events)[];

export const SPINS = ['none', 'mini', 'full'] as const;
export const LAST_MOVES = ['spawn', 'move', 'fall', 'rotate'] as const;
export const MOVE_KINDS = ['move', 'rotate', 'fall', 'softDrop', 'hardDrop'] as const;

export type LastMove = Events['lock']['lastMove'];
export type MoveKind = Events['moved']['kind'];
export type TopOutReason = Events['topOut']['reason'];

/** What the engine remembers of a lock while its chain runs. */
export interface Locked {
  piece: Placed;
  spin: Spin;
  softDrop: number;
  hardDrop: number;
  /** It lay wholly above the visible rows of the board that it locked in, which a hook may since have resized. */
  isAbove: boolean;
}

/**
 * All of a game's plugins, as the engine sees them. Each event takes the engine's proposal and returns
 * the amended one, already checked. Any call may throw a `PluginFault`.
 */
export interface Plugins {
  readonly grid: Grid;
  /** The values of the stats, in the order of `State.statNames`. NaN marks one that is absent. */
  readonly counters: Float64Array;
  /** Evaluates the plugins, merges their data into the state, and runs `setup`. */
  setup(): void;
  ready(): void;
  deal(proposed: Dealt | null): Dealt | null;
  spawn(proposed: Placed, from: 'queue' | 'hold'): Placed;
  /** Returns the action to take, or null if cancelled. */
  input(action: string, down: boolean, repeat?: boolean): string | null;
  move(from: Placed, proposed: Placed): Placed | null;
  /** `kicks` holds x, y, x, y and lasts until the next event. */
  rotate(from: Placed, turn: Turn, proposed: Placed): { piece: Placed; kicks: readonly number[] };
  /** False if no plugin hears `moved`. */
  readonly followsMoves: boolean;
  /** Returns whether the lock delay starts again. */
  moved(kind: MoveKind, from: Placed, piece: Placed, kick: Point, resetLock: boolean): boolean;
  lock(piece: Placed, lastMove: LastMove, stuck: boolean): Spin;
  /** `cells` holds indexes on the board. */
  clear(chain: number, rows: readonly number[]): { rows: readonly number[]; cells: readonly number[]; fall: Fall };
  score(locked: Locked | null, chain: number, removal: Removal): { points: number; labels: readonly string[] };
  settled(rows: number): void;
  /** The frame, as plugins count it, in which `timers` or `tick` next calls one. It may have passed. */
  nextCall(): number;
  /** These two return false if no plugin ran. */
  timers(): boolean;
  tick(): boolean;
  /** Returns true if cancelled. */
  topOut(reason: TopOutReason): boolean;
  receive(plugin: string, sender: number, message: Json): void;
  /** `plugin` is the place in the stack of the one that asked. */
  choose(plugin: number, menu: string, choice: string): void;
  resized(): void;
  /** Only the bot asks. undefined if no plugin has that hook. */
  hint(underway: boolean): number | undefined;
  /** A fault for the plugin that last ran `hook`, or else for the last to run at all. */
  blame(cause: Cause, hook?: keyof Events): PluginFault;
}
