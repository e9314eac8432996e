import type { Fault } from '../errors.ts';
import type { ActionSettings, Json, Rules } from '../plugin-api.ts';
import { streamSeed } from '../random.ts';
import { Board } from './board.ts';
import { Display } from './display.ts';
import type { Listener } from './effects.ts';
import type { Handling } from './handling.ts';
import type { Menu } from './menus.ts';
import { type Dealt, Kinds, type Placed } from './pieces.ts';
import type { LastMove, Locked, Plugins, TopOutReason } from './plugins.ts';
import { DEFAULT_RULES } from './rules.ts';

/** Inputs are timed in sixteenths of a frame. */
export const SUBFRAMES = 16;

export const BUILT_IN_ACTIONS = [
  'left',
  'right',
  'softDrop',
  'hardDrop',
  'rotateCw',
  'rotateCcw',
  'rotate180',
  'hold',
] as const;

export const ENGINE_STATS = ['score', 'lines', 'pieces', 'frames'] as const;
export const [SCORE, LINES, PIECES, FRAMES] = [0, 1, 2, 3];

export interface Result {
  outcome: 'won' | 'lost';
  reason: string;
  /** Present when `reason` is 'fault'. */
  fault?: Fault;
}

/** What has happened to the piece in play since it spawned. */
export class Journey {
  lastMove: LastMove = { kind: 'spawn' };
  softDrop = 0;
  hardDrop = 0;
  /** Towards the next row, in the units of falling.ts. */
  progress = 0;
  lowestRow = Infinity;
  /** Frames of the lock delay used, and restarts of it. */
  rested = 0;
  restarts = 0;
  /** Frames since it first touched down at its lowest row, or -1. */
  sinceLanding = -1;
  /** Frames since a strict soft drop began, or -1. */
  dropFrames = -1;
  /** It spawned overlapping the stack, as `blockOut` may allow, and has not come free yet. */
  overlaps = false;
}

export interface Chain {
  /** null after `runClears`. */
  locked: Locked | null;
  step: number;
  rows: number;
  wait: number;
  over: boolean;
}

export interface HeldAction {
  /** What the plugins made of the press; null if they cancelled it. */
  action: string | null;
  since: number;
  /** Pressed while no piece was in play, and not yet used by a spawn. */
  waiting: boolean;
  /** When `input` fires again. Infinity for an action that does not ask for repeats. */
  repeatAt: number;
}

/** What is left of a frame, in order. A menu may open between any two parts. */
export enum FramePart {
  none,
  timers,
  tick,
  fall,
}

/** By plugin id. */
export type Saved = Readonly<Record<string, Json>>;

/** A top-out to be tested again. `piece` is the one that locked out. */
export interface TopOut {
  reason: TopOutReason;
  piece: Placed | null;
}

/**
 * Everything in a game but the plugins' own variables. The other modules here are functions over it.
 * A field that is changed in place, or that holds a piece, needs a line in saved.ts.
 */
export class State {
  readonly board: Board;
  readonly kinds = new Kinds();
  readonly display = new Display();
  counters: Float64Array;
  statNames: readonly string[] = ENGINE_STATS;
  /** The engine's own random stream: where it starts, and how many numbers it has given. */
  readonly randomStart: number;
  randomDrawn = 0;

  rules: Readonly<Rules> = DEFAULT_RULES;
  /** Each plugin's own settings, in stack order. */
  layers: Partial<Rules>[] = [];
  /** What `resize` has set, over every layer. */
  size: Partial<Pick<Rules, 'width' | 'height'>> = {};
  actionSettings: Readonly<Record<string, ActionSettings>> = {};
  /** Whether any action asks for repeats. */
  repeats = false;
  actions: readonly string[] = BUILT_IN_ACTIONS;

  frame = 0;
  /** The frames of a room's clock that passed while a menu was open. Plugins do not count them. */
  waited = 0;
  framePart = FramePart.none;
  /** In sixteenths of a frame. */
  now = 0;
  result: Result | null = null;
  /** The first is open, and has been for `menuAge` frames of a room's clock. */
  menus: readonly Menu[] = [];
  menuAge = 0;
  /** What the next game would be given. */
  saved: Saved = {};
  inRoom = false;

  piece: Placed | null = null;
  journey = new Journey();
  queue: Dealt[] = [];
  held: Dealt | null = null;
  holdUsed = false;
  /** Rises when the queue or the held piece changes. */
  queueVersion = 0;
  chain: Chain | null = null;
  spawnWait = 0;
  /** High, to stay clear of the groups that plugins number for themselves. */
  nextGroup = 1_000_000;

  /** By the action that was really pressed, oldest first. */
  keys = new Map<string, HeldAction>();
  direction: -1 | 0 | 1 = 0;
  nextShift = 0;
  /** For `autoShift: 'counter'`. */
  shiftCount = 0;
  softDropping = false;
  /** Until soft drop is pressed, `startDelay` may hold the first piece up. */
  mayHang = true;
  dropGuardUntil = 0;

  // Work that waits for the current event to end.
  acts: string[] = [];
  clearsWanted = 0;
  wantsRefill = false;
  wantsSpawn = false;
  resized = false;
  overflowed = false;
  /** `arrange` runs no hook, so a piece that it buried is judged when play goes on. */
  buried = false;
  /** The top-outs that are being decided, oldest first. */
  retest: readonly TopOut[] | null = null;

  constructor(
    public plugins: Plugins,
    seed: number,
    /** A change of behaviour asks this, and keeps the old behaviour for the older versions. */
    readonly rulesVersion: number,
    public handling: Handling,
    public emit: Listener | undefined,
  ) {
    this.board = new Board(plugins.grid);
    this.board.resize(this.rules.width, this.rules.height + this.rules.hiddenRows);
    this.counters = plugins.counters;
    this.randomStart = streamSeed(seed, '#engine');
  }

  /** The piece that the player controls. A chain or a menu suspends it. */
  get inPlay(): Placed | null {
    return this.chain === null && this.result === null && this.menus.length === 0 ? this.piece : null;
  }

  get menu(): Menu | null {
    return this.menus.length > 0 && this.result === null ? this.menus[0] : null;
  }

  /** No frame can pass until a menu is answered. */
  get isStill(): boolean {
    return this.menus.length > 0 && !this.inRoom;
  }

  /** The one way that a game ends. The first call counts. */
  end(outcome: Result['outcome'], reason: string): void {
    this.result ??= { outcome, reason };
  }

  /** Keeps nothing of the plugins, so that their sandbox can be collected while the game is still read. */
  detach(): void {
    this.board.detach();
    this.counters = this.counters.slice();
    this.plugins = undefined as never;
  }

  addToStat(index: number, amount: number): void {
    const sum = this.counters[index] + amount;
    this.counters[index] = Math.max(Number.MIN_SAFE_INTEGER, Math.min(Number.MAX_SAFE_INTEGER, sum));
  }
}
