import { definePlugin } from 'minosmith/plugin';

export default definePlugin({
  id: 'guideline',
  name: 'Guideline',
  description: 'The modern game: endless, with hold, spins and rising levels.',
  playable: true,
  use: ['tetrominoes', 'bag', 'srs', 't-spins', 'guideline-scoring', 'guideline-speed'],
});
