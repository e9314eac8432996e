// Cells that a plugin has marked on the board. They may be a goal, a danger or neither, which the bot finds out by trying.
import type { State } from '../engine/state.ts';

const WEIGHTS = { edge: 15, covered: 90 };

/** The indexes of those that are empty. */
export function markedCells({ display, board }: State): Set<number> {
  const marks = [...display.layers.values()].flat().filter(({ x, y }) => board.contains(x, y));
  return new Set(marks.map(({ x, y }) => y * board.width + x).filter((index) => board.styles[index] === 0));
}

/** Where they are an outline to fill: how ragged the rest of it is, and how much of it lies under other cells. */
export function outlineCost(state: State): number {
  const { width, styles } = state.board;
  const marked = markedCells(state);
  let cost = 0;
  for (const index of marked) {
    for (const step of [-1, 1, -width, width]) if (!marked.has(index + step)) cost += WEIGHTS.edge;
    if (styles[index + width]) cost += WEIGHTS.covered;
  }
  return cost;
}
