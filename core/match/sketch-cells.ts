// What others see of a board's cells beyond their styles: how far each has faded, and which are joined.
import type { Board } from '../engine/board.ts';
import type { Style } from '../engine/cells.ts';

/** A cell's last frames before it has faded are shown at half its opacity. */
const DIM_FRAMES = 10;
const ZERO = 48;
const [JOINS_LEFT, JOINS_BELOW] = [1, 2];

/** The share of its opacity that a cell of this age keeps: 1, a half or 0. */
export function shareLeft({ fadeAfter = Infinity }: Style, age: number): number {
  return age >= fadeAfter ? 0 : age > Math.max(fadeAfter - DIM_FRAMES, fadeAfter / 2) ? 0.5 : 1;
}

/** A digit for each of the first `count` cells. */
export function joinsOf({ width, styles, groups }: Board, count: number): string {
  let digits = '';
  for (let index = 0; index < count; index++) {
    const joins = (other: number): boolean =>
      styles[index] !== 0 && styles[other] !== 0 && groups[index] !== 0 && groups[other] === groups[index];
    digits += (index % width > 0 && joins(index - 1) ? JOINS_LEFT : 0) + (joins(index - width) ? JOINS_BELOW : 0);
  }
  return digits;
}

/** Numbers that are equal for cells which are joined, however indirectly. */
export function groupsOf(digits: string, width: number, count: number): Int32Array {
  const parents = Int32Array.from({ length: count }, (_, index) => index);
  const rootOf = (start: number): number => {
    let index = start;
    while (parents[index] !== index) index = parents[index] = parents[parents[index]];
    return index;
  };
  for (let index = 0; index < Math.min(count, digits.length); index++) {
    const digit = digits.charCodeAt(index) - ZERO;
    if (digit & JOINS_LEFT) parents[rootOf(index)] = rootOf(index - 1);
    if (digit & JOINS_BELOW) parents[rootOf(index)] = rootOf(index - width);
  }
  return parents.map((_, index) => rootOf(index) + 1);
}
