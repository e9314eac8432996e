// The contract between Minosmith and a plugin: what `minosmith/plugin` exports.
// docs/plugins.md gives the stacking rules and the order of events.
//
// x grows right from 0 and y grows UP from 0 at the floor. Pictures list the top row first;
// '.' or a space is empty, any other character filled. Time is in frames, 60 a second.
//
// One rule covers every hook: the engine proposes an event, each plugin may amend it in turn,
// and the engine checks and applies the result. Hooks return nothing.
// A plugin keeps its state in ordinary module variables: every game gets fresh ones.

export function definePlugin<const O extends Options = {}>(plugin: Plugin<O>): Plugin<O> {
  return plugin;
}

export type Point = readonly [x: number, y: number];
export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json | undefined };

export interface Plugin<O extends Options> extends Hooks<O> {
  /** Lower-case letters, digits and hyphens. The only required field. */
  id: string;
  name?: string;
  description?: string;
  author?: string;
  version?: string;
  /** Credits the plugin that this began as a copy of: its id, the hash of that version, and who made it. */
  remixOf?: { id: string; hash?: string; author?: string };
  /** Listed in the lobby as a game of its own. */
  playable?: boolean;
  /** The game that this is stacked on when the variant names no game, that is, no playable plugin without a base. */
  base?: string;
  /** A stack holds one plugin a role: a later one removes the earlier. */
  role?: Role;
  /** The heading that the lobby lists it under, such as 'Garbage'. Default: from its role. */
  category?: string;
  /** Stacked before this one, with option values if given. 'id@HASH' names one version, by 8 digits or more. */
  use?: (string | [id: string, options: Record<string, Json>])[];
  options?: O;
  rules?: Partial<Rules>;
  /** With role 'pieces' these are the set. Otherwise they join it, replacing equal ids. */
  pieces?: readonly PieceDefinition[];
  /** Sets `kicks` in the `rotate` event, just before this plugin's hook would. A piece takes the first table that is for it. */
  kicks?: readonly KickTable[];
  /** Adds these points for each row that the player dropped a piece, just before this plugin's `score` hook would. */
  dropPoints?: { soft?: number; hard?: number };
  /**
   * Calls a hook only if its condition holds, or any of a list of them. A game is quicker for each call that is spared.
   * It is enough that a condition holds as the event begins, or when an earlier plugin sets a stat that it names.
   */
  when?: { [K in keyof Conditions]?: OneOrMore<Conditions[K] & StatCondition> };
  /** Extra buttons. A built-in action's name relabels or hides that action. */
  actions?: Record<string, ActionSettings>;
  /** One line for the player: what to do. The play screen shows those of the stack. */
  howTo?: string;
  /** How stats are shown, everywhere that they are: side panel, banner, leaderboards, terminal. The later plugin wins. */
  stats?: Record<string, StatStyle>;
  /** Orders the leaderboard. The last plugin with one decides; the default is highest score. */
  ranking?: { by: [stat: string, best: 'high' | 'low'][]; winnersOnly?: boolean };
  /**
   * Services for other plugins, by name. Each factory runs once, before any `setup`, with its own plugin's `game`.
   * A plugin that has only this is a library. A fault inside a service names the plugin that provides it.
   */
  provides?: Record<string, (game: Game<O>) => object>;
  /** The stack is refused if no plugin provides one of these. */
  needs?: readonly string[];
  /** The stack is refused if another plugin has one of these as its id, or provides it. */
  conflicts?: readonly string[];
  /** Makes this plugin a skin, which a player picks in Settings. It then has no hooks, rules, pieces or options. */
  skin?: Skin;
  /**
   * Rules for a whole round. These hooks run on the referee, in a sandbox of their own: they share no variable with any
   * board. They too are a function of the seed and the boards' logs, so a stored match replays exactly.
   */
  match?: { [K in keyof MatchEvents]?: (event: MatchEvents[K], match: Match<O>) => undefined };
}

