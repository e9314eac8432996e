import { definePlugin, type Game, type Piece } from 'minosmith/plugin';
import type { Level } from '../libraries/level.ts';

/** The piece as it spawned, until the player's next input. A turn from there is one that was held. */
let untouched: Piece | null = null;

function retireGhost(game: Game): void {
  if (game.rules.ghost && (game.service<Level>('level')?.get() ?? 0) >= 100) game.setRules({ ghost: false });
}

export default definePlugin({
  id: 'master',
  name: 'Master',
  description: 'The arcade climb to level 999, through instant gravity, for a grade from 9 to GM.',
  howTo: 'Clear rows to reach level 999. Soft drop locks a piece, and a turn held as it enters turns it at once.',
  playable: true,
  use: [
    'level',
    'tetrominoes',
    'master-randomizer',
    'ars',
    'master-scoring',
    'master-speed',
    'master-grades',
    'master-goal',
  ],
  rules: {
    spawnRow: -2,
    previews: 1,
    hold: false,
    halfTurns: false,
    hardDrop: 'off',
    das: 16,
    arr: 1,
    softDropRate: 1,
    softDropLocks: true,
    heldRotation: 'always',
  },
  spawn({ piece }, game) {
    untouched = { ...piece };
    retireGhost(game);
  },
  input() {
    untouched = null;
  },
  rotate(event) {
    const { x, y, rotation } = event.from;
    if (x === untouched?.x && y === untouched.y && rotation === untouched.rotation) event.kicks = [[0, 0]];
  },
  score(_event, game) {
    retireGhost(game);
  },
});
