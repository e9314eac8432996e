// What the colour-matching games share. They work with any set of pieces.
import type { Board, Cell, Events, Game, Point } from 'minosmith/plugin';
import type { Level } from '../../libraries/level.ts';

/** Each has its own glyph, so that colour is not the only cue. */
export const COLORS = [
  { color: '#ec5f7a', glyph: '●' },
  { color: '#f2c14e', glyph: '▲' },
  { color: '#5b8cf0', glyph: '■' },
  { color: '#84c45a', glyph: '◆' },
  { color: '#a879e8', glyph: '✚' },
  { color: '#e6ebf2', glyph: '♥' },
];

export const ACROSS: Point = [1, 0];
export const UP: Point = [0, 1];
const NEIGHBOURS: Point[] = [ACROSS, UP, [-1, 0], [0, -1]];

/** The service `colors`. A stack holds one game that provides it. */
export interface Colors {
  /** How many of them are dealt. */
  count: number;
}

/** For `setup`. The game's own piece makes way for a set that is stacked with it. */
export function setUpColors(event: Events['setup'], ownPiece: string): void {
  if (event.pieces.length > 1) event.pieces = event.pieces.filter(({ id }) => id !== ownPiece);
}

/** For `ready`. */
export function checkColors(game: Game): void {
  if (game.rules.cellSize > 1) game.refuse('Enlarged pieces would match their own colours as soon as they land.');
}

/** For `deal`. */
export function paint({ piece }: Events['deal'], game: Game, cells: readonly Cell[] = COLORS): undefined {
  if (!piece) return;
  const length = game.definitionOf(piece.id).states?.[0].length ?? 0;
  const count = Math.min(cells.length, game.service<Colors>('colors')?.count ?? 1);
  piece.paint = Array.from({ length }, () => cells[Math.floor(game.random() * count)]);
}

export function cellsOn(board: Board): Point[] {
  const { width, height } = board;
  const cells: Point[] = [];
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) if (board.blocked(x, y)) cells.push([x, y]);
  return cells;
}

/** Garbage has no colour to match. */
export function colorAt(board: Board, x: number, y: number): string | undefined {
  const cell = board.get(x, y);
  return cell?.glyph === undefined ? undefined : cell.color;
}

/** Straight lines of one colour, at least `length` long. */
export function findLines(board: Board, directions: Point[], length: number): Point[][] {
  const lines: Point[][] = [];
  for (const [x, y] of cellsOn(board)) {
    const color = colorAt(board, x, y);
    for (const [dx, dy] of color ? directions : []) {
      if (colorAt(board, x - dx, y - dy) === color) continue;
      let count = 1;
      while (colorAt(board, x + count * dx, y + count * dy) === color) count++;
      if (count >= length) lines.push(Array.from({ length: count }, (_, n) => [x + n * dx, y + n * dy]));
    }
  }
  return lines;
}

/** Touching cells of one colour, at least `size` of them. */
export function findClusters(board: Board, size: number): Point[][] {
  const { width } = board;
  const seen = new Set<number>();
  const clusters: Point[][] = [];
  for (const start of cellsOn(board)) {
    const color = colorAt(board, ...start);
    const cluster: Point[] = [];
    const join = (x: number, y: number): void => {
      if (colorAt(board, x, y) !== color || seen.has(y * width + x)) return;
      seen.add(y * width + x);
      cluster.push([x, y]);
    };
    if (color) join(...start);
    for (const [x, y] of cluster) for (const [dx, dy] of NEIGHBOURS) join(x + dx, y + dy);
    if (cluster.length >= size) clusters.push(cluster);
  }
  return clusters;
}

/** For `clear`. Matches go with any garbage that they touch, and each counts as a line. */
export function clearMatches(event: Events['clear'], { board, stats }: Game, matches: Point[][]): void {
  event.rows = [];
  stats.lines += matches.length;
  for (const [x, y] of matches.flat()) {
    event.cells.push([x, y]);
    for (const [dx, dy] of NEIGHBOURS) {
      if (board.blocked(x + dx, y + dy) && board.get(x + dx, y + dy)?.tag === 'garbage')
        event.cells.push([x + dx, y + dy]);
    }
  }
}

/** Each level is about a sixth faster than the last, from 45 frames a row down to 2. */
export function setLevel(game: Game, level: number): void {
  game.service<Level>('level')?.set(level);
  game.setRules({ gravity: 1 / Math.max(2, Math.round(45 * 0.86 ** (level - 1))) });
}

export const levelOf = (game: Game): number => game.service<Level>('level')?.get() ?? 1;

export function labelChain({ chain, labels }: Events['score']): void {
  const label = `Chain ${chain + 1}`;
  if (chain > 0 && !labels.includes(label)) labels.push(label);
}