export interface KickTable {
  /** It is only for the pieces with these ids. */
  pieces?: readonly string[];
  /** It is only for pieces that sweep at least this many columns as they turn, counted in cells of a piece. */
  minSpan?: number;
  /** By 'from>to', in quarter turns clockwise from spawn, as in '0>1'. A turn that is left out keeps the kicks that it had. */
  turns: { readonly [turn: `${number}>${number}`]: readonly Point[] | undefined };
}

export type OneOrMore<T> = T | readonly T[];

/** By hook. A condition holds if all of its parts do, and a part that is a list holds for any of its values. */
export interface Conditions {
  /** `action` is what the player pressed, whatever another plugin turns it into. */
  input: { action?: OneOrMore<Action>; down?: boolean };
  /** `piece` is an id. */
  moved: { piece?: OneOrMore<string>; kind?: OneOrMore<Events['moved']['kind']> };
  lock: { piece?: OneOrMore<string>; lastMove?: OneOrMore<Events['lock']['lastMove']['kind']>; stuck?: boolean };
  /** `cleared`: a row or a cell went. */
  score: { piece?: OneOrMore<string>; spin?: OneOrMore<Spin>; cleared?: boolean };
  /** `cleared`: a row went. */
  settled: { cleared?: boolean };
}

/** Parts that any condition may have. Each names a stat, and one that is not set counts as 0. */
export interface StatCondition {
  nonZero?: string;
  /** It is not what it was when the last event of this kind began. */
  changed?: string;
}

export interface MatchEvents {
  /** Once, when every board is open. */
  start: {};
  /** A board's plugin, whichever it is, sent a message. Proposed: the seats that its `to` means. `[]` drops it. */
  route: { readonly from: number; readonly plugin: string; message: Json; to: number[] };
  /** A board has ended, for any reason. */
  ended: { readonly seat: number };
  /**
   * Asked after boards have ended, and once a second. null: play on. Seats: they win the round, and `[]` is a loss for all.
   * Proposed: the last side standing, or the first board to end 'won'; of boards that end 'won' together, the best by
   * the variant's `ranking`. A round whose boards have all ended cannot go on: null is then a draw.
   */
  judge: { winners: number[] | null };
}

/** One plugin's view of a round. */
export interface Match<O extends Options = {}> {
  /** The room's, without any handicap. */
  readonly options: Values<O>;
  readonly frame: number;
  /** As of `frame`. `team` is the board's stat of that name. */
  readonly seats: readonly {
    readonly seat: number;
    readonly team: number | null;
    readonly stats: Readonly<Record<string, number>>;
    readonly result: { outcome: 'won' | 'lost'; reason: string } | null;
  }[];
  random(): number;
  after(frames: number, callback: () => void): () => void;
  every(frames: number, callback: () => void): () => void;
  /** Reaches this plugin's `receive` on those boards, with `sender` -1. */
  tell(to: number | 'all', message: Json): void;
  /** Ends that board as lost. */
  knockOut(seat: number, reason: string): void;
  /** On every screen in the room; with `seat`, beside that board. */
  show(label: string, value: string | number | { value: number; max: number } | null, seat?: number): void;
}

/** `import gem from './gem.png'`. Images: .png, .webp. Sounds: .ogg, .mp3, .wav. The file counts in the plugin's hash. */
export type Asset = string & { readonly asset: unique symbol };
/** A whole image, or a part of a sheet in pixels from its top left. */
export type Sprite = Asset | { image: Asset; part: readonly [x: number, y: number, width: number, height: number] };
/** A sound file, or notes as [hertz or 0 for a rest, frames], one list a voice. */
export type Track = Asset | { voices: readonly (readonly Point[])[] };

// biome-ignore format: a list of names
export type SkinSound =
  'move' | 'rotate' | 'hold' | 'hardDrop' | 'lock' | 'spin' | 'clear' | 'quad' | 'count' | 'won' | 'lost';

