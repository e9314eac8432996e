import { definePlugin } from 'minosmith/plugin';

export default definePlugin({
  id: 'track',
  name: 'Track',
  description: 'Cubes slide sideways along a track and stick where they touch, so keep its head clear.',
  howTo: 'Fill a line across the track to clear it. A piece sticks as soon as it touches.',
  playable: true,
  use: ['tetrominoes', 'bag', 'push-back', 'guideline-scoring', 'guideline-speed'],
  rules: { width: 9, fallsTowards: 'right', look: 'cubes', lockDelay: 0 },
  settled(_event, game) {
    // Stricter than the engine, which forgives a piece so long as part of it got in.
    const { width, height } = game.rules;
    for (let x = 0; x < width; x++) if (game.board.get(x, height)) game.end('lost', 'lockedOut');
  },
});
