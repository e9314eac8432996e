import { definePlugin } from 'minosmith/plugin';
import type { Level } from '../libraries/level.ts';

export default definePlugin({
  id: 'master-goal',
  name: 'Level 999',
  description: 'Reach level 999 at arcade speed, with the best grade that you can.',
  howTo: 'Score for a grade on the way to level 999. Only a clear passes each hundred.',
  role: 'goal',
  use: ['level', 'master-speed', 'master-grades'],
  // biome-ignore format: the order reads best on one line
  ranking: { by: [['grade', 'high'], ['level', 'high'], ['frames', 'low']] },
  ready(_event, game) {
    if (!game.rules.clearsRows) game.refuse('Level 999 is reached by clearing rows, and in this game none clear.');
  },
  score(_event, game) {
    if ((game.service<Level>('level')?.get() ?? 0) >= 999) game.end('won', 'Level 999 reached');
  },
});
