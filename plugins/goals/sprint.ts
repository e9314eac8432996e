import { definePlugin } from 'minosmith/plugin';
import { countLines } from './parts/lines.ts';

export default definePlugin({
  id: 'sprint',
  name: 'Sprint',
  description: 'Clear a set number of lines as fast as you can.',
  howTo: 'Clear the lines as fast as you can. Only your time counts.',
  playable: true,
  role: 'goal',
  base: 'guideline',
  options: {
    lines: { label: 'Lines', default: 40, min: 1, max: 1000, step: 1 },
    hold: { label: 'Allow hold', onlyWith: 'hold', default: true },
  },
  ranking: { by: [['frames', 'low']], winnersOnly: true },
  when: { score: { cleared: true }, settled: [{ cleared: true }, { changed: 'lines' }] },
  setup(_event, game) {
    // Only ever off: a game that has no hold does not gain one.
    if (!game.options.hold) game.setRules({ hold: false });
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
