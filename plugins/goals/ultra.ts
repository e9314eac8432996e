import { definePlugin } from 'minosmith/plugin';

const clock = (seconds: number): string => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;

export default definePlugin({
  id: 'ultra',
  name: 'Ultra',
  description: 'Score all that you can before the time runs out.',
  howTo: 'Score all that you can before the clock runs out.',
  playable: true,
  role: 'goal',
  base: 'guideline',
  options: { seconds: { label: 'Seconds', default: 120, min: 1, max: 3600, step: 1 } },
  rules: { victory: false },
  ranking: { by: [['score', 'high']] },
  setup(_event, game) {
    let left = game.options.seconds;
    game.show('Time left', clock(left));
    game.every(60, () => {
      left--;
      game.show('Time left', clock(left));
      if (left === 0) game.end('won', 'Time is up');
    });
  },
});
