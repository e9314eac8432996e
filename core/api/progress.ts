// What plugins have saved for a player.
import type { Json } from '../plugin-api.ts';

export interface Progress {
  /** The plugin's id. */
  plugin: string;
  /** null after a reset. */
  data: Json;
  /** When it was saved, by the browser's clock. */
  at: number;
  /** false if an unranked game saved it. This only warns the player: a run is judged by what the server has verified. */
  ranked: boolean;
}

export interface ProgressList {
  progress: Progress[];
}

export interface ProgressRequest extends Omit<Progress, 'plugin'> {
  /** It was begun without knowing what the server holds, and so does not replace that. */
  blind?: boolean;
}
