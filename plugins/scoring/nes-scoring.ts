import { definePlugin } from 'minosmith/plugin';
import type { Level } from '../libraries/level.ts';

/** By the number of rows. */
const POINTS = [0, 40, 100, 300, 1200];

export default definePlugin({
  id: 'nes-scoring',
  name: '8-bit scoring',
  description: 'Pays 40, 100, 300 or 1,200 for a clear, times one more than the level.',
  role: 'scoring',
  use: ['level'],
  score(event, game) {
    const rows = event.rows.length;
    event.points += event.softDrop;
    if (rows === 0) return;
    const level = game.service<Level>('level')?.after(rows) ?? 0;
    event.points += (POINTS[rows] ?? 300 * rows) * (level + 1);
    if (rows === 4) event.labels.push('Quad');
  },
});
