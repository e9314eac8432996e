import { definePlugin, type Game } from 'minosmith/plugin';
import { GARBAGE, garbageRiser } from './parts/garbage.ts';

let rise: () => void;
/** Rows that are still under the floor. */
let buried = 0;

function garbageRows({ board, stats }: Game): number {
  let rows = 0;
  for (let y = 0; y < board.height; y++) {
    let x = 0;
    while (x < board.width && board.get(x, y)?.tag !== GARBAGE.tag) x++;
    if (x < board.width) rows++;
  }
  return Math.ceil(rows / (stats.cellSize ?? 1));
}

/** Garbage comes up until it fills half of the board. */
function topUp(game: Game): void {
  const most = Math.max(1, Math.floor(game.rules.height / 2 / (game.stats.cellSize ?? 1)));
  for (let rows = garbageRows(game); rows < most && buried > 0; rows++, buried--) rise();
}

export default definePlugin({
  id: 'dig',
  name: 'Dig race',
  description: 'Dig through rows of garbage to the floor as fast as you can.',
  playable: true,
  role: 'goal',
  base: 'guideline',
  options: { rows: { label: 'Rows of garbage', default: 18, min: 1, max: 1000, step: 1 } },
  ranking: { by: [['frames', 'low']], winnersOnly: true },
  ready(_event, game) {
    if (game.stats.colors) game.refuse('A dig race needs a game in which full rows clear.');
    rise = garbageRiser(game);
    buried = game.options.rows;
    game.show('Rows left', buried);
    topUp(game);
  },
  score({ removed }, game) {
    if (!removed.some(({ tag }) => tag === GARBAGE.tag)) return;
    const left = buried + garbageRows(game);
    game.show('Rows left', left);
    if (left === 0) game.end('won', 'Floor reached');
  },
  settled({ rows }, game) {
    if (rows > 0 && buried > 0) topUp(game);
  },
});
