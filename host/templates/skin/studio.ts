import { definePlugin, type Point } from 'minosmith/plugin';

// Drop a picture or a sound on the editor, and import it:
// import cell from './cell.png';

const HERTZ = { F2: 87.31, G2: 98, A2: 110, C3: 130.81, A4: 440, C5: 523.25, D5: 587.33, E5: 659.26, G5: 783.99 };

function notes(frames: number, names: (keyof typeof HERTZ)[]): Point[] {
  return names.map((name) => [HERTZ[name], frames]);
}

export default definePlugin({
  id: 'my-plugin',
  name: 'My plugin',
  description: 'Blue lines and a slow tune.',
  // It may also have a cell, a backdrop and sounds. Draw a cell in greys: mid grey becomes each cell's colour.
  skin: {
    grid: '#5b8cf060',
    music: {
      // The lead, and then the bass.
      voices: [notes(60, ['E5', 'C5', 'A4', 'C5', 'E5', 'G5', 'D5', 'D5']), notes(120, ['A2', 'F2', 'C3', 'G2'])],
    },
  },
});