/** What is left out stays as it is without a skin. A game's own sprites and music come first. */
export interface Skin {
  /** For every cell. It is tinted: mid grey becomes the cell's colour, and black and white stay as they are. */
  cell?: Sprite;
  /** For cells of exactly these colours, and not tinted. */
  colors?: Record<string, Sprite>;
  /** Behind the board, cropped to fill it. */
  backdrop?: Sprite;
  /** The colour of the lines between empty cells. */
  grid?: string;
  sounds?: { [Name in SkinSound]?: Asset };
  music?: Track;
}

/** Units are board cells, with y up. With neither `fill` nor `stroke`, a shape is white. */
export type Drawing = (
  | { rect: readonly [x: number, y: number, width: number, height: number] }
  | { circle: readonly [x: number, y: number, radius: number] }
  | { line: readonly Point[] }
  | { polygon: readonly Point[] }
  | { text: string; at: Point; size?: number; align?: 'left' | 'center' | 'right' }
  | { sprite: Sprite; at: Point; size: Point }
) & {
  fill?: string;
  stroke?: string;
  strokeWidth?: number;
  opacity?: number;
  /** A drawing with the id of one that it replaces glides from there over `glide` frames, at the screen's own rate. */
  id?: string;
  glide?: number;
};
/** 'under' and 'over' the cells and the piece. 'left' and 'right' are panels 6 cells wide and as high as the board. */
export type Place = 'under' | 'over' | 'left' | 'right';

export interface ActionSettings {
  label?: string;
  /** The default KeyboardEvent.code. */
  key?: string;
  /** While it is held, `input` fires again at the player's DAS and ARR. An ARR of 0 is once a frame. */
  repeat?: boolean;
  /** It is not listed among the keys, and has no button on a touch screen. */
  hidden?: boolean;
}

export interface StatStyle {
  label?: string;
  /** 'time' counts frames. Default 'number'. */
  format?: 'number' | 'time' | 'percent';
  /** Shown in place of the values 0, 1, 2 … */
  names?: readonly string[];
  hidden?: boolean;
}

export interface MenuContent {
  title: string;
  choices: readonly { id: string; label: string; description?: string }[];
}

export type Role = 'pieces' | 'randomizer' | 'rotation' | 'scoring' | 'speed' | 'goal';

export type Options = Record<string, Option>;
export type Option = {
  label?: string;
  /** Of the options in a stack that have the same subject, the lobby shows one. */
  subject?: string;
  /** The lobby leaves it out where the stack's `rules` turn this rule off. */
  onlyWith?: keyof Rules;
} & (
  | { default: boolean }
  | { default: number; min: number; max: number; step?: number }
  | { default: string; choices?: readonly string[] }
  | { default: readonly PieceDefinition[] }
);
export type Values<O extends Options> = {
  readonly [K in keyof O]: O[K]['default'] extends boolean
    ? boolean
    : O[K]['default'] extends number
      ? number
      : O[K]['default'] extends string
        ? string
        : readonly PieceDefinition[];
};

