// What `minosmith` exports in Node: a headless game, for plugin authors' tests and for tools.
// It runs the real engine and the real sandbox, in the caller's own thread.
import type { Cell, DealtPiece, Drawing, Json, Point, Receiver, Rules } from '../core/plugin-api.ts';
import { Headless } from './headless.ts';

export interface GameSettings {
  /** Default 1. */
  seed?: number;
  /** A folder of plugins that the variant may name by id, besides the shipped ones. */
  plugins?: string;
  /** The player's own settings, in frames. docs/headless.md gives the defaults. */
  handling?: {
    das?: number;
    arr?: number;
    dasCut?: number;
    softDropFactor?: number | 'instant';
    heldRotation?: 'off' | 'waiting' | 'always';
    heldHold?: 'off' | 'waiting' | 'always';
    heldSoftDrop?: 'off' | 'waiting' | 'always';
    dropGuard?: number;
  };
  /** What plugins saved in earlier games, by plugin id. */
  saved?: Record<string, Json>;
  /** Receives each `console.log` of a plugin. Default: standard error. */
  log?: (plugin: string, text: string) => void;
}

/** What `openGame` and a game's methods throw for bad input or a plugin's fault. docs/api.md lists the codes. */
export interface GameError extends Error {
  readonly code: string;
  readonly values: { readonly [name: string]: Json | undefined };
}

export interface HeadlessGame {
  readonly piece: { id: string; rotation: number; cells: Point[] } | null;
  /** Every piece that waits, shown or not. */
  readonly queue: string[];
  readonly held: string | null;
  readonly stats: Readonly<Record<string, number>>;
  readonly rules: Readonly<Rules>;
  readonly result: { outcome: 'won' | 'lost'; reason: string } | null;
  /** What plugins have put on show, by label. */
  readonly fields: Record<string, string | number | { value: number; max: number }>;
  /** The marks of all overlays. */
  readonly marks: { x: number; y: number; color: string; glyph?: string }[];
  /** Every layer's, in drawing order, each as given plus `layer` and `place`. */
  readonly drawings: (Drawing & { layer: string; place: string })[];
  /** The last 1,000 tones, sounds and tracks, oldest first. `file` is the asset's path in its plugin. */
  readonly sounds: { frame: number; kind: 'tone' | 'sound' | 'music'; file?: string }[];
  /** Each score label and announcement so far, oldest first, up to the last 1,000. */
  readonly announcements: string[];
  /** Each message that a plugin has sent, likewise. */
  readonly sent: { plugin: string; message: Json; to: Receiver }[];
  /** The menu that is open. No frame passes until it is answered. */
  readonly menu: { menu: string; title: string; choices: { id: string; label: string; description?: string }[] } | null;
  /** By plugin id: what the next game would be given. */
  readonly saved: Record<string, Json>;
  /** Answers the menu. An id that is not on offer is an error. */
  choose(choice: string): void;
  /** Sets up a position, and runs no hook. `board` is a picture of the bottom rows. */
  arrange(position: {
    board?: string[];
    /** Single cells, written after `board`. */
    cells?: { x: number; y: number; cell: Cell | null }[];
    queue?: (string | DealtPiece)[];
    held?: string | DealtPiece | null;
    /** A fresh piece, placed by its board cells in any order; `rotation` defaults to 0. */
    piece?: DealtPiece & { rotation?: number; cells: Point[] };
  }): void;
  /** These four act at once and let no time pass. A plugin's fault is thrown, as a `GameError`. */
  press(action: string): void;
  release(action: string): void;
  tap(action: string): void;
  /** Delivers a message as if `plugin` had sent it from another player's game. */
  receive(plugin: string, message: Json, sender?: number): void;
  tick(frames?: number): void;
  /** The locked cells as '#' and '.', from the highest filled row down. */
  picture(): string[];
  cell(x: number, y: number): Readonly<Cell> | null;
  /** The game so far, as a file for `minosmith verify`. */
  replay(): Uint8Array;
  /** An independent copy, plugins' variables and timers included. Neither disturbs the other. */
  fork(): HeadlessGame;
  close(): void;
}

export interface HeadlessReplay {
  /** The replay's length. */
  readonly frames: number;
  /**
   * The game once `frame` frames have passed, with the inputs made before the next. Frames may be asked for in any
   * order. The game is the caller's own, to play on and to close.
   */
  at(frame: number): HeadlessGame;
  close(): void;
}

export interface HeadlessMatch {
  /** By seat, to arrange, press and look at. Their time passes only through the match's `tick`. */
  readonly games: HeadlessGame[];
  /** A fault in a board's plugin or a match hook is thrown. Nothing happens once the round is over. */
  tick(frames?: number): void;
  /** What `match.show` has on every screen. */
  readonly fields: HeadlessGame['fields'];
  /** What it has beside one board. */
  fieldsOf(seat: number): HeadlessGame['fields'];
  readonly result: { winners: number[] } | null;
  close(): void;
}

/** `variant` is a stack such as 'guideline+ars+./bombs.ts:radius=2'. The first piece is in play. */
export async function openGame(variant: string, settings: GameSettings = {}): Promise<HeadlessGame> {
  return Headless.open(variant, settings);
}

/** One round with the real referee and no network. A message takes six frames. As in a room, nothing is `saved`. */
export async function openMatch(variant: string, settings: GameSettings & { seats: number }): Promise<HeadlessMatch> {
  return (await import('./headless-match.ts')).headlessMatch(variant, settings);
}

/** `file` holds the bytes of a replay. It rejects what `minosmith verify` refuses. */
export async function openReplay(file: Uint8Array): Promise<HeadlessReplay> {
  return (await import('./headless-replay.ts')).headlessReplay(file);
}
