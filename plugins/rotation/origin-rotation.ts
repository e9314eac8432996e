import { definePlugin } from 'minosmith/plugin';

export default definePlugin({
  id: 'origin-rotation',
  name: 'Origin rotation',
  description: 'A piece turns about its first cell, with no kicks.',
  role: 'rotation',
  rotate({ from, piece }, game) {
    // Turning keeps the order of cells, so it is enough to put the first one back where it was.
    const [fromX, fromY] = game.cellsOf(from)[0];
    const [toX, toY] = game.cellsOf(piece)[0];
    piece.x += fromX - toX;
    piece.y += fromY - toY;
  },
});
