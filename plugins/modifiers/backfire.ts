import { definePlugin } from 'minosmith/plugin';
import { addGarbage, attackOf, cancelGarbage, linesWaiting, raiseDueGarbage } from './parts/attacks.ts';
import { refusePuzzles } from './parts/garbage.ts';

const WAIT_FRAMES = 20;

export default definePlugin({
  id: 'backfire',
  name: 'Backfire',
  description: 'The garbage that your clears would send to an opponent comes back at you.',
  category: 'Garbage',
  options: { percent: { label: 'Percent that comes back', default: 100, min: 25, max: 400, step: 25 } },
  ready(_event, game) {
    refusePuzzles(game);
    game.show('Backfire', 0);
  },
  score(event, game) {
    const attack = attackOf(event, game);
    if (attack === null) return;
    addGarbage(Math.ceil((cancelGarbage(attack) * game.options.percent) / 100), game.frame + WAIT_FRAMES);
    game.show('Backfire', linesWaiting());
  },
  settled(_event, game) {
    if (raiseDueGarbage(game)) game.show('Backfire', linesWaiting());
  },
});
