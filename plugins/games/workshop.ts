import { definePlugin, type PieceDefinition, type Point } from 'minosmith/plugin';

const MIDDLE: Point = [2, 2];

const STARTER_SET: PieceDefinition[] = [
  {
    id: 'Pebble',
    shape: ['.....', '.....', '..#..', '.....', '.....'],
    color: '#f7d774',
    edgeColor: '#c99a2e',
    rotatable: false,
  },
  {
    id: 'Brick',
    shape: ['.....', '.....', '..##.', '.....', '.....'],
    color: '#f29a7a',
    edgeColor: '#b85c3e',
  },
  {
    id: 'Elbow',
    shape: ['.....', '..#..', '..##.', '.....', '.....'],
    color: '#9fdc8a',
    edgeColor: '#4f9a48',
  },
  {
    id: 'Crate',
    shape: ['.....', '.##..', '.##..', '.....', '.....'],
    color: '#d9b38c',
    edgeColor: '#94683c',
    rotatable: false,
  },
  {
    id: 'Anvil',
    shape: ['.....', '..#..', '.###.', '.....', '.....'],
    color: '#c3a1f2',
    edgeColor: '#7d55c4',
  },
  {
    id: 'Clamp',
    shape: ['.....', '.#.#.', '.###.', '.....', '.....'],
    color: '#f59cc0',
    edgeColor: '#c04f84',
  },
  {
    id: 'Beam',
    shape: ['.....', '.....', '#####', '.....', '.....'],
    color: '#86d4f0',
    edgeColor: '#3a8fb8',
  },
];

export default definePlugin({
  id: 'workshop',
  name: 'Workshop',
  description: 'Play with pieces of your own, each drawn on a 5 by 5 grid.',
  howTo: 'Fill rows with your own pieces to clear them.',
  playable: true,
  use: ['bag', 'srs', 'guideline-scoring', 'guideline-speed'],
  options: { pieces: { label: 'Pieces', default: STARTER_SET } },
  setup(event, game) {
    const own = game.options.pieces.map((piece) => ({ ...piece, pivot: piece.pivot ?? MIDDLE }));
    if (own.length === 0) game.refuse('The workshop has no pieces. Add at least one.');
    // Pieces that other plugins bring are dealt alongside.
    const others = event.pieces.filter(({ id }) => !own.some((piece) => piece.id === id));
    event.pieces = [...own, ...others];
  },
});
