import { definePlugin } from 'minosmith/plugin';
import { STATES, wallKicks } from './parts/arcade.ts';
import { drawnAs } from './parts/states.ts';

export default definePlugin({
  id: 'ars',
  name: 'ARS',
  description: 'The arcade rotation system: pieces spawn flat side up and kick one column at most.',
  role: 'rotation',
  ...drawnAs(STATES),
  rotate(event, game) {
    event.kicks = wallKicks(event, game);
  },
});
