import { type Board, definePlugin } from 'minosmith/plugin';
import type { Garbage } from '../libraries/garbage.ts';
import { changeRow, rowOf } from './parts/rows.ts';

// A row with a fixed cell does not count as full, so a bomb holds its row until it is lit.
const BOMB = { color: '#e8543f', glyph: '✸', tag: 'bomb', fixed: true };
const LIT = { ...BOMB, fixed: false };
let garbage: Garbage;
let pieces = 0;

/** Plugs the holes of new garbage, whichever plugin raised it. */
function arm(board: Board): void {
  const { tag } = garbage.cell;
  for (let y = 0; y < board.height; y++) {
    const cells = rowOf(board, y).filter(Boolean);
    if (cells.length === 0 || cells.some((cell) => cell?.tag !== tag)) return;
    changeRow(board, y, (cell) => cell ?? BOMB);
  }
}

export default definePlugin({
  id: 'bombs',
  name: 'Bomb garbage',
  description: 'Garbage has a bomb in place of each hole: land a piece on the bomb to blow its row away.',
  howTo: 'Land a piece on a bomb to blow its row away.',
  category: 'Garbage',
  use: ['garbage'],
  needs: ['garbage'],
  conflicts: ['puzzle'],
  options: {
    rows: { label: 'Rows at the start', default: 4, min: 0, max: 50, step: 1 },
    every: { label: 'Pieces between new rows (0 for none)', default: 8, min: 0, max: 100, step: 1 },
  },
  ready(_event, game) {
    if (!game.rules.clearsRows) game.refuse('Bombs blow up rows, and in this game no rows clear.');
    garbage = game.service('garbage') as Garbage;
    const room = Math.floor(game.rules.height / 2 / game.rules.cellSize);
    for (let n = 0; n < Math.min(game.options.rows, room); n++) garbage.raise(1, game.random);
  },
  spawn(_event, { board }) {
    arm(board);
  },
  lock(event, { board }) {
    pieces++;
    for (const [x, top] of event.cells) {
      // A bomb sets off the one right below it.
      for (let y = top - 1; board.get(x, y)?.tag === BOMB.tag; y--) {
        changeRow(board, y, (cell) => (cell?.tag === BOMB.tag ? LIT : cell));
      }
    }
  },
  settled(_event, game) {
    const { every } = game.options;
    if (every === 0 || pieces < every) return;
    pieces = 0;
    garbage.raise(1, game.random);
  },
});
