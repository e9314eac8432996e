import { definePlugin } from 'minosmith/plugin';

export default definePlugin({
  id: 'nes',
  name: '8-bit classic',
  description: 'The 1989 console rules: one preview, no hold, no kicks and no time to slide.',
  playable: true,
  use: ['tetrominoes', 'nes-randomizer', 'nrs', 'nes-scoring', 'nes-speed'],
  options: { level: { label: 'Starting level', default: 0, min: 0, max: 29, step: 1 } },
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
    softDropRate: 1 / 2,
  },
  setup(_event, { options, stats }) {
    // At 0 the speed plugin keeps its own starting level, whichever plugin that is.
    if (options.level > 0) stats.level = options.level;
  },
});
