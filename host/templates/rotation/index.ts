import { definePlugin } from 'minosmith/plugin';

export default definePlugin({
  id: 'my-plugin',
  name: 'My plugin',
  description: 'A turn that is blocked slides sideways to find room, and failing that climbs a row.',
  // A game has one plugin with this role, so this one replaces its own.
  role: 'rotation',
  options: { reach: { label: 'Columns that a turn may slide', default: 2, min: 0, max: 5, step: 1 } },
  // `event.piece` is turned already. It takes the first of `event.kicks` at which it fits; y grows upwards.
  rotate(event, game) {
    const side = event.turn === -1 ? -1 : 1;
    event.kicks = [[0, 0]];
    for (let x = 1; x <= game.options.reach; x++) event.kicks.push([side * x, 0], [-side * x, 0]);
    event.kicks.push([0, 1]);
  },
});
