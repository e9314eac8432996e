import type { Cell, Game } from 'minosmith/plugin';

export const GARBAGE: Cell = { color: '#7d8494', tag: 'garbage' };

/** Returns a function that pushes up one line of garbage, whose gap is never under the last one's. */
export function garbageRiser({ board, random, stats }: Game): () => void {
  // Where pieces are enlarged, so is the garbage.
  const size = stats.cellSize ?? 1;
  const places = Math.floor(board.width / size);
  let gap = Math.floor(random() * places);
  return () => {
    gap = (gap + 1 + Math.floor(random() * (places - 1))) % places;
    const row = Array.from({ length: board.width }, (_, x) => (Math.floor(x / size) === gap ? null : GARBAGE));
    for (let i = 0; i < size; i++) board.insertRow(row);
  };
}
