import { definePlugin } from 'minosmith/plugin';

export default definePlugin({
  id: 'trominoes',
  name: 'Trominoes',
  description: 'The two pieces of three cells: a bar and a corner.',
  role: 'pieces',
  // Points rather than pictures, so that the middle cell can come first.
  // biome-ignore format: a piece to a line
  pieces: [
    { id: 'I3', shape: [[0, 0], [-1, 0], [1, 0]], color: '#4fb8e8' },
    { id: 'L3', shape: [[0, 0], [0, 1], [1, 0]], color: '#f2a65a' },
  ],
});
