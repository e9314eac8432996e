import { definePlugin, type Game } from 'minosmith/plugin';

const INSTANT_FROM = 19;
let rises = 0;

function setLevel(game: Game, level: number): void {
  game.stats.level = level;
  const seconds = (0.8 - 0.007 * (level - 1)) ** (level - 1);
  game.setRules({ gravity: level >= INSTANT_FROM ? 20 : 1 / (60 * seconds) });
}

export default definePlugin({
  id: 'guideline-speed',
  name: 'Modern speed',
  description: 'The level rises every ten lines, and pieces fall faster until they drop at once from level 19.',
  role: 'speed',
  options: { level: { label: 'Starting level', default: 1, min: 1, max: 30, step: 1 } },
  setup(_event, game) {
    setLevel(game, game.options.level);
  },
  score(_event, game) {
    const due = Math.floor(game.stats.lines / 10);
    if (due <= rises) return;
    setLevel(game, (game.stats.level ?? 1) + due - rises);
    rises = due;
  },
});
