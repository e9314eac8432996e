import type { Board, Cell } from 'minosmith/plugin';

export function rowOf(board: Board, y: number): (Readonly<Cell> | null)[] {
  const row = [];
  for (let x = 0, { width } = board; x < width; x++) row.push(board.get(x, y));
  return row;
}

/** Replaces each cell of a row with what `change` makes of it. */
export function changeRow(board: Board, y: number, change: (cell: Readonly<Cell> | null) => Cell | null): void {
  rowOf(board, y).forEach((cell, x) => {
    const changed = change(cell);
    if (changed !== cell) board.set(x, y, changed);
  });
}
