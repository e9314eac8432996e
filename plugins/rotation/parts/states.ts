// For rotation systems that draw each orientation rather than compute it.
import type { Events, PieceDefinition } from 'minosmith/plugin';

/** By tetromino: its pictures, clockwise from spawn, with '/' between rows. Fewer than four repeat. */
export type StateTable = Record<string, string[]>;

/** Gives a tetromino its four states from the table, and leaves any other piece as it is. */
function restyle(piece: PieceDefinition, table: StateTable): PieceDefinition {
  if (!Object.hasOwn(table, piece.id) || piece.states?.[0].length !== 4) return piece;
  const pictures = table[piece.id];
  const states = [0, 1, 2, 3].map((state) => pictures[state % pictures.length].split('/'));
  return { ...piece, shape: states[0], pivot: undefined, states };
}

/** The hooks that restyle the first set, and any later one. */
export function drawnAs(table: StateTable) {
  const restyleAll = (event: Events['setup']): undefined => {
    event.pieces = event.pieces.map((piece) => restyle(piece, table));
  };
  return { setup: restyleAll, newSet: restyleAll };
}
