import type { Point, Rules } from '../../core/plugin-api.ts';

export type Towards = Rules['fallsTowards'];

/** Quarter turns of the picture, anticlockwise. */
export const QUARTERS: Readonly<Record<Towards, number>> = { down: 0, right: 1, up: 2, left: 3 };

export function isSideways(towards: Towards): boolean {
  return QUARTERS[towards] % 2 === 1;
}

/** A cell's column and row on the screen, from the top left, for a board of `width` by `rows`. */
export function toScreen(towards: Towards, width: number, rows: number, x: number, y: number): Point {
  if (towards === 'down') return [x, rows - 1 - y];
  if (towards === 'right') return [rows - 1 - y, width - 1 - x];
  return towards === 'up' ? [width - 1 - x, y] : [y, x];
}

/** Turns a cell's joins, as in joins.ts, from the board's frame to the screen's. */
export function sidesOnScreen(towards: Towards, sides: number): number {
  const quarters = QUARTERS[towards];
  return ((((sides & 15) * 17) >> quarters) & 15) | (((((sides >> 4) * 17) >> quarters) & 15) << 4);
}
