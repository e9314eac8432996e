import { definePlugin } from 'minosmith/plugin';
import type { Garbage, GarbageQueue } from '../libraries/garbage.ts';
import { attackOf, raiseDueGarbage } from './parts/attacks.ts';

const WAIT_FRAMES = 20;
let queue: GarbageQueue;

export default definePlugin({
  id: 'backfire',
  name: 'Backfire',
  description: 'The garbage that your clears would send to an opponent comes back at you.',
  category: 'Garbage',
  use: ['garbage'],
  needs: ['garbage'],
  conflicts: ['puzzle'],
  options: { percent: { label: 'Percent that comes back', default: 100, min: 25, max: 400, step: 25 } },
  ready(_event, game) {
    queue = (game.service('garbage') as Garbage).queue(game.random);
    game.show('Backfire', 0);
  },
  score(event, game) {
    const attack = attackOf(event, game);
    if (attack === null) return;
    queue.add(Math.ceil((queue.cancel(attack) * game.options.percent) / 100), WAIT_FRAMES);
    game.show('Backfire', queue.waiting());
  },
  settled(_event, game) {
    if (raiseDueGarbage(game, queue)) game.show('Backfire', queue.waiting());
  },
});
