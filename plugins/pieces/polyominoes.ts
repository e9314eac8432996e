import { definePlugin, type Point } from 'minosmith/plugin';

/** No piece is wider or taller, so whether a set fits a board never depends on the seed. */
const SPAN = 4;
const STEPS: Point[] = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

const pick = <T>(items: T[]): T => items[Math.floor(Math.random() * items.length)];

/** Adds one random neighbour after another to a single cell, within a square. */
function grow(size: number): Point[] {
  const cells: Point[] = [[1, 1]];
  while (cells.length < size) {
    const [[fromX, fromY], [dx, dy]] = [pick(cells), pick(STEPS)];
    const [x, y] = [fromX + dx, fromY + dy];
    const inside = x >= 0 && x < SPAN && y >= 0 && y < SPAN;
    if (inside && !cells.some((cell) => cell[0] === x && cell[1] === y)) cells.push([x, y]);
  }
  return cells;
}

function draw(cells: Point[]): string[] {
  const [xs, ys] = [cells.map(([x]) => x), cells.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.max(...ys)];
  const rows = Array.from({ length: top - Math.min(...ys) + 1 }, () => Array(Math.max(...xs) - left + 1).fill('.'));
  for (const [x, y] of cells) rows[top - y][x - left] = '#';
  return rows.map((row) => row.join(''));
}

/** The same picture however the cells are turned: lying flat, with the fullest side down. */
function lieFlat(cells: Point[]): string[] {
  const turns = [cells];
  for (let n = 0; n < 3; n++) turns.push(turns[n].map(([x, y]) => [y, -x]));
  const rank = (rows: string[]): string => `${rows.length} ${rows.at(-1)?.split('.').length} ${rows}`;
  return turns.map(draw).reduce((best, rows) => (rank(rows) < rank(best) ? rows : best));
}

export default definePlugin({
  id: 'polyominoes',
  name: 'Random polyominoes',
  description: 'A new set of randomly grown pieces for every game.',
  role: 'pieces',
  options: {
    count: { label: 'Most pieces in the set', default: 7, min: 1, max: 30, step: 1 },
    smallest: { label: 'Fewest cells in a piece', default: 3, min: 1, max: 12, step: 1 },
    largest: { label: 'Most cells in a piece', default: 6, min: 1, max: 12, step: 1 },
  },
  setup(event, game) {
    const { count, smallest, largest } = game.options;
    if (smallest > largest) game.refuse(`No piece has at least ${smallest} cells and at most ${largest}.`);
    const shapes = new Map<string, string[]>();
    // Small sizes have few shapes, so the search must be able to give up.
    for (let tries = 0; shapes.size < count && tries < 50 + 5 * count; tries++) {
      const shape = lieFlat(grow(smallest + Math.floor(Math.random() * (largest - smallest + 1))));
      shapes.set(String(shape), shape);
    }
    event.pieces.push(...[...shapes.values()].map((shape, index) => ({ id: `Poly${index + 1}`, shape })));
  },
  ready(_event, game) {
    const needed = Math.min(SPAN, game.options.largest) * game.rules.cellSize;
    if (game.board.width < needed) game.refuse(`Random pieces of this size need a board at least ${needed} wide.`);
  },
});
