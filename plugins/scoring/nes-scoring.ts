import { definePlugin, type Game } from 'minosmith/plugin';

/** By the number of rows. */
const POINTS = [0, 40, 100, 300, 1200];

/**
 * Scoring hooks run before speed hooks, so the level has not risen yet. It is about to at `nextLevelAt`
 * lines if the speed plugin says so, and otherwise at each tenth line.
 */
function levelAfter(rows: number, { level, lines, nextLevelAt }: Game['stats']): number {
  if (level === undefined) return 0;
  const due = nextLevelAt ?? 10 * Math.floor((lines - rows) / 10) + 10;
  return lines < due ? level : level + 1 + Math.floor((lines - due) / 10);
}

export default definePlugin({
  id: 'nes-scoring',
  name: '8-bit scoring',
  description: 'Pays 40, 100, 300 or 1,200 for a clear, times one more than the level.',
  role: 'scoring',
  score(event, { stats }) {
    const rows = event.rows.length;
    event.points += event.softDrop;
    if (rows === 0) return;
    event.points += (POINTS[rows] ?? 300 * rows) * (levelAfter(rows, stats) + 1);
    if (rows === 4) event.labels.push('Quad');
  },
});
