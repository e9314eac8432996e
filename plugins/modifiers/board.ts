import { definePlugin } from 'minosmith/plugin';

/** The engine's limits on a board's rows, hidden ones included. */
const FEWEST_ROWS = 4;
const MOST_ROWS = 200;

export default definePlugin({
  id: 'board',
  name: 'Board size',
  description: 'Plays on a board of any width and height.',
  category: 'Board',
  options: {
    width: { label: 'Columns', default: 10, min: 2, max: 100, step: 1 },
    height: { label: 'Rows', default: 20, min: 1, max: MOST_ROWS, step: 1 },
  },
  setup(_event, game) {
    const { width, height } = game.options;
    const hiddenRows = Math.min(Math.max(game.rules.hiddenRows, FEWEST_ROWS - height), MOST_ROWS - height);
    game.setRules({ width, height, hiddenRows });
  },
});
