import { type Board, definePlugin, type Game, type Point } from 'minosmith/plugin';
import { cellsOn, checkColors, paint, setLevel, setUpColors } from './parts/colors.ts';

/** What the line leaves on the cells that it has passed, until they go. */
const SWEPT = { edgeColor: '#ffffff', glyph: '✦', tag: 'swept' };
const FRAMES_A_COLUMN = 15;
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

function lightBlocks({ board, overlay }: Game): void {
  const cells = Array.from({ length: board.width - 1 }, (_, x) => blocksFrom(board, x)).flat(2);
  const marks = new Map(cells.map(([x, y]) => [y * board.width + x, { x, y, color: '#ffffff60' }]));
  overlay('blocks', [...marks.values()]);
}

function drawLine({ overlay, rules }: Game): void {
  overlay(
    'line',
    Array.from({ length: rules.height }, (_, y) => ({ x: line, y, color: '#7fe3ff50' })),
  );
}

/** The line gathers blocks for as long as each column has one, and clears them together in the first that has none. */
function advance(game: Game): void {
  const { board } = game;
  const blocks = blocksFrom(board, line);
  for (const [x, y] of blocks.flat()) {
    const cell = board.get(x, y);
    if (cell) board.set(x, y, { ...cell, ...SWEPT });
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
    drawLine(game);
    game.every(FRAMES_A_COLUMN, () => advance(game));
  },
  deal: paint,
  clear(event, { board }) {
    // A square that lands on a step breaks in two.
    event.fall = 'cells';
    if (isClearing) event.cells.push(...cellsOn(board).filter(([x, y]) => board.get(x, y)?.tag === SWEPT.tag));
  },
  score(event, game) {
    if (!isClearing) return;
    event.points += 40 * passed * Math.min(4, Math.ceil(passed / 3));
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
