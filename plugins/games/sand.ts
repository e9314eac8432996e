import { type Board, definePlugin, type Game, type PieceDefinition, type Point, type Sprite } from 'minosmith/plugin';
import type { Level } from '../libraries/level.ts';
import grains from './art/grains.png';
import { COLORS } from './parts/colors.ts';

/** Grains along the side of one cell of a piece. */
const GRAIN = 3;
/** The engine allows a piece 100 cells. */
const MOST_CELLS = Math.floor(100 / GRAIN ** 2);
// biome-ignore format: four directions
const NEIGHBOURS: Point[] = [[1, 0], [-1, 0], [0, 1], [0, -1]];
const BANDS_A_LEVEL = 5;
/** A band that clears within this many frames of the last one carries on its chain. */
const CHAIN_FRAMES = 150;

/** The part of the board in which a grain may be able to fall. Looking only there keeps the game light. */
let loose: { left: number; right: number; bottom: number; top: number } | null = null;
let level: Level;
let [chain, lastClear] = [0, -Infinity];

const shadeOf = (color: number, shade: number): Sprite => ({ image: grains, part: [8 * color, 8 * shade, 8, 8] });

/** Gives each grain one of four shades, by its place, so that heaps look like sand and can be seen to run. */
function roughen({ board, frame }: Game, cells: readonly Point[]): void {
  for (const [x, y] of cells) {
    const grain = board.get(x, y);
    const color = COLORS.findIndex((each) => each.color === grain?.color);
    const shade = Math.imul((x * 131 + y * 71 + frame) ** 2, 0x9e3779b1) >>> 30;
    if (grain && color >= 0) board.set(x, y, { color: grain.color, sprite: shadeOf(color, shade) });
  }
}

/** Dusk over the desert. */
function drawSky({ rules: { width, height }, draw }: Game): void {
  const sky = ['#3a1f33', '#2f1b33', '#251832', '#1c152e', '#151228', '#100f22'];
  const dune = (level: number, phase: number): Point[] => [
    [width, 0],
    [0, 0],
    ...Array.from(
      { length: 25 },
      (_, n): Point => [(n * width) / 24, height * (level + 0.03 * Math.sin(n / 4 + phase))],
    ),
  ];
  draw(
    'sky',
    [
      ...sky.map((fill, n) => ({ rect: [0, 0, width, height * (0.4 + 0.12 * n)] as const, fill })).reverse(),
      { circle: [0.72 * width, 0.31 * height, 0.14 * width], fill: '#6b3540' },
      { polygon: dune(0.27, 0), fill: '#261626' },
      { polygon: dune(0.15, 2.5), fill: '#1a101c' },
    ],
    'under',
  );
}

function crumble(piece: PieceDefinition): PieceDefinition {
  const grainsOf = ([x, y]: Point): Point[] =>
    Array.from({ length: GRAIN ** 2 }, (_, n) => [GRAIN * x + (n % GRAIN), GRAIN * y + Math.floor(n / GRAIN)]);
  const states = (piece.states as Point[][]).map((cells) => cells.flatMap(grainsOf));
  return { ...piece, shape: undefined, pivot: undefined, states };
}

function loosen(x: number, y: number): void {
  loose ??= { left: x, right: x, bottom: y, top: y };
  loose.left = Math.min(loose.left, x - 2);
  loose.right = Math.max(loose.right, x + 2);
  loose.bottom = Math.min(loose.bottom, y - 1);
  loose.top = Math.max(loose.top, y + 1);
}

function loosenAll({ width, height }: Board): void {
  loose = { left: 0, right: width - 1, bottom: 0, top: height - 1 };
}

/** Each loose grain drops a row, straight down or else down a slope. */
function trickle({ board, random, runClears }: Game): void {
  if (!loose) return;
  const { left, right, bottom, top } = loose;
  const { blocked } = board;
  loose = null;
  for (let y = Math.max(1, bottom); y <= top; y++) {
    // Rows are read from either side by chance, or heaps would lean one way.
    const side = random() < 0.5 ? 1 : -1;
    for (let x = side > 0 ? right : left; x >= left && x <= right; x -= side) {
      const grain = board.get(x, y);
      if (!grain || grain.fixed) continue;
      const to = !blocked(x, y - 1) ? x : !blocked(x + side, y - 1) ? x + side : x - side;
      if (blocked(to, y - 1)) continue;
      board.set(x, y, null);
      board.set(to, y - 1, grain);
      loosen(x, y);
    }
  }
  if (!loose) runClears();
}

