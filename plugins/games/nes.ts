import { definePlugin } from 'minosmith/plugin';
import type { Level } from '../libraries/level.ts';

export default definePlugin({
  id: 'nes',
  name: '8-bit classic',
  description: 'The 1989 console rules: one preview, no hold, no kicks and no time to slide.',
  howTo: 'Fill rows to clear them, four at once if you can. Press soft drop anew for each piece.',
  playable: true,
  use: ['level', 'tetrominoes', 'nes-randomizer', 'nrs', 'nes-scoring', 'nes-speed'],
  options: { level: { label: 'Starting level', subject: 'level', default: 0, min: 0, max: 29, step: 1 } },
  rules: {
    spawnRow: -2,
    previews: 1,
    hold: false,
    ghost: false,
    halfTurns: false,
    hardDrop: 'off',
    lockDelay: 'gravity',
    das: 16,
    arr: 6,
    autoShift: 'counter',
    softDrop: 'strict',
    softDropDelay: 3,
    softDropRate: 1 / 2,
    heldRotation: 'off',
    startDelay: 96,
    blockOut: 'lock',
  },
  setup(_event, game) {
    // At 0 the speed plugin keeps its own starting level, whichever plugin that is.
    if (game.options.level > 0) game.service<Level>('level')?.jumpTo(game.options.level);
  },
});
