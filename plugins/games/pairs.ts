import { type Drawing, definePlugin, type Game, type Point } from 'minosmith/plugin';
import blobs from './art/blobs.webp';
import {
  ACROSS,
  type Colors,
  cellsOn,
  checkColors,
  clearMatches,
  colorAt,
  findClusters,
  labelChain,
  paint,
  setLevel,
  setUpColors,
  UP,
} from './parts/colors.ts';
import { drawGround, dress, notePlaces, showPops } from './parts/pops.ts';

/** By the state turned to: a blocked pair is pushed away from the side that its outer cell swings to. */
const PUSHES: Point[] = [
  [0, -1],
  [-1, 0],
  [0, 1],
  [1, 0],
];

const BLOBS = dress(blobs);
const MOST_NECKS = 400;

const meadow = (x: number): string => (x % 2 ? '#16303f' : '#132a38');

/** Blobs of one colour cling to each other, but for those that are about to fall on a `gap`. */
function drawNecks({ board, rules, draw }: Game, gaps: readonly { x: number; y: number }[] = []): void {
  const colorIfStill = (x: number, y: number): string | undefined =>
    gaps.some((gap) => gap.x === x && gap.y <= y) ? undefined : colorAt(board, x, y);
  const necks: Drawing[] = [];
  for (const [x, y] of rules.fadeAfter === null ? cellsOn(board).slice(0, MOST_NECKS) : []) {
    const fill = colorIfStill(x, y);
    for (const [dx, dy] of fill ? [ACROSS, UP] : [])
      if (colorIfStill(x + dx, y + dy) === fill)
        necks.push({ rect: [x + 0.22 + 0.5 * dx, y + 0.22 + 0.5 * dy, 0.56, 0.56], fill });
  }
  draw('necks', necks, 'under');
}

export default definePlugin({
  id: 'pairs',
  name: 'Chain Pairs',
  description: 'Four touching cells of a colour pop, and what falls may pop again: build long chains.',
  howTo: 'Join four of a colour to pop them, and stack so that what falls pops too.',
  playable: true,
  options: {
    colors: { label: 'Colours', default: 4, min: 3, max: 6, step: 1 },
    level: { label: 'Starting level', subject: 'level', default: 1, min: 1, max: 20, step: 1 },
  },
  use: ['level'],
  provides: { colors: (game): Colors => ({ count: game.options.colors }) },
  conflicts: ['colors', 'puzzle'],
  stats: { lines: { label: 'Groups' }, pieces: { label: 'Pairs' } },
  actions: { rotate180: { label: 'Flip the pair' } },
  rules: {
    clearsRows: false,
    width: 6,
    height: 12,
    hiddenRows: 4,
    spawnRow: -1,
    previews: 2,
    hold: false,
    clearDelay: 24,
  },
  pieces: [{ id: 'Pair', shape: ['#', '#'], pivot: [0, 0] }],
  setup(event, game) {
    setUpColors(event, 'Pair');
    setLevel(game, game.options.level);
  },
  ready(_event, game) {
    checkColors(game);
    drawGround(game, meadow);
  },
  resized: (_event, game) => void drawGround(game, meadow),
  deal: (event, game) => paint(event, game, BLOBS),
  spawn: (_event, game) => void drawNecks(game),
  rotate(event) {
    const { id, rotation } = event.piece;
    event.kicks = [...event.kicks, ...(id === 'Pair' ? [PUSHES[rotation]] : PUSHES.slice(1))];
  },
  clear(event, game) {
    // A pair that lands on a step breaks in two before anything pops.
    game.board.settle('cells');
    clearMatches(event, game, findClusters(game.board, 4));
    event.fall = 'cells';
    notePlaces(event, game);
  },
  score(event, game) {
    const popped = event.removed.length;
    if (popped === 0) return;
    const chainPower = event.chain === 0 ? 0 : Math.min(512, 4 * 2 ** event.chain);
    event.points += 10 * popped * Math.max(1, chainPower + popped - 4);
    labelChain(event);
    drawNecks(game, event.removed);
    showPops(event, game, meadow);
    if (event.boardEmpty) {
      event.points += 2000;
      event.labels.push('All clear');
    }
    setLevel(game, game.options.level + Math.floor(game.stats.lines / 10));
  },
});
