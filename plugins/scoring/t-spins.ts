import { definePlugin, type Point } from 'minosmith/plugin';

export default definePlugin({
  id: 't-spins',
  name: 'T-spins',
  description: 'A T that is turned into a tight corner counts as a spin.',
  category: 'Scoring',
  when: { lock: { piece: 'T', lastMove: 'rotate' } },
  lock(event, game) {
    const { lastMove } = event;
    if (lastMove.kind !== 'rotate') return;
    // Where pieces are enlarged, one cell stands for each block of cells.
    const size = game.rules.cellSize;
    const cells = event.cells.filter((_, index) => index % (size * size) === 0);
    if (cells.length !== 4) return;
    const touches = ([ax, ay]: Point, [bx, by]: Point): boolean => Math.abs(ax - bx) + Math.abs(ay - by) === size;
    // Found from the cells, so that it holds in any rotation system.
    const middle = cells.find((cell) => cells.filter((other) => touches(cell, other)).length === 3);
    if (!middle) return;
    const [x, y] = middle;
    // The two arms cancel out, which leaves the direction of the point.
    const pointX = cells.reduce((sum, cell) => sum + cell[0] - x, 0);
    const pointY = cells.reduce((sum, cell) => sum + cell[1] - y, 0);
    const corners = (dx: number, dy: number): number =>
      Number(game.board.blocked(x + dx + dy, y + dy + dx)) + Number(game.board.blocked(x + dx - dy, y + dy - dx));
    const front = corners(pointX, pointY);
    if (front + corners(-pointX, -pointY) < 3) return;
    const [kickX, kickY] = lastMove.kick;
    const longKick = lastMove.turn !== 2 && Math.abs(kickX) === size && Math.abs(kickY) === 2 * size;
    event.spin = front === 2 || longKick ? 'full' : 'mini';
  },
});
