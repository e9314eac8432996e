import { definePlugin, type Game } from 'minosmith/plugin';

// State lives in ordinary variables. Every game gets fresh ones.
let secondsLeft = 0;

function addSeconds(game: Game, seconds: number): void {
  secondsLeft += seconds;
  game.show('Seconds left', secondsLeft);
  if (secondsLeft <= 0) game.end('lost', 'Out of time');
}

export default definePlugin({
  id: 'my-plugin',
  name: 'My plugin',
  description: 'Clear the lines before the clock runs out. Each one buys more time.',
  // A game of its own in the lobby, which stands on `base` unless the player picks another.
  playable: true,
  role: 'goal',
  base: 'guideline',
  options: {
    lines: { label: 'Lines to clear', default: 30, min: 1, max: 500, step: 1 },
    seconds: { label: 'Seconds at the start', default: 60, min: 5, max: 600, step: 1 },
  },
  ranking: { by: [['frames', 'low']], winnersOnly: true },
  setup(_event, game) {
    addSeconds(game, game.options.seconds);
    // Time is in frames, 60 a second.
    game.every(60, () => addSeconds(game, -1));
  },
  // Runs when a piece has locked and everything that it cleared has gone.
  settled(event, game) {
    addSeconds(game, 2 * event.rows);
    if (game.stats.lines >= game.options.lines) game.end('won', 'Beat the clock');
  },
});
