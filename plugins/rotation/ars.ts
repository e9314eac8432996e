import { definePlugin } from 'minosmith/plugin';
import { STATES, wallKicks } from './parts/arcade.ts';
import { restyle } from './parts/states.ts';

export default definePlugin({
  id: 'ars',
  name: 'ARS',
  description: 'The arcade rotation system: pieces spawn flat side up and kick one column at most.',
  role: 'rotation',
  setup(event) {
    event.pieces = event.pieces.map((piece) => restyle(piece, STATES));
  },
  rotate(event, game) {
    event.kicks = wallKicks(event, game);
  },
});
