// How hard a board is to go on from, where rows clear. The features are Dellacherie's and Thiery's.
import type { Model } from './model.ts';

const WEIGHTS = {
  rowTransitions: 9.22,
  columnTransitions: 19.77,
  holes: 13.08,
  wells: 10.49,
  holeDepth: 1.61,
  rowsWithHoles: 24.04,
  /** Ours: at instant gravity a piece cannot climb, so the stack should slope down from where it spawns. */
  barriers: 14,
};

/** The lowest column, an outer one if there is a tie. */
function wellOf({ heights, width }: Model): number {
  let well = width - 1;
  for (let x = 0; x < width - 1; x++) if (heights[x] < heights[well]) well = x;
  return well;
}

function acrossCost({ cells, width, top, heights }: Model, well: number): number {
  let cost = 0;
  for (let y = 0, i = 0; y < top; y++) {
    // An empty row has two transitions, at the walls. Leaving them out makes boards of any height comparable.
    let transitions = -2;
    let previous = true;
    let hasHole = false;
    for (let x = 0; x < width; x++, i++) {
      const filled = cells[i] !== 0 || (x === well && y >= heights[x]);
      if (filled !== previous) transitions++;
      if (!filled && y < heights[x]) hasHole = true;
      previous = filled;
    }
    cost += WEIGHTS.rowTransitions * (previous ? transitions : transitions + 1) + (hasHole ? WEIGHTS.rowsWithHoles : 0);
  }
  return cost;
}

function columnCost({ cells, width, top }: Model, x: number, well: number): number {
  let cost = 0;
  let above = 0;
  let depth = 0;
  let previous = false;
  const isLeftWall = x === 0 || x - 1 === well;
  const isRightWall = x === width - 1 || x + 1 === well;
  for (let i = (top - 1) * width + x; i >= 0; i -= width) {
    const filled = cells[i] !== 0;
    if (filled !== previous) cost += WEIGHTS.columnTransitions;
    previous = filled;
    const walled = !filled && (isLeftWall || cells[i - 1] !== 0) && (isRightWall || cells[i + 1] !== 0);
    depth = walled && (x !== well || above > 0) ? depth + 1 : 0;
    cost += WEIGHTS.wells * depth;
    if (filled) above++;
    else if (above > 0) cost += WEIGHTS.holes + WEIGHTS.holeDepth * above;
  }
  return previous ? cost : cost + WEIGHTS.columnTransitions;
}

/** How far the stack rises on the way out from the middle, counting tall steps for more. */
function barriers({ heights, width }: Model): number {
  let total = 0;
  for (let x = 0; x < width - 1; x++) {
    const rise = x < (width - 1) >> 1 ? heights[x] - heights[x + 1] : heights[x + 1] - heights[x];
    if (rise > 0) total += rise === 1 ? 0.5 : rise;
  }
  return total;
}

/** With `keepsWell` the lowest column counts as a wall, so that the rest is stacked up beside it. Measure first. */
export function rowCost(model: Model, keepsWell: boolean, isInstant: boolean): number {
  const well = keepsWell ? wellOf(model) : -2;
  let cost = acrossCost(model, well) + (isInstant ? WEIGHTS.barriers * barriers(model) : 0);
  for (let x = 0; x < model.width; x++) cost += columnCost(model, x, well);
  return cost;
}
