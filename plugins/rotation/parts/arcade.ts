// What `ars` and `ars-ti` have in common.
import type { Events, Game, Piece, Point } from 'minosmith/plugin';
import type { StateTable } from './states.ts';

export const STATES: StateTable = {
  I: ['..../####/..../....', '..#./..#./..#./..#.'],
  O: ['##/##'],
  T: ['.../###/.#.', '.#./##./.#.', '.../.#./###', '.#./.##/.#.'],
  S: ['.../.##/##.', '#../##./.#.'],
  Z: ['.../##./.##', '..#/.##/.#.'],
  J: ['.../###/..#', '.#./.#./##.', '.../#../###', '.##/.#./.#.'],
  L: ['.../###/#..', '##./.#./.#.', '.../..#/###', '.#./.#./.##'],
};

/** The piece's id if it is one of the seven, and otherwise null. */
export function tetrominoOf(piece: Piece, game: Game): string | null {
  const cells = 4 * game.rules.cellSize ** 2;
  return Object.hasOwn(STATES, piece.id) && game.cellsOf(piece).length === cells ? piece.id : null;
}

/** A picture lists its cells in reading order, which is the order that this rule needs. */
function isBlockedInTheMiddle(piece: Piece, game: Game): boolean {
  const first = game.cellsOf(piece).find(([x, y]) => game.board.blocked(x, y));
  return first !== undefined && Math.floor((first[0] - piece.x) / game.rules.cellSize) === 1;
}

/** One column right, then one left, for every piece that may kick at all. */
export function wallKicks({ from, piece }: Events['rotate'], game: Game): Point[] {
  const id = tetrominoOf(from, game);
  const liesFlat = (id === 'J' || id === 'L' || id === 'T') && from.rotation % 2 === 0;
  if (id === 'I' || (liesFlat && isBlockedInTheMiddle(piece, game))) return [[0, 0]];
  // biome-ignore format: a list of kicks reads best on one line
  return [[0, 0], [1, 0], [-1, 0]];
}