/** Each comment ends with the value that holds when no plugin sets one. */
export interface Rules {
  /** Changing a size in `setup` empties the board at once; later, use `game.resize`. 10, 20, 20 */
  width: number;
  height: number;
  hiddenRows: number;
  /** Where a new piece's lowest cell goes, counted from the first hidden row. 0 */
  spawnRow: number;
  /** Rows a frame. 1/n takes exactly n frames a row; 20 or more is instant. 1/60 */
  gravity: number;
  /** 0 locks in the frame of contact; 'gravity' locks when a fall fails. 30 */
  lockDelay: number | 'gravity';
  /** 'step': a new lowest row restarts the delay. 'move': so do moves and turns. 'move', 15 */
  lockReset: 'none' | 'step' | 'move';
  lockResetLimit: number;
  /** 0, 0 */
  spawnDelay: number;
  clearDelay: number;
  /** How much of the queue is shown; it never changes what is dealt. 5 */
  previews: number;
  /** true, true, true */
  hold: boolean;
  ghost: boolean;
  halfTurns: boolean;
  /** 'lock' */
  hardDrop: 'lock' | 'land' | 'off';
  /** false */
  softDropLocks: boolean;
  /** These override the player's own settings. Frames, frames, rows a frame. null */
  das: number | null;
  arr: number | null;
  softDropRate: number | null;
  /** Turns the picture, never mirrors it; the arrow keys turn with it. 'down' */
  fallsTowards: 'down' | 'right' | 'up' | 'left';
  /** 'outline' draws only the stack's edge; 'joined' draws each group as one shape. 'flat' */
  look: 'flat' | 'cubes' | 'outline' | 'joined';
  /** Frames until a locked cell is no longer drawn. null */
  fadeAfter: number | null;
  /** false: a piece enters only on `game.spawn()`, and the stack needs no pieces at all. true */
  autoSpawn: boolean;
  /** false: full rows are not proposed in `clear`, and plugins that depend on them can tell. true */
  clearsRows: boolean;
  /** How many cells of the board, each way, make one cell of a piece. Set by a plugin that enlarges pieces. 1 */
  cellSize: number;
  /** Sets `width` in cells of a piece, so that it follows `cellSize`. null */
  columns: number | null;
  /** Multiplies whatever gravity is set, and other plugins' factors. `gravity` reads as the product. 1 */
  gravityFactor: number;
  /** Hold may be used again before the piece locks. false */
  endlessHold: boolean;
  /** Overrides the player's setting: when a turn key that is down as a piece spawns turns it. null */
  heldRotation: 'off' | 'waiting' | 'always' | null;
  /**
   * 'counter': one count of frames serves both directions. A press zeroes it and a blocked step fills it; a release
   * and the time between pieces leave it alone. 'timer'
   */
  autoShift: 'timer' | 'counter';
  /**
   * 'strict': a drop needs a new press for each piece, with no direction held, and its key stops sideways steps.
   * Letting go forfeits its rows. Its first row comes after `softDropDelay` frames. 'free', 1
   */
  softDrop: 'free' | 'strict';
  softDropDelay: number;
  /** Frames for which the first piece hangs, unless soft drop is pressed. 0 */
  startDelay: number;
  /** 'lock': a piece may spawn overlapping the stack, and is 'blocked' only if it locks so. 'spawn' */
  blockOut: 'spawn' | 'lock';
  /** false: an end that is 'won' is worded as a finish, not as a win. The result is the same. true */
  victory: boolean;
}

/** A picture lists its cells top row first, left to right. Turning keeps the order of cells. */
export type Shape = readonly string[] | readonly Point[];
export type PieceDefinition = {
  /** I, O, T, S, Z, J and L are kept for the tetrominoes. */
  id: string;
  /** The spawn orientation; the other three come from turning it about `pivot`. */
  shape?: Shape;
  /**
   * Both whole or both halves. Default: the centre of the picture (or the points' bounding box)
   * padded evenly to a square, an odd row going below and an odd column to the right.
   * That yields the SRS states.
   */
  pivot?: Point;
  /** Every orientation, clockwise. Wins over `shape`. Hooks always see it filled in, as points. */
  states?: readonly Shape[];
  /** false: turning does nothing and `rotate` is not asked. */
  rotatable?: boolean;
  /** CSS hex. Left out, a distinct one is chosen. */
  color?: string;
  edgeColor?: string;
  /** Drawn in place of each of its cells. */
  sprite?: Sprite;
};

export interface Cell {
  color: string;
  edgeColor?: string;
  /** One character drawn on the cell. */
  glyph?: string;
  /** A plugin's own mark, such as 'garbage' or 'bomb'. */
  tag?: string;
  /** Cells of one locked piece share a group. */
  group?: number;
  /** Never falls, and its row is not proposed as full. It can still be removed or pushed up. */
  fixed?: boolean;
  /** A plugin's own, up to 256 bytes of JSON. It moves with the cell, and reads back frozen. */
  data?: Json;
  /** From 0, which is not drawn at all, to 1. Through `paint` it also hides a piece in play. */
  opacity?: number;
  /** As the rule of this name, for one cell. */
  fadeAfter?: number;
  /** Drawn in its place. The colour still serves until the image has loaded, and where pictures are turned off. */
  sprite?: Sprite;
}

