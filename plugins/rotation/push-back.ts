import { definePlugin } from 'minosmith/plugin';

/** The least shift that brings every position within 0 to `size - 1`. */
function pushInside(positions: number[], size: number): number {
  return Math.max(0, -Math.min(...positions)) - Math.max(0, Math.max(...positions) - (size - 1));
}

export default definePlugin({
  id: 'push-back',
  name: 'Push-back rotation',
  description: 'A turn that pokes through a wall or the floor is pushed back inside, and fails if there is no room.',
  role: 'rotation',
  rotate(event, { board, cellsOf }) {
    const cells = cellsOf(event.piece);
    const columns = cells.map(([x]) => x);
    const rows = cells.map(([, y]) => y);
    event.kicks = [[pushInside(columns, board.width), pushInside(rows, board.height)]];
  },
});
