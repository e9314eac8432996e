import { definePlugin, type Point } from 'minosmith/plugin';
import {
  type Colors,
  checkColors,
  clearMatches,
  findClusters,
  labelChain,
  paint,
  setLevel,
  setUpColors,
} from './parts/colors.ts';

/** By the state turned to: a blocked pair is pushed away from the side that its outer cell swings to. */
const PUSHES: Point[] = [
  [0, -1],
  [-1, 0],
  [0, 1],
  [1, 0],
];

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
  },
  deal: paint,
  rotate(event) {
    const { id, rotation } = event.piece;
    event.kicks = [...event.kicks, ...(id === 'Pair' ? [PUSHES[rotation]] : PUSHES.slice(1))];
  },
  clear(event, game) {
    // A pair that lands on a step breaks in two before anything pops.
    game.board.settle('cells');
    clearMatches(event, game, findClusters(game.board, 4));
    event.fall = 'cells';
  },
  score(event, game) {
    const popped = event.removed.length;
    if (popped === 0) return;
    const chainPower = event.chain === 0 ? 0 : Math.min(512, 4 * 2 ** event.chain);
    event.points += 10 * popped * Math.max(1, chainPower + popped - 4);
    labelChain(event);
    if (event.boardEmpty) {
      event.points += 2000;
      event.labels.push('All clear');
    }
    setLevel(game, game.options.level + Math.floor(game.stats.lines / 10));
  },
});
