// Which of its neighbours a cell is drawn as one with.
// Bits 0 to 3 are the sides: up, right, down, left. Bits 4 to 7 are the corners that follow each of those, clockwise.
import type { PieceView, View } from '../../core/engine/view.ts';
import type { Cell, Rules } from '../../core/plugin-api.ts';
import { opacityAt, presenceOf } from './opacity.ts';

const ACROSS = [0, 1, 0, -1, 1, 1, -1, -1];
const UP = [1, 0, -1, 0, 1, -1, -1, 1];

function joinsAt(x: number, y: number, look: Rules['look'], has: (x: number, y: number) => boolean): number {
  let joins = 0;
  const count = look === 'joined' || look === 'outline' ? 8 : 4;
  for (let bit = 0; bit < count; bit++) if (has(x + ACROSS[bit], y + UP[bit])) joins |= 1 << bit;
  return joins;
}

/** For each cell. A piece's paint may split it into groups. */
export function joinsInPiece(cells: readonly (Cell & PieceView['cells'][number])[], look: Rules['look']): number[] {
  const groupOf = (cell: Cell): number | null => (look === 'joined' ? (cell.group ?? null) : null);
  const groups = new Map(cells.map((cell) => [cell.x * 65_536 + cell.y, cell.opacity === 0 ? NaN : groupOf(cell)]));
  return cells.map((cell) => joinsAt(cell.x, cell.y, look, (x, y) => groups.get(x * 65_536 + y) === groupOf(cell)));
}

export function joinsInStack(view: View, column: number, row: number): number {
  const { groups, rules } = view;
  const { width, look } = rules;
  const group = groups[row * width + column];
  if (group === 0 && look !== 'outline') return 0;
  return joinsAt(column, row, look, (x, y) => {
    const index = y * width + x;
    if (x < 0 || x >= width || y < 0 || index >= groups.length) return false;
    if (look !== 'outline' && groups[index] !== group) return false;
    return opacityAt(view, index) > 0 && presenceOf(view.styles[view.cells[index]]) > 0;
  });
}
