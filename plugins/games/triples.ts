import { definePlugin } from 'minosmith/plugin';

export default definePlugin({
  id: 'triples',
  name: 'Triples',
  description: 'A gentle game of three-cell pieces that turn about their middle cell.',
  howTo: 'Fill rows with the two small pieces to clear them.',
  playable: true,
  use: ['trominoes', 'bag', 'origin-rotation', 'guideline-scoring', 'guideline-speed'],
});
