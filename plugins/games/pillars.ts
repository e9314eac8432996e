import { type Board, definePlugin, type Game, type Point } from 'minosmith/plugin';
import gems from './art/gems.webp';
import * as colors from './parts/colors.ts';
import { drawGround, dress, notePlaces, showPops, tileOf } from './parts/pops.ts';

const DIRECTIONS: Point[] = [colors.ACROSS, colors.UP, [1, 1], [1, -1]];
const GEMS = dress(gems);
const STAR = { color: '#3ec6c0', glyph: '★', tag: 'star', sprite: tileOf(gems, GEMS.length) };
const PIECES_A_STAR = 40;
let dealt = 0;

const stone = (x: number): string => (x % 2 ? '#1d1238' : '#150d2b');

/** A golden arch above each column. */
function drawHall(game: Game): void {
  const { width, height } = game.rules;
  const arch = (x: number): Point[] =>
    Array.from({ length: 9 }, (_, n) => [
      x + 0.5 - 0.5 * Math.cos((n * Math.PI) / 8),
      height - 0.7 + 0.6 * Math.sin((n * Math.PI) / 8),
    ]);
  drawGround(
    game,
    stone,
    Array.from({ length: width }, (_, x) => ({ line: arch(x), stroke: '#b8913f', strokeWidth: 0.06 })),
  );
}

/** The stars, and every gem of a colour that one has landed on. */
function starMatches(board: Board): Point[][] {
  const cells = colors.cellsOn(board);
  const stars = cells.filter(([x, y]) => board.get(x, y)?.tag === STAR.tag);
  if (stars.length === 0) return [];
  const struck = new Set([STAR.color, ...stars.flatMap(([x, y]) => colors.colorAt(board, x, y - 1) ?? [])]);
  return [cells.filter(([x, y]) => struck.has(colors.colorAt(board, x, y) ?? ''))];
}

export default definePlugin({
  id: 'pillars',
  name: 'Gem Pillars',
  description: 'Shuffle falling pillars of three gems to line up three of a kind across, down or diagonally.',
  howTo: 'Shuffle the gems to line up three alike in any direction. Stars take every gem like the one below.',
  playable: true,
  options: {
    colors: { label: 'Colours', default: 5, min: 3, max: 6, step: 1 },
    level: { label: 'Starting level', subject: 'level', default: 1, min: 1, max: 20, step: 1 },
  },
  use: ['level'],
  provides: { colors: (game): colors.Colors => ({ count: game.options.colors }) },
  conflicts: ['colors', 'puzzle'],
  stats: { lines: { label: 'Matches' }, pieces: { label: 'Pillars' } },
  actions: { rotateCw: { label: 'Shuffle down' }, rotateCcw: { label: 'Shuffle up' }, rotate180: { hidden: true } },
  rules: {
    clearsRows: false,
    width: 6,
    height: 13,
    hiddenRows: 4,
    spawnRow: -1,
    previews: 1,
    hold: false,
    clearDelay: 20,
  },
  // Every state has the same three cells in another order, so a turn moves each gem down and the lowest to the top.
  pieces: [{ id: 'Pillar', states: [0, 1, 2].map((turns) => [5, 4, 3].map((y): Point => [0, (y - turns) % 3])) }],
  setup(event, game) {
    colors.setUpColors(event, 'Pillar');
    colors.setLevel(game, game.options.level);
  },
  ready(_event, game) {
    colors.checkColors(game);
    drawHall(game);
  },
  resized: (_event, game) => void drawHall(game),
  deal(event, game) {
    colors.paint(event, game, GEMS);
    if (event.piece && ++dealt % PIECES_A_STAR === 0) event.piece.paint?.fill(STAR);
  },
  clear(event, game) {
    const { board } = game;
    board.settle('cells');
    const stars = event.chain === 0 ? starMatches(board) : [];
    colors.clearMatches(event, game, stars.length > 0 ? stars : colors.findLines(board, DIRECTIONS, 3));
    event.fall = 'cells';
    notePlaces(event, game);
  },
  score(event, game) {
    if (event.removed.length === 0) return;
    event.points += 10 * event.removed.length * (event.chain + 1) * colors.levelOf(game);
    colors.labelChain(event);
    showPops(event, game, stone);
    colors.setLevel(game, game.options.level + Math.floor(game.stats.lines / 12));
  },
});
