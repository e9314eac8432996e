import { definePlugin } from 'minosmith/plugin';
import { kicker, kickTable, restyle } from './parts/super.ts';

const kick = kicker(
  kickTable({
    '0>1': '1,0 -2,0 -2,-1 1,2',
    '1>0': '-1,0 2,0 -1,-2 2,1',
    '1>2': '-1,0 2,0 -1,2 2,-1',
    '2>1': '-2,0 1,0 -2,1 1,-2',
    '2>3': '2,0 -1,0 2,1 -1,-2',
    '3>2': '1,0 -2,0 1,2 -2,-1',
    '3>0': '1,0 -2,0 1,-2 -2,1',
    '0>3': '-1,0 2,0 2,-1 -1,2',
    '0>2': '0,1',
    '2>0': '0,-1',
    '1>3': '1,0',
    '3>1': '-1,0',
  }),
);

export default definePlugin({
  id: 'srs-plus',
  name: 'SRS+',
  description: 'SRS in which the long piece kicks alike to the left and to the right.',
  role: 'rotation',
  setup(event) {
    event.pieces = event.pieces.map(restyle);
  },
  newSet(event) {
    event.pieces = event.pieces.map(restyle);
  },
  rotate: kick,
});
