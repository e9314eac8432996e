import { definePlugin, type Game } from 'minosmith/plugin';
import type { Level } from '../libraries/level.ts';

const LINES_A_LEVEL = 10;
/** Points are multiplied by the level, and the engine limits them. */
const MOST_LINES = 1e8;

/** Lines from all of this player's earlier games. */
let earlier = 0;

function grow(game: Game): void {
  const lines = earlier + game.stats.lines;
  const level = 1 + Math.floor(lines / LINES_A_LEVEL);
  game.service<Level>('level')?.set(level, level * LINES_A_LEVEL - earlier);
  game.show('Next level', { value: lines % LINES_A_LEVEL, max: LINES_A_LEVEL });
  game.save({ version: 1, level, lines });
}

export default definePlugin({
  id: 'zen',
  name: 'Zen',
  description: 'No gravity, no clock and no losing, with a level that is kept from one game to the next.',
  howTo: 'Take your time: nothing falls until you drop it, a full board is swept clean, and your level is kept.',
  playable: true,
  role: 'speed',
  base: 'guideline',
  use: ['level'],
  needs: ['level'],
  rules: { gravity: 0, gravityFactor: 0, lockDelay: 120 },
  stats: { frames: { hidden: true } },
  ranking: {
    by: [
      ['level', 'high'],
      ['score', 'high'],
    ],
  },
  ready(_event, game) {
    const { lines } = (game.saved ?? {}) as { lines?: number };
    earlier = Number.isSafeInteger(lines) ? Math.max(0, Math.min(Number(lines), MOST_LINES)) : 0;
    grow(game);
  },
  settled(_event, game) {
    grow(game);
  },
  topOut(event, game) {
    for (let y = 0; y < game.board.height; y++) game.board.removeRow(0);
    game.announce('A fresh start');
    event.cancel = true;
  },
});
