import { definePlugin } from 'minosmith/plugin';

// State lives in ordinary variables. Every game gets fresh ones.
let streak = 0;

export default definePlugin({
  id: 'my-plugin',
  name: 'My plugin',
  description: 'A clear pays its rows squared, times the number of pieces in a row that have cleared.',
  // With this role it replaces the game's scoring. Without it, it amends the points that the game proposes.
  role: 'scoring',
  options: { points: { label: 'Points for one row', default: 100, min: 1, max: 10_000, step: 1 } },
  // Runs after every lock. A hook changes its event and returns nothing.
  score(event, game) {
    const rows = event.rows.length;
    streak = rows > 0 ? streak + 1 : 0;
    event.points += game.options.points * rows * rows * streak;
    if (streak > 1) event.labels.push(`Streak ${streak}`);
  },
});
