import { definePlugin, type Game, type Piece } from 'minosmith/plugin';

/** The piece as it spawned, until the player's next input. A turn from there is one that was held. */
let untouched: Piece | null = null;

function retireGhost(game: Game): void {
  if ((game.stats.level ?? 0) >= 100 && game.rules.ghost) game.setRules({ ghost: false });
}

export default definePlugin({
  id: 'master',
  name: 'Master',
  description: 'The arcade climb to level 999, through instant gravity, for a grade from 9 to GM.',
  playable: true,
  use: ['tetrominoes', 'master-randomizer', 'ars', 'master-scoring', 'master-speed', 'master-grades', 'master-goal'],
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
