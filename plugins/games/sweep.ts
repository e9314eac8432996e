import { type Board, definePlugin, type Game, type Point } from 'minosmith/plugin';
import lamps from './art/lamps.webp';
import { cellsOn, checkColors, paint, setLevel, setUpColors } from './parts/colors.ts';
import { drawGround, dress, tileOf } from './parts/pops.ts';

const LAMPS = dress(lamps).slice(0, 2);
/** What the line leaves on the cells that it has passed, until they go. */
const SWEPT = { edgeColor: '#ffffff', glyph: '✦', tag: 'swept' };
const FRAMES_A_COLUMN = 15;
const MOST_FRAMES = 400;
const BLOCKS_A_LEVEL = 20;

/** The column that the line is in. */
let line = 0;
/** Blocks that it has passed since it last cleared any. */
let passed = 0;
let isClearing = false;

// biome-ignore format: a square
const blockAt = (x: number, y: number): Point[] => [[x, y], [x + 1, y], [x, y + 1], [x + 1, y + 1]];

/** The 2×2 blocks of one colour whose left half is in column `x`. They may overlap. */
function blocksFrom(board: Board, x: number): Point[][] {
  const blocks: Point[][] = [];
  for (let y = 0; board.get(x, y + 1); y++) {
    const cell = board.get(x, y);
    if (cell?.color !== board.get(x + 1, y)?.color || cell?.tag === 'garbage') continue;
    if (blockAt(x, y).every((point) => board.get(...point)?.color === cell?.color)) blocks.push(blockAt(x, y));
  }
  return blocks;
}

const night = (x: number): string => (Math.floor(x / 2) % 2 ? '#0d1530' : '#0a1026');

function lightBlocks({ board, overlay, draw }: Game): void {
  const blocks = Array.from({ length: board.width - 1 }, (_, x) => blocksFrom(board, x)).flat();
  const marks = new Map(blocks.flat().map(([x, y]) => [y * board.width + x, { x, y, color: '#ffffff40' }]));
  overlay('blocks', [...marks.values()]);
  draw(
    'blocks',
    blocks.slice(0, MOST_FRAMES).map(([[x, y]]) => ({ rect: [x, y, 2, 2], stroke: '#ffffff', strokeWidth: 0.1 })),
  );
}

/** A beam with a fading tail, which glides across its column. */
function drawLine({ draw, after, rules }: Game): void {
  const drawAt = (x: number, glide: number): void =>
    draw(
      'line',
      [1.6, 0.9, 0.4, 0.08].map((tail, n) => ({
        rect: [x - tail, 0, tail, rules.height],
        fill: n === 3 ? '#d6f7ff' : '#5fd8ff22',
        id: `${n}`,
        glide,
      })),
    );
  if (line > 0) drawAt(line + 1, FRAMES_A_COLUMN);
  else {
    drawAt(0, 0);
    after(2, () => drawAt(1, FRAMES_A_COLUMN - 2));
  }
}

/** The line gathers blocks for as long as each column has one, and clears them together in the first that has none. */
function advance(game: Game): void {
  const { board } = game;
  const blocks = blocksFrom(board, line);
  for (const [x, y] of blocks.flat()) {
    const cell = board.get(x, y);
    const sprite = tileOf(lamps, cell?.color === LAMPS[0].color ? 2 : 3);
    if (cell) board.set(x, y, { ...cell, ...SWEPT, sprite });
  }
  passed += blocks.length;
  const goesOn = Array.from({ length: board.height }, (_, y) => board.get(line, y)?.tag).includes(SWEPT.tag);
  isClearing = passed > 0 && (!goesOn || line === board.width - 1);
  if (isClearing) game.runClears();
  line = (line + 1) % board.width;
  drawLine(game);
}

export default definePlugin({
  id: 'sweep',
  name: 'Line Sweep',
  description: 'Build blocks of one colour from two-colour squares, and a passing line sweeps them away.',
  howTo: 'Make 2×2 blocks of one colour. The line clears them as it passes: the more at once, the more each pays.',
  playable: true,
  use: ['level'],
  needs: ['level'],
  provides: { colors: () => ({ count: 2 }) },
  conflicts: ['colors', 'puzzle'],
  options: { level: { label: 'Starting level', subject: 'level', default: 1, min: 1, max: 20, step: 1 } },
  rules: { clearsRows: false, width: 16, height: 10, hiddenRows: 3, previews: 3, hold: false, lockDelay: 20 },
  pieces: [{ id: 'Square', shape: ['##', '##'] }],
  stats: { lines: { label: 'Blocks' }, pieces: { label: 'Squares' }, bestSweep: { label: 'Best sweep' } },
  ranking: { by: [['score', 'high']] },
  setup(event, game) {
    setUpColors(event, 'Square');
    setLevel(game, game.options.level);
    game.stats.bestSweep = 0;
  },
  ready(_event, game) {
    checkColors(game);
    drawGround(game, night);
    drawLine(game);
    game.every(FRAMES_A_COLUMN, () => advance(game));
  },
  resized: (_event, game) => void drawGround(game, night),
  deal: (event, game) => paint(event, game, LAMPS),
  clear(event, { board }) {
    // A square that lands on a step breaks in two.
    event.fall = 'cells';
    if (isClearing) event.cells.push(...cellsOn(board).filter(([x, y]) => board.get(x, y)?.tag === SWEPT.tag));
  },
  score(event, game) {
    if (!isClearing) return;
    event.points += 40 * passed * Math.min(4, Math.ceil(passed / 3));
    game.effect({ shake: Math.min(0.3, 0.03 * passed) });
    if (passed > 1) event.labels.push(`${passed} blocks`);
    if (event.boardEmpty) {
      event.points += 1000;
      event.labels.push('All clear');
    }
    game.stats.lines += passed;
    game.stats.bestSweep = Math.max(game.stats.bestSweep ?? 0, passed);
    setLevel(game, game.options.level + Math.floor(game.stats.lines / BLOCKS_A_LEVEL));
    [passed, isClearing] = [0, false];
  },
  settled(_event, game) {
    lightBlocks(game);
  },
});
