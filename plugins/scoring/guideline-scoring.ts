import { definePlugin } from 'minosmith/plugin';
import type { Level } from '../libraries/level.ts';

/** By the number of rows. */
const POINTS = { none: [0, 100, 300, 500, 800], mini: [100, 200, 400], full: [400, 800, 1200, 1600] };
const EMPTY_BOARD = [0, 800, 1200, 1800, 2000];
const NAMES = ['', 'Single', 'Double', 'Triple', 'Quad'];

let level: Level | undefined;

function lookUp(table: number[], rows: number): number {
  const last = table.length - 1;
  return rows <= last ? table[rows] : table[last] + 400 * (rows - last);
}

export default definePlugin({
  id: 'guideline-scoring',
  name: 'Modern scoring',
  description: 'Points for clears, spins, combos, back-to-back clears and an empty board, times the level.',
  role: 'scoring',
  use: ['level'],
  dropPoints: { soft: 1, hard: 2 },
  when: { score: [{ cleared: true }, { spin: ['mini', 'full'] }, { nonZero: 'combo' }] },
  setup(_event, game) {
    level = game.service<Level>('level');
    game.stats.combo = 0;
    game.stats.backToBack = 0;
  },
  score(event, { stats }) {
    const { spin, piece } = event;
    const rows = event.rows.length;
    // Only locks count towards a combo, not the later steps of a chain.
    if (piece && rows > 0) stats.combo = (stats.combo ?? 0) + 1;
    else if (piece && stats.combo) stats.combo = 0;
    if (rows === 0 && spin === 'none') return;

    let points = lookUp(POINTS[spin], rows);
    const name = NAMES[rows] ?? `${rows} lines`;
    event.labels.push(spin === 'none' ? name : `${spin === 'mini' ? 'Mini ' : ''}${piece?.id}-spin ${name}`.trim());
    if (rows > 0) {
      const run = rows >= 4 || spin !== 'none' ? (stats.backToBack ?? 0) + 1 : 0;
      if (stats.backToBack !== run) stats.backToBack = run;
      if (run > 1) {
        points *= 1.5;
        event.labels.push('Back to back');
      }
      const combo = piece ? (stats.combo ?? 1) - 1 : 0;
      if (combo > 0) {
        points += 50 * combo;
        event.labels.push(`Combo ${combo}`);
      }
      if (event.boardEmpty) {
        points += lookUp(EMPTY_BOARD, rows) + (rows >= 4 && run > 1 ? 1200 : 0);
        event.labels.push('All clear');
      }
    }
    event.points += Math.round(points * Math.max(1, level?.get() ?? 1));
  },
});
