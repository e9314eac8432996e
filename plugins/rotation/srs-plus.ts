import { definePlugin, type KickTable } from 'minosmith/plugin';
import { KICKS, restyle } from './parts/super.ts';

// biome-ignore format: a turn a line
const LONG_KICKS: KickTable['turns'] = {
  '0>1': [[0, 0], [1, 0], [-2, 0], [-2, -1], [1, 2]],
  '1>0': [[0, 0], [-1, 0], [2, 0], [-1, -2], [2, 1]],
  '1>2': [[0, 0], [-1, 0], [2, 0], [-1, 2], [2, -1]],
  '2>1': [[0, 0], [-2, 0], [1, 0], [-2, 1], [1, -2]],
  '2>3': [[0, 0], [2, 0], [-1, 0], [2, 1], [-1, -2]],
  '3>2': [[0, 0], [1, 0], [-2, 0], [1, 2], [-2, -1]],
  '3>0': [[0, 0], [1, 0], [-2, 0], [1, -2], [-2, 1]],
  '0>3': [[0, 0], [-1, 0], [2, 0], [2, -1], [-1, 2]],
  '0>2': [[0, 0], [0, 1]],
  '2>0': [[0, 0], [0, -1]],
  '1>3': [[0, 0], [1, 0]],
  '3>1': [[0, 0], [-1, 0]],
};

export default definePlugin({
  id: 'srs-plus',
  name: 'SRS+',
  description: 'SRS in which the long piece kicks alike to the left and to the right.',
  role: 'rotation',
  kicks: [{ minSpan: 4, turns: LONG_KICKS }, { turns: KICKS }],
  setup(event) {
    event.pieces = event.pieces.map(restyle);
  },
  newSet(event) {
    event.pieces = event.pieces.map(restyle);
  },
});