export interface DealtPiece {
  id: string;
  /** Overrides for this one piece's cells, in the order of its cells. */
  paint?: (Partial<Cell> | null)[];
}
export interface Piece extends DealtPiece {
  /** Where the definition's (0, 0), a picture's bottom left, lies on the board. */
  x: number;
  y: number;
  /** Index into the states. A turn adds `turn`, modulo their count. */
  rotation: number;
  /** Upward kicks that this piece has taken; the engine counts them. */
  readonly floorKicks?: number;
}

export type Action =
  'left' | 'right' | 'softDrop' | 'hardDrop' | 'rotateCw' | 'rotateCcw' | 'rotate180' | 'hold' | (string & {});
export type Receiver = 'target' | 'all' | 'match' | number;
export type Turn = 1 | -1 | 2;
export type Spin = 'none' | 'mini' | 'full';
/**
 * 'rows': each column closes up over what was removed from it. 'cells': each cell drops alone.
 * 'sticky': cells that touch drop as one. 'groups': cells that touch and share a group (or share
 * having none) drop as one.
 */
export type Fall = 'rows' | 'cells' | 'sticky' | 'groups' | 'none';

export interface Events {
  /** Once, after all plugins' data is merged. `game.pieces` is this same set. */
  setup: { pieces: PieceDefinition[] };
  /** Once, after every `setup` and before the first `deal`: the board's size and the set are final. */
  ready: {};
  /** A plugin has assigned `game.pieces` after `setup`, and waits while others restyle the set as they did there. */
  newSet: { pieces: PieceDefinition[] };
  /** A piece joins the queue. Proposed: a uniform pick. null: there are no more for now. */
  deal: { piece: DealtPiece | null };
  /** Before the test for room. Proposed: centred (left on a tie) at `spawnRow`. */
  spawn: { piece: Piece; readonly from: 'queue' | 'hold' };
  /**
   * A real press or release. A swapped or cancelled press takes its release along. Repeats are seen only for an
   * action that asks for them in `actions`.
   */
  input: { action: Action; readonly down: boolean; readonly repeat: boolean; cancel: boolean };
  /**
   * `move` and `rotate` are questions: bots ask them about moves never played. They change the
   * event and nothing else, and a write through `game` in them is an error.
   * One sideways step, made if `piece` fits.
   */
  move: { readonly from: Readonly<Piece>; piece: Piece; cancel: boolean };
  /** `piece` is turned already. The first of `kicks` at which it fits wins. Proposed: [[0, 0]].
   * A list that is frozen, with its points, is checked only once; the next plugin gets a copy. */
  rotate: { readonly from: Readonly<Piece>; readonly turn: Turn; piece: Piece; kicks: Point[] };
  /**
   * The piece in play has really moved, by one step, turn or fall, whether by a key, a repeat, `act` or gravity.
   * A drop of several rows at once is one event, and one of no rows is none. It is no question: writes are allowed.
   */
  moved: {
    readonly kind: 'move' | 'rotate' | 'fall' | 'softDrop' | 'hardDrop';
    readonly from: Readonly<Piece>;
    readonly piece: Readonly<Piece>;
    /** [0, 0] unless it is a turn that kicked. */
    readonly kick: Point;
    /** Whether the lock delay starts again. Proposed: by `lockReset` and its limit. A landed piece's life stays bounded. */
    resetLock: boolean;
  };
  /** The piece's cells have just been written. */
  lock: {
    readonly piece: Readonly<Piece>;
    readonly cells: readonly Point[];
    /** The last thing that moved it: a drop of no rows does not count. */
    readonly lastMove: { kind: 'rotate'; turn: Turn; kick: Point } | { kind: 'spawn' | 'move' | 'fall' };
    /** It could not have moved left, right or up. */
    readonly stuck: boolean;
    spin: Spin;
  };
  /** What goes (twice listed counts once) and how the rest falls. Proposed: full rows, [], 'rows'. */
  clear: { readonly chain: number; rows: number[]; cells: Point[]; fall: Fall };
  /** In a chain or after `runClears`: `piece` is null, `spin` 'none' and the drops 0. */
  score: {
    readonly piece: Readonly<Piece> | null;
    readonly spin: Spin;
    readonly chain: number;
    readonly rows: readonly number[];
    readonly removed: readonly (Readonly<Cell> & { readonly x: number; readonly y: number })[];
    readonly boardEmpty: boolean;
    /** Rows that the player dropped this piece. */
    readonly softDrop: number;
    readonly hardDrop: number;
    /** Proposed: 0 and []. */
    points: number;
    labels: string[];
  };
  /** The chain is over; once for each lock or `runClears`. `rows` is the chain's total. */
  settled: { readonly rows: number };
  tick: {};
  /** Cancel it after making room: deferred calls run, and the test is made once more. */
  topOut: { readonly reason: 'blocked' | 'lockedOut' | 'overflow' | 'noPieces'; cancel: boolean };
  /** What this same plugin sent from another player's game. `sender` is its seat, or -1 for the match. */
  receive: { readonly message: Json; readonly sender: number };
  /** The player answered a menu. Only the plugin that asked hears it. */
  choose: { readonly menu: string; readonly choice: string };
  /** The board has a new size. */
  resized: {};
  /**
   * A question from the bot, for a game that it cannot read from the board and the stats: how good is this position?
   * Add to `value`; -1 is about as bad as one covered cell. In a game without pieces it also asks after each tap that
   * only moves the picture, to learn which way to steer. `underway` is then true. Proposed: 0.
   */
  hint: { readonly underway: boolean; value: number };
}
export type Hooks<O extends Options> = {
  [K in keyof Events]?: (event: Events[K], game: Game<O>) => undefined;
};

