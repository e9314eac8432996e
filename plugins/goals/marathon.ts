import { definePlugin } from 'minosmith/plugin';
import { countLines } from './parts/lines.ts';

export default definePlugin({
  id: 'marathon',
  name: 'Marathon',
  description: 'Score all that you can on the way to the last line, as the game speeds up.',
  howTo: 'Reach the last line with the highest score that you can.',
  playable: true,
  role: 'goal',
  base: 'guideline',
  options: { lines: { label: 'Lines', default: 150, min: 1, max: 1000, step: 1 } },
  ranking: { by: [['score', 'high']] },
  when: { score: { cleared: true }, settled: [{ cleared: true }, { changed: 'lines' }] },
  setup(_event, game) {
    countLines(game, game.options.lines);
  },
  score({ rows }, game) {
    if (rows.length > 0) countLines(game, game.options.lines);
  },
  // A game may count lines of its own, in a `score` hook that runs after this one's.
  settled(_event, game) {
    countLines(game, game.options.lines);
  },
});
