import { definePlugin, type KickTable } from 'minosmith/plugin';
import { KICKS, restyle } from './parts/super.ts';

// biome-ignore format: a turn a line
const LONG_KICKS: KickTable['turns'] = {
  '0>1': [[0, 0], [-2, 0], [1, 0], [-2, -1], [1, 2]],
  '1>0': [[0, 0], [2, 0], [-1, 0], [2, 1], [-1, -2]],
  '1>2': [[0, 0], [-1, 0], [2, 0], [-1, 2], [2, -1]],
  '2>1': [[0, 0], [1, 0], [-2, 0], [1, -2], [-2, 1]],
  '2>3': [[0, 0], [2, 0], [-1, 0], [2, 1], [-1, -2]],
  '3>2': [[0, 0], [-2, 0], [1, 0], [-2, -1], [1, 2]],
  '3>0': [[0, 0], [1, 0], [-2, 0], [1, -2], [-2, 1]],
  '0>3': [[0, 0], [-1, 0], [2, 0], [-1, 2], [2, -1]],
};

export default definePlugin({
  id: 'srs',
  name: 'SRS',
  description: 'The modern rotation system, with wall and floor kicks.',
  role: 'rotation',
  kicks: [{ minSpan: 4, turns: LONG_KICKS }, { turns: KICKS }],
  setup(event) {
    event.pieces = event.pieces.map(restyle);
  },
  newSet(event) {
    event.pieces = event.pieces.map(restyle);
  },
});
