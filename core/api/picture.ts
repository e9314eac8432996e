// A game as it looks in play.
import type { PieceView } from '../engine/view.ts';
import type { SketchChange } from '../match/sketch.ts';
import type { Point, Skin } from '../plugin-api.ts';

/** One moment of a short game of the bot's. */
export interface Picture {
  /** As the first change that a room sends of a board. */
  board: SketchChange;
  ghost: Point[];
  /** Where the rules let locked cells fade: after how many frames, and how many ago each of the board's was written. */
  fading?: { after: number; ages: number[] };
  /** The first few that the game shows. */
  queue: PieceView[];
}

export interface PictureReply {
  /** What was played. null for a plugin that fits none of the host's games. */
  variant: string | null;
  /** null for a game that is too heavy, fails or shows nothing. */
  picture: Picture | null;
  /** The variant's own, without its sounds. */
  skin?: Skin;
}

/** What the build leaves for the lobby in `showcase.json`. It is a file of the client, and no part of the API. */
export interface Showcase {
  mixes: readonly string[];
  /** Of the shipped games and the mixes, by the stack's hash. */
  pictures: Record<string, Picture>;
}
