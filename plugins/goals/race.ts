import { definePlugin } from 'minosmith/plugin';
import { countLines } from './parts/lines.ts';

let told = 0;
let bestRival = 0;

export default definePlugin({
  id: 'race',
  name: 'Race',
  description: 'Everyone gets the same pieces, and the first to clear the lines wins.',
  howTo: 'Clear the lines before anyone else does.',
  category: 'Versus',
  role: 'goal',
  base: 'guideline',
  options: { lines: { label: 'Lines', default: 40, min: 1, max: 1000, step: 1 } },
  ranking: { by: [['frames', 'low']], winnersOnly: true },
  setup(_event, game) {
    countLines(game, game.options.lines);
  },
  settled(_event, game) {
    if (game.stats.lines === told) return;
    told = game.stats.lines;
    game.send(told / game.options.lines, 'all');
    countLines(game, game.options.lines);
  },
  // A share of the way and not a count, as a handicap may give each player another distance.
  receive({ message }, game) {
    bestRival = Math.max(bestRival, message as number);
    game.show('Best rival', { value: Math.min(100, Math.round(100 * bestRival)), max: 100 });
  },
});
