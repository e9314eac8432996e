import { definePlugin } from 'minosmith/plugin';

export default definePlugin({
  id: 'guideline',
  name: 'Guideline',
  description: 'The modern game: endless, with hold, spins and rising levels.',
  howTo: 'Fill rows to clear them. Four at once, spins and combos pay the most.',
  playable: true,
  use: ['tetrominoes', 'bag', 'srs', 't-spins', 'guideline-scoring', 'guideline-speed'],
});
