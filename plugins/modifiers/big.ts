import { definePlugin, type PieceDefinition, type Point } from 'minosmith/plugin';

/** The engine allows a piece 100 cells. */
const MOST_CELLS = 25;
/** The states that it has made, as a new set may hold pieces of the old one. */
const enlarged = new Set<string>();

const isHuge = ({ states = [] }: PieceDefinition): boolean => states.some((cells) => cells.length > MOST_CELLS);

function block([x, y]: Point): Point[] {
  return [0, 1, 2, 3].map((corner) => [2 * x + (corner % 2), 2 * y + (corner < 2 ? 1 : 0)]);
}

function enlarge(piece: PieceDefinition): PieceDefinition {
  const states = (piece.states as Point[][]).map((cells) => cells.flatMap(block));
  enlarged.add(`${piece.id} ${states}`);
  return { ...piece, shape: undefined, pivot: undefined, states };
}

export default definePlugin({
  id: 'big',
  name: 'Big',
  description: 'Pieces are twice the size and move two columns a step; two rows make one line.',
  category: 'Board',
  rules: { cellSize: 2 },
  setup(event, game) {
    const huge = event.pieces.find(isHuge);
    if (huge) game.refuse(`Piece "${huge.id}" has more than ${MOST_CELLS} cells, too many to double in size.`);
    event.pieces = event.pieces.map(enlarge);
  },
  newSet(event) {
    event.pieces = event.pieces.map((piece) =>
      isHuge(piece) || enlarged.has(`${piece.id} ${piece.states}`) ? piece : enlarge(piece),
    );
  },
  ready(_event, game) {
    const { width } = game.board;
    if (width % 2 === 1) game.refuse(`Big pieces cannot fill a row of ${width} columns. Choose an even width.`);
  },
  deal({ piece }) {
    if (piece?.paint) piece.paint = piece.paint.flatMap((cell) => [cell, cell, cell, cell]);
  },
  spawn({ piece }) {
    piece.x -= Math.abs(piece.x % 2);
  },
  move({ from, piece }) {
    piece.x += piece.x - from.x;
  },
  rotate(event) {
    event.kicks = event.kicks.map(([x, y]) => [2 * x, 2 * y]);
  },
  clear(event, { board }) {
    // Every second row goes as loose cells, which neither the line count nor the scoring sees.
    for (const y of event.rows.filter((_, index) => index % 2 === 1)) {
      for (let x = 0; x < board.width; x++) event.cells.push([x, y]);
    }
    event.rows = event.rows.filter((_, index) => index % 2 === 0);
  },
});
