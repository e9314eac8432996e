import type { Game } from 'minosmith/plugin';

let shown: number | undefined;

/** Shows how far off `goal` lines are, and wins the game on reaching them. */
export function countLines(game: Game, goal: number): void {
  const left = Math.max(0, goal - game.stats.lines);
  if (left === shown) return;
  shown = left;
  game.show('Lines left', left);
  if (left === 0) game.end('won', goal === 1 ? 'Line cleared' : `${goal} lines cleared`);
}
