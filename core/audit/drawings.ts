import type { Kind } from '../engine/pieces.ts';
import { boundsOf } from '../engine/shapes.ts';

export interface Drawing {
  id: string;
  color: string;
  /** A picture for each orientation, clockwise, all in one frame so that the pivot shows. */
  states: string[][];
}

const MOST_PIECES = 100;
const LONGEST_SIDE = 40;

function draw({ id, definition, states }: Kind): Drawing {
  const { left, right, bottom, top } = boundsOf(states.flatMap(({ points }) => points));
  const span = (from: number, to: number): number[] => [...Array(Math.min(to - from + 1, LONGEST_SIDE)).keys()];
  const pictures = states.map(({ points }) => {
    const filled = new Set(points.map(([x, y]) => `${x - left},${top - y}`));
    return span(bottom, top).map((row) =>
      span(left, right)
        .map((column) => (filled.has(`${column},${row}`) ? '#' : '.'))
        .join(''),
    );
  });
  return { id, color: definition.color, states: definition.rotatable === false ? pictures.slice(0, 1) : pictures };
}

function formOf({ id, definition }: Kind): string {
  return JSON.stringify([id, definition.states, definition.rotatable ?? true]);
}

/** The first hundred of `kinds` that `inherited` does not have in the same form. */
export function drawPieces(kinds: readonly Kind[], inherited: readonly Kind[]): Drawing[] {
  const old = new Set(inherited.map(formOf));
  return kinds
    .filter((kind) => !old.has(formOf(kind)))
    .slice(0, MOST_PIECES)
    .map(draw);
}
