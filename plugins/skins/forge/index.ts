import { definePlugin } from 'minosmith/plugin';
import backdrop from './backdrop.webp';
import cell from './cell.webp';
import { music } from './music.ts';
import clear from './sounds/clear.wav';
import count from './sounds/count.wav';
import hardDrop from './sounds/hard-drop.wav';
import hold from './sounds/hold.wav';
import lock from './sounds/lock.wav';
import lost from './sounds/lost.wav';
import move from './sounds/move.wav';
import quad from './sounds/quad.wav';
import rotate from './sounds/rotate.wav';
import spin from './sounds/spin.wav';
import won from './sounds/won.wav';

export default definePlugin({
  id: 'forge',
  name: 'Forge',
  description: 'Riveted plates of hammered metal by firelight, with anvils and a work song.',
  skin: {
    cell,
    backdrop,
    grid: '#ffb0700f',
    sounds: { move, rotate, hold, hardDrop, lock, spin, clear, quad, count, won, lost },
    music,
  },
});
