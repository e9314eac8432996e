import { definePlugin, type Game } from 'minosmith/plugin';
import type { Level } from '../libraries/level.ts';

const NAMES = '9 8 7 6 5 4 3 2 1 S1 S2 S3 S4 S5 S6 S7 S8 S9 GM'.split(' ');
/** The score for each grade below GM. */
const SCORES = [
  0, 400, 800, 1400, 2000, 3500, 5500, 8000, 12_000, 16_000, 22_000, 30_000, 40_000, 52_000, 66_000, 82_000, 100_000,
  120_000,
];

/** GM takes all three. Each is judged once, by the clear that reaches its level. */
const checkpoints = [
  { level: 300, score: 12_000, seconds: 4 * 60 + 15 },
  { level: 500, score: 40_000, seconds: 7 * 60 + 30 },
  { level: 999, score: 126_000, seconds: 13 * 60 + 30 },
];
let onCourse = true;

function setGrade(game: Game, grade: number): void {
  game.stats.grade = grade;
  game.show('Grade', NAMES[grade]);
}

export default definePlugin({
  id: 'master-grades',
  name: 'Grades',
  description: 'Grades the score from 9 up to 1, then S1 to S9, with GM for a fast and rich run to level 999.',
  category: 'Scoring',
  use: ['level'],
  stats: { grade: { label: 'Grade', names: NAMES } },
  setup(_event, game) {
    setGrade(game, 0);
  },
  score(event, game) {
    const { grade = 0, frames } = game.stats;
    const level = game.service<Level>('level')?.get() ?? 0;
    const score = game.stats.score + event.points;
    while (checkpoints.length > 0 && level >= checkpoints[0].level) {
      onCourse &&= score >= checkpoints[0].score && frames <= 60 * checkpoints[0].seconds;
      checkpoints.shift();
    }
    const isGrandMaster = onCourse && checkpoints.length === 0;
    const earned = isGrandMaster ? NAMES.length - 1 : SCORES.findLastIndex((least) => score >= least);
    if (earned <= grade) return;
    setGrade(game, earned);
    event.labels.push(`Grade ${NAMES[earned]}`);
  },
});
