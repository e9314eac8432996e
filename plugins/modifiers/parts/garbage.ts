// Garbage that suits the size of the pieces.
import type { Cell, Game } from 'minosmith/plugin';

export const GARBAGE: Cell = { color: '#6b7280', tag: 'garbage' };

/** For `ready`, when nothing has been dealt: a queue that is filled already is a puzzle's. */
export function refusePuzzles(game: Game): void {
  if (game.queue.length > 0) game.refuse('Extra cells on the board would spoil the puzzles.');
}

/** Raises `lines` lines from the floor, all with their hole in one random column. */
export function raiseGarbage(game: Game, lines: number): void {
  const { board } = game;
  const size = game.stats.cellSize ?? 1;
  const hole = Math.floor(game.random() * (board.width / size));
  const row = Array.from({ length: board.width }, (_, x) => (Math.floor(x / size) === hole ? null : GARBAGE));
  for (let n = 0; n < lines * size; n++) board.insertRow(row);
}
