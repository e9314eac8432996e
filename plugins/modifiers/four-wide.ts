import { definePlugin, type Game } from 'minosmith/plugin';
import { changeRow, rowOf } from './parts/rows.ts';

const STARTER = { color: '#9aa3b5', tag: 'starter' };
let combo = 0;

function setCombo(game: Game, count: number): void {
  combo = count;
  game.stats.bestCombo = Math.max(game.stats.bestCombo ?? 0, combo);
  game.show('Clears in a row', combo);
  game.show('Best run', game.stats.bestCombo);
}

/** Takes the player's cells away and lays three on what is left: with three over, every piece can clear a row. */
function restart({ board, rules }: Game): void {
  const size = rules.cellSize;
  let floor = 0;
  for (let y = 0; y < board.height; y++) {
    changeRow(board, y, (cell) => (cell?.group !== undefined || cell?.tag === STARTER.tag ? null : cell));
    if (rowOf(board, y).some(Boolean)) floor = y + 1;
  }
  const columns = Math.min(3 * size, board.width - size);
  for (let y = floor; y < Math.min(floor + size, board.height); y++) {
    for (let x = 0; x < columns; x++) board.set(x, y, STARTER);
  }
}

export default definePlugin({
  id: 'four-wide',
  name: '4-wide',
  description: 'Combo practice in a well four columns wide: clear a row with every piece.',
  category: 'Board',
  conflicts: ['puzzle'],
  options: { restart: { label: 'Start afresh when a combo breaks', default: true } },
  setup(_event, game) {
    game.setRules({ columns: 4 });
  },
  ready(_event, game) {
    if (!game.rules.clearsRows) game.refuse('4-wide practice is about clearing rows, and in this game none clear.');
    restart(game);
    setCombo(game, 0);
  },
  score(event, game) {
    if (!event.piece) return;
    const clears = event.rows.length > 0;
    if (!clears && combo > 0 && game.options.restart) {
      game.announce(`Run of ${combo}`);
      restart(game);
    }
    setCombo(game, clears ? combo + 1 : 0);
  },
});
