import { definePlugin, type Game } from 'minosmith/plugin';
import type { Garbage } from '../libraries/garbage.ts';

let garbage: Garbage;
let rise: () => void;
/** Rows that are still under the floor. */
let buried = 0;

/** Garbage comes up until it fills half of the board. */
function topUp(game: Game): void {
  const most = Math.max(1, Math.floor(game.rules.height / 2 / game.rules.cellSize));
  for (let rows = garbage.count(); rows < most && buried > 0; rows++, buried--) rise();
}

function countLeft(game: Game): number {
  const left = buried + garbage.count();
  game.show('Rows left', left);
  if (left === 0) game.end('won', 'Floor reached');
  return left;
}

export default definePlugin({
  id: 'dig',
  name: 'Dig race',
  description: 'Dig through rows of garbage to the floor as fast as you can.',
  howTo: 'Fill the hole in each grey row until none is left.',
  playable: true,
  role: 'goal',
  base: 'guideline',
  use: ['garbage'],
  needs: ['garbage'],
  options: { rows: { label: 'Rows of garbage', default: 18, min: 1, max: 1000, step: 1 } },
  ranking: { by: [['frames', 'low']], winnersOnly: true },
  ready(_event, game) {
    if (!game.rules.clearsRows) game.refuse('A dig race needs a game in which full rows clear.');
    garbage = game.service('garbage') as Garbage;
    rise = garbage.riser(game.random);
    buried = game.options.rows;
    game.show('Rows left', buried);
    topUp(game);
  },
  score({ removed }, game) {
    if (removed.some(({ tag }) => tag === garbage.cell.tag)) countLeft(game);
  },
  settled({ rows }, game) {
    // Another plugin may have taken garbage away without a clear.
    const isBare = countLeft(game) === buried;
    if (buried > 0 && (rows > 0 || isBare)) topUp(game);
  },
});
