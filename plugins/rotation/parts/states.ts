// For rotation systems that draw each orientation rather than compute it.
import type { PieceDefinition } from 'minosmith/plugin';

/** By tetromino: its pictures, clockwise from spawn, with '/' between rows. Fewer than four repeat. */
export type StateTable = Record<string, string[]>;

/** Gives a tetromino its four states from the table, and leaves any other piece as it is. */
export function restyle(piece: PieceDefinition, table: StateTable): PieceDefinition {
  if (!Object.hasOwn(table, piece.id) || piece.states?.[0].length !== 4) return piece;
  const pictures = table[piece.id];
  const states = [0, 1, 2, 3].map((state) => pictures[state % pictures.length].split('/'));
  return { ...piece, shape: states[0], pivot: undefined, states };
}
