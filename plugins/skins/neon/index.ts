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
  id: 'neon',
  name: 'Neon',
  description: 'Glowing tubes over a city at night, with arcade bleeps and a chase.',
  skin: {
    cell,
    backdrop,
    grid: '#7a8cff1a',
    sounds: { move, rotate, hold, hardDrop, lock, spin, clear, quad, count, won, lost },
    music,
  },
});
