// Makes a perfect-clear problem backwards: pieces are lifted straight out of solid ground, one by one.
// Dropping them back in the opposite order fills the pit, so every problem has a solution.
import type { Game, PieceDefinition, Point } from 'minosmith/plugin';

/** One orientation of a piece, as a run of cells in each column. `top` counts down from the piece's highest row. */
interface Mould {
  id: string;
  columns: { top: number; length: number }[];
}

export interface Pit {
  /** How deep each column of the board is dug. */
  depths: number[];
  /** The solution, in the order of play. Each cell is a column and a depth, 0 being the top row. */
  pieces: { id: string; cells: Point[] }[];
}

/** Bounds the search, however large the set. */
const MOST_PIECES = 24;

/** Leaves out any orientation with a gap in a column, as it could not be lifted out. */
function mouldsOf({ id, states, rotatable }: PieceDefinition): Mould[] {
  return (states as Point[][]).slice(0, rotatable === false ? 1 : 4).flatMap((cells) => {
    const highest = Math.max(...cells.map(([, y]) => y));
    const left = Math.min(...cells.map(([x]) => x));
    const columns: Mould['columns'] = [];
    for (let column = left; column <= Math.max(...cells.map(([x]) => x)); column++) {
      const rows = cells.filter(([x]) => x === column).map(([, y]) => highest - y);
      if (Math.max(...rows) - Math.min(...rows) + 1 !== rows.length) return [];
      columns.push({ top: Math.min(...rows), length: rows.length });
    }
    return [{ id, columns }];
  });
}

/** Digs a pit of up to `count` pieces; of none, only if no piece has a flat side. */
export function digPit(game: Game, count: number): Pit {
  const { width, height } = game.rules;
  const set = game.pieces.slice(0, MOST_PIECES);
  const moulds = set.flatMap(mouldsOf);
  const step = game.rules.cellSize;
  const deepest = Math.min(Math.floor(height / 2), Math.max(4, ...set.map(({ states }) => states?.[0].length ?? 0)));
  const pick = <T>(list: T[]): T => list[Math.floor(game.random() * list.length)];

  const depths: number[] = new Array(width).fill(0);
  const pieces: Pit['pieces'] = [];
  const liesOnTop = ({ columns }: Mould, x: number): boolean =>
    columns.every(
      ({ top, length }, i) => depths[x + i] - top === depths[x] - columns[0].top && depths[x + i] + length <= deepest,
    );
  // Each piece touches the span that is dug so far, so that the pit is one hole.
  let left = step * Math.floor(game.random() * Math.floor(width / step));
  let right = left;
  while (pieces.length < count) {
    const places: [Mould, number][] = [];
    for (const mould of moulds) {
      const first = step * Math.ceil(Math.max(0, left - mould.columns.length) / step);
      for (let x = first; x <= right; x += step) if (liesOnTop(mould, x)) places.push([mould, x]);
    }
    if (places.length === 0) break;
    const fresh = places.filter(([mould]) => pieces.every(({ id }) => id !== mould.id));
    const [{ id, columns }, x] = pick(fresh.length > 0 ? fresh : places);
    const cells = columns.flatMap(({ length }, i) => Array.from({ length }, (): Point => [x + i, depths[x + i]++]));
    pieces.unshift({ id, cells });
    left = Math.min(left, x);
    right = Math.max(right, x + columns.length);
  }
  return { depths, pieces };
}
