import { definePlugin } from 'minosmith/plugin';
import { drawnAs, type StateTable } from './parts/states.ts';

const STATES: StateTable = {
  I: ['..../..../####/....', '..#./..#./..#./..#.'],
  O: ['##/##'],
  T: ['.../###/.#.', '.#./##./.#.', '.#./###/...', '.#./.##/.#.'],
  S: ['.../.##/##.', '.#./.##/..#'],
  Z: ['.../##./.##', '..#/.##/.#.'],
  J: ['.../###/..#', '.#./.#./##.', '#../###/...', '.##/.#./.#.'],
  L: ['.../###/#..', '##./.#./.#.', '..#/###/...', '.#./.#./.##'],
};

export default definePlugin({
  id: 'nrs',
  name: 'NRS',
  description: 'The 8-bit rotation system: pieces lean to the right and never kick.',
  role: 'rotation',
  ...drawnAs(STATES),
  spawn({ piece }, game) {
    // The engine centres a piece to the left on a tie.
    const columns = game.cellsOf(piece).map(([x]) => x);
    const roomLeft = Math.min(...columns);
    const roomRight = game.board.width - 1 - Math.max(...columns);
    if (roomRight > roomLeft) piece.x += 1;
  },
});
