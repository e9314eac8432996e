// The Super Rotation System, with the long piece's kicks left open.
import type { KickTable, PieceDefinition } from 'minosmith/plugin';

// biome-ignore format: a turn a line
export const KICKS: KickTable['turns'] = {
  '0>1': [[0, 0], [-1, 0], [-1, 1], [0, -2], [-1, -2]],
  '1>0': [[0, 0], [1, 0], [1, -1], [0, 2], [1, 2]],
  '1>2': [[0, 0], [1, 0], [1, -1], [0, 2], [1, 2]],
  '2>1': [[0, 0], [-1, 0], [-1, 1], [0, -2], [-1, -2]],
  '2>3': [[0, 0], [1, 0], [1, 1], [0, -2], [1, -2]],
  '3>2': [[0, 0], [-1, 0], [-1, -1], [0, 2], [-1, 2]],
  '3>0': [[0, 0], [-1, 0], [-1, -1], [0, 2], [-1, 2]],
  '0>3': [[0, 0], [1, 0], [1, 1], [0, -2], [1, -2]],
  '0>2': [[0, 0], [0, 1], [1, 1], [-1, 1], [1, 0], [-1, 0]],
  '2>0': [[0, 0], [0, -1], [-1, -1], [1, -1], [-1, 0], [1, 0]],
  '1>3': [[0, 0], [1, 0], [1, 2], [1, 1], [0, 2], [0, 1]],
  '3>1': [[0, 0], [-1, 0], [-1, 2], [-1, 1], [0, 2], [0, 1]],
};

const SHAPES = new Map([
  ['I', ['....', '####', '....', '....']],
  ['O', ['##', '##']],
  ['T', ['.#.', '###', '...']],
  ['S', ['.##', '##.', '...']],
  ['Z', ['##.', '.##', '...']],
  ['J', ['#..', '###', '...']],
  ['L', ['..#', '###', '...']],
]);

/** Gives a tetromino its spawn orientation, and leaves any other piece as it is. */
export function restyle(piece: PieceDefinition): PieceDefinition {
  const shape = SHAPES.get(piece.id);
  return shape && piece.states?.[0].length === 4 ? { ...piece, shape, pivot: undefined, states: undefined } : piece;
}
