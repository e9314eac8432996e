import { definePlugin } from 'minosmith/plugin';
import type { Garbage } from '../libraries/garbage.ts';

const SHORTEST_WAIT = 30;

export default definePlugin({
  id: 'rising-floor',
  name: 'Rising floor',
  description: 'Garbage pushes up from below, ever sooner: last as long as you can.',
  howTo: 'Keep clearing the grey rows, and stay below the top for as long as you can.',
  playable: true,
  role: 'goal',
  base: 'guideline',
  use: ['garbage'],
  needs: ['garbage'],
  options: {
    seconds: { label: 'Seconds until the first row', default: 8, min: 1, max: 60, step: 1 },
    haste: { label: 'Each wait is shorter by (%)', default: 3, min: 0, max: 20, step: 1 },
  },
  ranking: { by: [['frames', 'high']] },
  ready(_event, game) {
    const rise = (game.service('garbage') as Garbage).riser(game.random);
    const schedule = (wait: number, risen: number): void => {
      game.show('Rows risen', risen);
      game.after(Math.round(wait), () => {
        rise();
        schedule(Math.max(SHORTEST_WAIT, wait * (1 - game.options.haste / 100)), risen + 1);
      });
    };
    schedule(60 * game.options.seconds, 0);
  },
});
