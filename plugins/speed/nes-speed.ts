import { definePlugin, type Game } from 'minosmith/plugin';
import type { Level } from '../libraries/level.ts';

/** By level. From level 29 it is one. */
const FRAMES_A_ROW = [48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2];

let level: Level;

function setLevel(game: Game, to: number, nextAt?: number): void {
  level.set(to, nextAt);
  game.setRules({ gravity: 1 / (FRAMES_A_ROW[to] ?? 1) });
}

export default definePlugin({
  id: 'nes-speed',
  name: '8-bit speed',
  description: 'The 8-bit levels and pauses, from 48 frames a row at level 0 to one at level 29.',
  role: 'speed',
  use: ['level'],
  needs: ['level'],
  options: { level: { label: 'Starting level', subject: 'level', default: 0, min: 0, max: 29, step: 1 } },
  rules: { spawnDelay: 10, clearDelay: 18 },
  setup(_event, game) {
    level = game.service('level') as Level;
    level.onJump((to) => setLevel(game, to));
    level.set(game.options.level);
  },
  // Not in `setup`, so that a game can choose the starting level in its own.
  ready(_event, game) {
    const start = level.get() ?? 0;
    setLevel(game, start, Math.min(10 * start + 10, Math.max(100, 10 * start - 50)));
  },
  lock({ cells }, game) {
    // 10 frames in the bottom two rows, and 2 more for each further four.
    const row = Math.min(...cells.map(([, y]) => y));
    game.setRules({ spawnDelay: Math.min(18, 10 + 2 * Math.floor((row + 2) / 4)) });
  },
  score(_event, game) {
    const [{ lines }, due] = [game.stats, level.nextAt() ?? 0];
    if (lines < due) return;
    const rises = 1 + Math.floor((lines - due) / 10);
    setLevel(game, (level.get() ?? 0) + rises, due + 10 * rises);
  },
});
