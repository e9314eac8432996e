// How hard a board is to go on from, where colours clear.
import type { Point } from '../plugin-api.ts';
import { type Clears, COLOR, FIXED, INERT, type Model } from './model.ts';

const WEIGHTS = {
  cell: 8,
  /** What the game put there, and holds in place, is probably what it wants removed. */
  fixedCell: 150,
  /** For the square of each column's height. */
  height: 0.6,
  /** A cell that lies on another colour, and the same above a fixed cell. */
  change: 8,
  changeAboveFixed: 45,
  hole: 6,
  neighbours: -10,
  /** For the square of the cells that a pattern has so far. */
  pattern: -4,
  /** For the square of a patch's share of the way from wall to wall. */
  span: -1500,
};

/** What a chain of this many steps is worth having, beside its points. */
export const chainWorth = (steps: number): number => 70 * (steps - 1) * Math.sqrt(steps);

function columnCost({ cells, width, heights }: Model, x: number): number {
  let cost = WEIGHTS.height * heights[x] ** 2;
  let below = 0;
  let coversFixed = false;
  for (let i = x; i < heights[x] * width; i += width) {
    const color = cells[i] & COLOR;
    if (color === 0) {
      cost += WEIGHTS.hole;
      continue;
    }
    cost += cells[i] >= FIXED ? WEIGHTS.fixedCell : WEIGHTS.cell;
    if (below !== 0 && color !== below) cost += coversFixed ? WEIGHTS.changeAboveFixed : WEIGHTS.change;
    if (color !== INERT) {
      if (color === (cells[i - width] & COLOR)) cost += WEIGHTS.neighbours;
      if (x > 0 && color === (cells[i - 1] & COLOR)) cost += WEIGHTS.neighbours;
    }
    below = color;
    coversFixed ||= cells[i] >= FIXED;
  }
  return cost;
}

/** How near the pattern at this place is to being made. 0 if it mixes colours, or has a gap that is covered. */
function promiseOf({ cells, width, height, heights }: Model, pattern: readonly Point[], left: number, bottom: number) {
  let [color, count, fixed, drop] = [0, 0, 0, 0];
  for (const [dx, dy] of pattern) {
    const [x, y] = [left + dx, bottom + dy];
    if (x < 0 || x >= width || y >= height) return 0;
    const cell = cells[y * width + x];
    if (cell === 0) {
      if (y < heights[x]) return 0;
      if (dy === 0) drop += y - heights[x];
      continue;
    }
    if (color !== 0 && (cell & COLOR) !== color) return 0;
    color = cell & COLOR;
    count++;
    if (cell >= FIXED) fixed++;
  }
  return color === INERT ? 0 : (count ** 2 * (1 + 2 * fixed)) / (1 + drop) ** 2;
}

/** `size` is the side of a piece's cell. Measure first. */
export function colorCost(model: Model, { patterns, band }: Clears, size: number): number {
  const { width, top } = model;
  let cost = 0;
  for (let x = 0; x < width; x++) cost += columnCost(model, x) / size ** 2;
  for (const pattern of patterns)
    for (let y = 0; y < top; y++)
      for (let x = 0; x < width; x++) cost += WEIGHTS.pattern * promiseOf(model, pattern, x, y);
  if (band) model.eachPatch((_size, span) => (cost += WEIGHTS.span * (span / width) ** 2));
  return cost;
}

/** The worth of the longest chain that a cell or two more would set off. Measure first. */
export function chainInWaiting(model: Model, scratch: Model, ceiling: number): number {
  const { cells, width, heights } = model;
  let best = 0;
  for (let x = 0; x < width; x++) {
    const y = heights[x];
    const at = y * width + x;
    const touching = [cells[at - width], x > 0 && cells[at - 1], x < width - 1 && cells[at + 1]];
    for (const color of new Set(touching.map((cell) => Number(cell) & COLOR))) {
      for (let count = 1; count <= 2 && y + count < ceiling && color !== 0 && color !== INERT; count++) {
        scratch.copy(model);
        for (let n = 0; n < count; n++) scratch.set(x, y + n, color);
        if (scratch.resolve() === 0) continue;
        best = Math.max(best, chainWorth(scratch.chain) * (count === 1 ? 1 : 0.85));
        break;
      }
    }
  }
  return best;
}
