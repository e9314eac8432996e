// How heavy a stack is, in fuel, and so the same on every machine.
import { FUEL } from '../sandbox/fuel.ts';

/** Each is a share of its budget: 1 is all of it. */
export interface Heaviness {
  /** Loading the plugins, and dealing the first pieces. */
  opening: number;
  /** The average frame. */
  play: number;
}

/** Less than a second of play counts as a second, so that one dear move is not taken for the average. */
const FEWEST_FRAMES = 60;

/** `opened` is a session's work before its first input, and `work` what it is after `frames`. */
export function heavinessOf(opened: number, work: number, frames: number): Heaviness {
  return { opening: opened / FUEL.start, play: (work - opened) / Math.max(frames, FEWEST_FRAMES) / FUEL.frame };
}

function gradeOf({ opening, play }: Heaviness): 'Light' | 'Medium' | 'Heavy' {
  const most = Math.max(opening, play);
  return most < 0.02 ? 'Light' : most < 0.2 ? 'Medium' : 'Heavy';
}

export function percent(share: number): string {
  return share < 0.0001 ? '<0.01%' : `${(100 * share).toFixed(share < 0.1 ? 2 : 0)}%`;
}

export function describeHeaviness(heaviness: Heaviness): string {
  const { opening, play } = heaviness;
  return `${gradeOf(heaviness)}: playing takes ${percent(play)} of its budget, and opening ${percent(opening)}.`;
}