/** Each patch of one colour that touches both walls. Corners do not join, or thin layers would leak into each other. */
function findBands({ width, height, get }: Board): Point[][] {
  const seen = new Uint8Array(width * height);
  const bands: Point[][] = [];
  for (let start = 0; start < height; start++) {
    const color = get(0, start)?.color;
    if (!color || seen[start * width]) continue;
    seen[start * width] = 1;
    const patch: Point[] = [[0, start]];
    for (const [fromX, fromY] of patch) {
      for (const [dx, dy] of NEIGHBOURS) {
        const x = fromX + dx;
        const y = fromY + dy;
        if (seen[y * width + x] || get(x, y)?.color !== color) continue;
        seen[y * width + x] = 1;
        patch.push([x, y]);
      }
    }
    if (patch.some(([x]) => x === width - 1)) bands.push(patch);
  }
  return bands;
}

/** From about seven seconds for the whole well down to under one. */
function setLevel(game: Game, to: number): void {
  level.set(to);
  game.setRules({ gravity: Math.min(1.5, 0.12 * 1.15 ** (to - 1)) });
}

export default definePlugin({
  id: 'sand',
  name: 'Sandfall',
  description: 'Pieces crumble into sand, and a colour clears when it joins both walls.',
  howTo: 'Pieces crumble as they land. Join the left wall to the right with one colour to clear it.',
  playable: true,
  use: ['tetrominoes', 'bag', 'level'],
  needs: ['level'],
  provides: { colors: (game) => ({ count: game.options.colors }) },
  conflicts: ['colors', 'puzzle'],
  options: {
    colors: { label: 'Colours', default: 4, min: 2, max: 6, step: 1 },
    level: { label: 'Starting level', subject: 'level', default: 1, min: 1, max: 20, step: 1 },
  },
  rules: {
    clearsRows: false,
    cellSize: GRAIN,
    width: 12 * GRAIN,
    height: 18 * GRAIN,
    hiddenRows: 5 * GRAIN,
    previews: 3,
    lockDelay: 6,
    ghost: false,
  },
  stats: { lines: { label: 'Bands' }, grains: { label: 'Grains' } },
  ranking: { by: [['score', 'high']] },
  setup(event, game) {
    const huge = event.pieces.find(({ states }) => states?.some((cells) => cells.length > MOST_CELLS));
    if (huge) game.refuse(`Piece "${huge.id}" has more than ${MOST_CELLS} cells, too many to turn into sand.`);
    event.pieces = event.pieces.map(crumble);
    level = game.service('level') as Level;
    setLevel(game, game.options.level);
    game.stats.grains = 0;
    game.every(2, () => trickle(game));
  },
  ready(_event, game) {
    // A piece for each shape and colour weighs far less than paint on every grain.
    for (const piece of game.pieces) {
      for (const [n, { color }] of COLORS.entries())
        game.definePiece({ ...piece, id: `${piece.id}/${n}`, color, sprite: shadeOf(n, 0) });
    }
    drawSky(game);
  },
  resized: (_event, game) => void drawSky(game),
  deal({ piece }, game) {
    if (piece) piece.id += `/${Math.floor(game.random() * game.options.colors)}`;
  },
  spawn({ piece }) {
    piece.x -= piece.x % GRAIN;
  },
  move({ from, piece }) {
    piece.x = from.x + GRAIN * (piece.x - from.x);
  },
  rotate(event) {
    event.kicks = [0, -1, 1, -2, 2].map((cells) => [GRAIN * cells, 0]);
  },
  lock({ cells }, game) {
    roughen(game, cells);
    loosenAll(game.board);
  },
  clear(event, { board, stats }) {
    const bands = findBands(board);
    event.cells.push(...bands.flat());
    event.fall = 'none';
    stats.lines += bands.length;
  },
  score(event, game) {
    const count = event.removed.length;
    if (count === 0) return;
    chain = game.frame - lastClear <= CHAIN_FRAMES ? chain + 1 : 1;
    lastClear = game.frame;
    event.points += count * chain * (level.get() ?? 1);
    if (chain > 1) event.labels.push(`Chain ${chain}`);
    game.stats.grains = (game.stats.grains ?? 0) + count;
    game.effect({ shake: 0.4 * chain });
    setLevel(game, game.options.level + Math.floor(game.stats.lines / BANDS_A_LEVEL));
    loosenAll(game.board);
  },
});