export interface Board {
  readonly width: number;
  /** Hidden rows included. */
  readonly height: number;
  /** null outside the board. */
  get(x: number, y: number): Readonly<Cell> | null;
  /** True for a cell, and anywhere outside the board. */
  blocked(x: number, y: number): boolean;
  /** Outside the board it is an error. */
  set(x: number, y: number, cell: Cell | null): void;
  /** Pushes the stack up from row `y`, the floor by default. A cell pushed out is an 'overflow'. */
  insertRow(cells: readonly (Cell | null)[], y?: number): void;
  removeRow(y: number): void;
  settle(fall: 'cells' | 'sticky' | 'groups'): void;
}

/** One plugin's view of the game. Writes show at once, to it and to the plugins after it. */
export interface Game<O extends Options = {}> {
  readonly options: Values<O>;
  readonly frame: number;
  readonly board: Board;
  /**
   * Plugins add and share their own. By convention `level` is as shown to the player, `combo`
   * counts clearing locks in a row and `backToBack` difficult clears in a row, the first being 1.
   * Stats are for players to read: what one plugin needs of another is a service or a rule.
   */
  readonly stats: Record<'score' | 'lines' | 'pieces' | 'frames', number> & Partial<Record<string, number>>;

  /** Each rule has the value of the last plugin in the stack that sets it. */
  readonly rules: Readonly<Rules>;
  /** Changes this plugin's own settings; `undefined` withdraws one. */
  setRules(rules: { [K in keyof Rules]?: Rules[K] | undefined }): void;

