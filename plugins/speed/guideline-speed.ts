import { definePlugin, type Game } from 'minosmith/plugin';
import type { Level } from '../libraries/level.ts';

const INSTANT_FROM = 19;
let level: Level;
let rises = 0;

function setLevel(game: Game, to: number): void {
  level.set(to);
  const seconds = (0.8 - 0.007 * (to - 1)) ** (to - 1);
  game.setRules({ gravity: to >= INSTANT_FROM ? 20 : 1 / (60 * seconds) });
}

export default definePlugin({
  id: 'guideline-speed',
  name: 'Modern speed',
  description: 'The level rises every ten lines, and pieces fall faster until they drop at once from level 19.',
  role: 'speed',
  use: ['level'],
  needs: ['level'],
  options: { level: { label: 'Starting level', subject: 'level', default: 1, min: 1, max: 30, step: 1 } },
  when: { score: [{ cleared: true }, { changed: 'lines' }] },
  setup(_event, game) {
    level = game.service('level') as Level;
    level.onJump((to) => setLevel(game, to));
    setLevel(game, game.options.level);
  },
  score(_event, game) {
    const due = Math.floor(game.stats.lines / 10);
    if (due <= rises) return;
    setLevel(game, (level.get() ?? 1) + due - rises);
    rises = due;
  },
});
