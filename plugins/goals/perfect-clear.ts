import { definePlugin, type Game } from 'minosmith/plugin';
import type { Garbage } from '../libraries/garbage.ts';
import { digPit, type Pit } from './parts/pit.ts';
import { roundHooks, startRound, survivesMiss } from './parts/rounds.ts';

let pit: Pit;
let piecesLeft = 0;
let emptied = false;
let solved = 0;

function play(game: Game, withHint: boolean): void {
  const { depths, pieces } = pit;
  const { cell } = game.service('garbage') as Garbage;
  const rows = Math.max(...depths);
  const queue = pieces.map(({ id }) => id);
  piecesLeft = pieces.length;
  emptied = false;
  startRound(game, queue, () => {
    depths.forEach((depth, x) => {
      for (let y = 0; y < rows - depth; y++) game.board.set(x, y, cell);
    });
    const solution = pieces.flatMap(({ id, cells }, turn) => {
      const { color = cell.color } = game.definitionOf(id);
      return cells.map(([x, depth]) => ({ x, y: rows - 1 - depth, color, glyph: String(turn + 1) }));
    });
    game.overlay('hint', withHint ? solution : null);
  });
}

export default definePlugin({
  id: 'perfect-clear',
  name: 'Perfect-clear trainer',
  description: 'Empty the board with just the pieces given; there is always a way, and a miss reveals it.',
  howTo: 'Place the pieces given so that no cell is left on the board.',
  playable: true,
  role: 'goal',
  base: 'guideline',
  use: ['garbage'],
  needs: ['garbage'],
  options: {
    rounds: { label: 'Boards to clear', default: 10, min: 1, max: 100, step: 1 },
    pieces: { label: 'Pieces for each board', default: 4, min: 1, max: 6, step: 1 },
    lives: { label: 'Lives', default: 10, min: 1, max: 99, step: 1 },
  },
  rules: { previews: 5 },
  ranking: { by: [['frames', 'low']], winnersOnly: true },
  ...roundHooks,
  ready(_event, game) {
    if (!game.rules.clearsRows) game.refuse('The trainer needs a game in which full rows clear.');
    pit = digPit(game, game.options.pieces);
    if (pit.pieces.length === 0) game.refuse('A perfect clear needs a piece with a flat side, and room to drop it.');
    game.show('Cleared', { value: 0, max: game.options.rounds });
    game.show('Lives', game.options.lives);
    play(game, false);
  },
  score({ piece, rows, boardEmpty }, game) {
    if (piece) piecesLeft--;
    if (rows.length > 0) game.overlay('hint', null);
    emptied = boardEmpty;
  },
  settled(_event, game) {
    const { rounds, pieces, lives } = game.options;
    if (emptied) {
      solved++;
      game.show('Cleared', { value: solved, max: rounds });
      pit = digPit(game, pieces);
      if (solved < rounds) play(game, false);
      else game.end('won', 'Every board cleared');
    } else if (piecesLeft === 0 && survivesMiss(game, lives)) {
      play(game, true);
    }
  },
});
