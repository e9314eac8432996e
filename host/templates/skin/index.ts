import { definePlugin } from 'minosmith/plugin';
import backdrop from './backdrop.webp';
import cell from './cell.png';
import clear from './clear.wav';
import lock from './lock.wav';
import { voice } from './notes.ts';

const TIME = { stepsInBar: 4, framesInStep: 30 };

export default definePlugin({
  id: 'my-plugin',
  name: 'My plugin',
  description: 'Round sweets at dusk.',
  // Any part may be left out.
  skin: {
    // Draw it in greys: mid grey becomes each cell's colour, and black and white stay as they are.
    cell,
    // Keep it dark and quiet, as pieces and white drawings lie on it.
    backdrop,
    grid: '#ffffff10',
    // The others are move, rotate, hold, hardDrop, spin, quad, count, won and lost.
    sounds: { lock, clear },
    // Or import an .ogg, .mp3 or .wav file, and name that here.
    music: {
      // The lead, the bass, and a plucked voice.
      voices: [
        voice(['E5:2 C5 A4 | C5:3 F5 | E5 G5 E5 C5 | D5:3 -'], TIME),
        voice(['A2:4 | F2:4 | C3:4 | G2:4'], TIME),
        voice(['- C4 E4 C4 | - C4 F4 C4 | - C4 E4 G4 | - B3 D4 G4'], TIME),
      ],
    },
  },
});