  /** The player's settings, under the rules' overrides. */
  readonly handling: Readonly<{ das: number; arr: number; softDropFactor: number | 'instant' }>;
  /**
   * Allowed while no piece is in play, as in `settled`. `height` is the visible rows, as in the rules. Cells keep their
   * coordinates, and those outside are dropped. `resized` fires when the current event is over.
   */
  resize(size: { width?: number; height?: number }): void;
  /** The last provider's in the stack, or undefined. */
  service<T = unknown>(name: string): T | undefined;

  /** The set that is dealt. Assigning changes what is dealt from here on: assign `queue = []` to drop what waits. */
  pieces: readonly PieceDefinition[];
  /** Adds a definition outside that set, or replaces one for every piece with its id. */
  definePiece(definition: PieceDefinition): void;
  /** Any definition by its id, in the set or not. It stays the same object until a definition changes. */
  definitionOf(id: string): Readonly<PieceDefinition>;
  /** Assign to change these. An overlapping piece is lifted until free; a short queue is refilled. */
  piece: Readonly<Piece> | null;
  queue: readonly Readonly<DealtPiece>[];
  held: Readonly<DealtPiece> | null;
  cellsOf(piece: Piece): Point[];
  fits(piece: Piece): boolean;
  /**
   * Where one tap would put `piece` under the whole stack's `move` and `rotate`, or null if it would not move.
   * It changes nothing, and is an error inside `move` and `rotate`.
   */
  tryMove(piece: Piece, action: 'left' | 'right' | 'rotateCw' | 'rotateCcw' | 'rotate180'): Piece | null;

  /** In [0, 1), from this plugin's own seeded stream. `Math.random` gives the same. */
  random(): number;
  /** Each returns a function that cancels it. */
  after(frames: number, callback: () => void): () => void;
  every(frames: number, callback: () => void): () => void;

  /** Deferred until the current event is over. `act` is a tap that skips `input`. */
  act(action: Action): void;
  runClears(): void;
  /** When the current event and chain are over: brings the next piece, ending any spawn delay. Nothing if one is in play. */
  spawn(): void;
  /**
   * Opens a menu of 1 to 12 choices when the current event is over; several wait their turn. The game stands still until
   * it is answered, and then `choose` fires. In a room the first choice is taken after ten seconds.
   */
  ask(menu: string, content: MenuContent): void;
  /** What this plugin last saved for this player, as the game began. null at first, and in a room. */
  readonly saved: Json;
  /** Up to 16 KB. The last call before the game ends or is left counts. */
  save(value: Json): void;
  /** The first call counts. Points of the current `score` event are still added. */
  end(outcome: 'won' | 'lost', reason?: string): void;
  /** 0 and 1 in a solo game. */
  readonly seat: number;
  readonly seats: number;
  /**
   * To the room's chosen target, to all others, or to one seat. 'match' goes to no board, so only `route` hears it.
   * Nothing happens in a solo game or a replay.
   */
  send(message: Json, to?: Receiver): void;

  /**
   * In `setup` or `ready`: this stack cannot be played, for a reason that a player will read.
   */
  refuse(reason: string): never;

  /** Display only. `null` removes a field or a layer. */
  show(label: string, value: string | number | { value: number; max: number } | null): void;
  overlay(layer: string, marks: readonly { x: number; y: number; color: string; glyph?: string }[] | null): void;
  announce(text: string): void;
  tone(hertz: number, frames: number): void;
  /**
   * Replaces this plugin's layer of that name; null removes it. It stays until then. Up to 2,000 drawings in a game.
   * The default place is 'over'. A panel has its own origin, and nothing is drawn outside its place.
   */
  draw(layer: string, drawings: readonly Drawing[] | null, place?: Place): void;
  /** `shake` is in cells. The player's reduced-motion setting and a limit of three flashes a second both apply. */
  effect(effect: { shake: number } | { flash: string } | { burst: Point; color: string }): void;
  /** `volume` is from 0 to 1. A `pitch` of 2 is an octave higher, and twice as fast. */
  play(sound: Asset, settings?: { volume?: number; pitch?: number }): void;
  /** Loops until replaced; null stops it. */
  music(track: Track | null): void;
}
