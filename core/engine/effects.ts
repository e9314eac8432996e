import type { Asset, Json, Point, Receiver, Spin, Track, Turn } from '../plugin-api.ts';

/** What a plugin did besides changing the event. `name` is as a plugin writes it, such as game.stats.level. */
export type Write =
  | { kind: 'call'; name: string; args: Json[] }
  | { kind: 'set'; name: string; value: Json | undefined; before?: Json }
  | { kind: 'cells'; at: Point[]; cell: Json }
  /** The rest of this turn's are left out. */
  | { kind: 'more' };

/** Something that happened, for whoever draws, sounds, relays or inspects a game. It never changes the game. */
export type Effect = { frame: number } & (
  | { type: 'spawn'; id: string }
  | { type: 'move' }
  | { type: 'rotate'; turn: Turn; kick: Point }
  | { type: 'hold' }
  /** `cells` is where the piece landed. */
  | { type: 'hardDrop'; cells: Point[]; rows: number; color: string }
  | { type: 'lock'; id: string; cells: Point[]; spin: Spin }
  /** `rows` and `removed` are as they lay before the fall. */
  | {
      type: 'score';
      chain: number;
      spin: Spin;
      rows: number[];
      removed: { x: number; y: number; color: string }[];
      boardEmpty: boolean;
      points: number;
      labels: string[];
    }
  /** A menu was answered. */
  | { type: 'choose'; title: string; label: string }
  | { type: 'announce'; text: string }
  | { type: 'tone'; hertz: number; frames: number }
  | { type: 'sound'; sound: Asset; volume: number; pitch: number }
  /** The view has the track too, as it outlasts the moment. */
  | { type: 'music'; track: Track | null }
  | { type: 'shake'; cells: number }
  | { type: 'flash'; color: string }
  | { type: 'burst'; at: Point; color: string }
  /** A `warning` is ours, about something that the plugin probably did not mean. */
  | { type: 'log'; plugin: string; text: string; warning?: true }
  | { type: 'send'; plugin: string; message: Json; to: Receiver }
  /** Only while tracing: one plugin's turn at an event, with the fuel that it used. What it `declared` as data is a turn too. */
  | { type: 'trace'; plugin: string; hook: string; before: Json; after: Json; fuel: number; declared?: true }
  /** Only while tracing events. It comes before its turn's 'trace', which is another plugin's if a service wrote it. */
  | { type: 'write'; plugin: string; hook: string; write: Write }
);

export type Listener = (effect: Effect) => void;
