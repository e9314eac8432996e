// For goals that are played in rounds, each with a board and a fixed queue of its own.
import type { Events, Game } from 'minosmith/plugin';

/** Frames for which the last round stays in view. */
const PAUSE = 45;

let layOut: (() => void) | null = null;
let misses = 0;

/** The queue changes now. The board is wiped, and `draw` called, as the round's first piece spawns. */
export function startRound(game: Game, queue: readonly string[], draw: () => void): void {
  game.queue = queue.map((id) => ({ id }));
  game.held = null;
  game.setRules({ spawnDelay: PAUSE });
  layOut = draw;
}

export const isBetweenRounds = (): boolean => layOut !== null;

/** Returns false, having ended the game, if that was the last life. */
export function survivesMiss(game: Game, lives: number): boolean {
  misses++;
  game.show('Lives', lives - misses);
  if (misses < lives) game.announce('Try again');
  else game.end('lost', 'Out of lives');
  return misses < lives;
}

/** A plugin that plays rounds spreads these among its own fields. */
export const roundHooks = {
  // For other plugins to name in `conflicts`, if they would spoil a board that is laid out exactly.
  provides: { puzzle: (): object => ({}) },
  deal(event: Events['deal']): undefined {
    event.piece = null;
  },
  spawn(_event: Events['spawn'], { board, setRules }: Game): undefined {
    if (!layOut) return;
    for (let y = 0; y < board.height; y++) for (let x = 0; x < board.width; x++) board.set(x, y, null);
    setRules({ spawnDelay: undefined });
    layOut();
    layOut = null;
  },
};
