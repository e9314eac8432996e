import { definePlugin } from 'minosmith/plugin';

export default definePlugin({
  id: 'master-goal',
  name: 'Level 999',
  description: 'Reach level 999 at arcade speed, with the best grade that you can.',
  role: 'goal',
  use: ['master-speed', 'master-grades'],
  // biome-ignore format: the order reads best on one line
  ranking: { by: [['grade', 'high'], ['level', 'high'], ['frames', 'low']] },
  ready(_event, game) {
    if (game.stats.colors) game.refuse('A colour-matching game counts levels in its own way, and never reaches 999.');
  },
  score(_event, game) {
    if ((game.stats.level ?? 0) >= 999) game.end('won', 'Level 999 reached');
  },
});
