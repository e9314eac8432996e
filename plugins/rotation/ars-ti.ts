import { definePlugin } from 'minosmith/plugin';
import { STATES, tetrominoOf, wallKicks } from './parts/arcade.ts';
import { drawnAs } from './parts/states.ts';

export default definePlugin({
  id: 'ars-ti',
  name: 'ARS with floor kicks',
  description: 'The later arcade rotation system, in which I kicks off walls, and I and T kick once off the floor.',
  role: 'rotation',
  ...drawnAs(STATES),
  rotate(event, game) {
    const { from, piece } = event;
    const touches = (dx: number, dy: number): boolean => !game.fits({ ...from, x: from.x + dx, y: from.y + dy });
    const mayClimb = !from.floorKicks && touches(0, -1);
    const id = tetrominoOf(from, game);

    event.kicks = wallKicks(event, game);
    if (id === 'I' && piece.rotation % 2 === 0) {
      if (touches(-1, 0) || touches(1, 0)) event.kicks.push([1, 0], [2, 0], [-1, 0]);
    } else if (id === 'I') {
      if (mayClimb) event.kicks.push([0, 1], [0, 2]);
    } else if (id === null || (id === 'T' && piece.rotation === 2)) {
      if (mayClimb) event.kicks.push([0, 1]);
    }
  },
});
