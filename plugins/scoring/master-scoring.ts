import { definePlugin } from 'minosmith/plugin';
import type { Level } from '../libraries/level.ts';

let combo = 1;

export default definePlugin({
  id: 'master-scoring',
  name: 'Arcade scoring',
  description: 'A clear pays more at a higher level, after a soft drop and in a combo, and fourfold on an empty board.',
  role: 'scoring',
  use: ['level'],
  score(event, game) {
    const rows = event.rows.length;
    if (rows === 0) {
      if (event.piece) combo = 1;
      return;
    }
    combo += 2 * rows - 2;
    const base = Math.ceil(((game.service<Level>('level')?.get() ?? 0) + rows) / 4) + event.softDrop;
    event.points += base * rows * combo * (event.boardEmpty ? 4 : 1);
    if (rows === 4) event.labels.push('Quad');
    if (event.boardEmpty) event.labels.push('All clear');
  },
});
