// Taking cells off the board, and how the rest falls.
import { BOARD_CELLS } from '../limits.ts';
import type { Fall } from '../plugin-api.ts';
import type { Board } from './board.ts';

export const FALLS = ['rows', 'cells', 'sticky', 'groups', 'none'] as const satisfies readonly Fall[];

/** Numbers in `Removal.cells` for each cell: its index on the board, its style and its packed group. */
export const REMOVED_STRIDE = 3;

// Marked pure so that the guest, which imports only this file's constants, leaves it out.
const scratch = /* @__PURE__ */ new Uint8Array(BOARD_CELLS);

export interface Removal {
  /** Lowest first, each once. */
  rows: number[];
  cells: number[];
}

/** `rows` and the board indexes in `cells` may repeat. */
export function remove(board: Board, rows: readonly number[], cells: readonly number[], fall: Fall): Removal {
  const removal: Removal = { rows: [], cells: [] };
  if (rows.length > 0 || cells.length > 0) {
    const { width, styles, groups } = board;
    const gone = scratch.subarray(0, board.stackHeight() * width).fill(0);
    removal.rows = [...new Set(rows)].sort((a, b) => a - b);
    for (const y of removal.rows) gone.fill(1, y * width, (y + 1) * width);
    for (const index of cells) if (styles[index] !== 0) gone[index] = 1;
    for (let index = 0; index < gone.length; index++) {
      if (gone[index] === 0 || styles[index] === 0) continue;
      removal.cells.push(index, styles[index], groups[index]);
      styles[index] = 0;
    }
    if (fall === 'rows') closeUp(board, gone);
  }
  if (fall !== 'rows' && fall !== 'none') settle(board, fall);
  return removal;
}

function closeUp(board: Board, gone: Uint8Array): void {
  const { width, styles } = board;
  for (let x = 0; x < width; x++) {
    let gap = 0;
    for (let index = x; index < gone.length; index += width) {
      if (gone[index] !== 0) gap += width;
      else if (gap === 0 || styles[index] === 0) continue;
      else if (board.isFixed(index)) gap = 0;
      else board.moveCell(index, index - gap);
    }
  }
}

/** Gives each filled cell the number of the body that it drops with. Body 0 is the floor and all fixed cells. */
function findBodies(
  board: Board,
  fall: 'cells' | 'sticky' | 'groups',
  size: number,
): { bodyOf: Int32Array; count: number } {
  const { width, styles, groups } = board;
  const bodyOf = new Int32Array(size);
  const open: number[] = [];
  let count = 1;
  const isLoose = (index: number): boolean => styles[index] !== 0 && bodyOf[index] === 0 && !board.isFixed(index);
  const join = (index: number, group: number): void => {
    if (!isLoose(index) || (fall === 'groups' && groups[index] !== group)) return;
    bodyOf[index] = count;
    open.push(index);
  };
  for (let start = 0; start < size; start++) {
    if (!isLoose(start)) continue;
    const group = groups[start];
    bodyOf[start] = count;
    for (let index: number | undefined = start; index !== undefined && fall !== 'cells'; index = open.pop()) {
      if (index % width > 0) join(index - 1, group);
      if (index % width < width - 1) join(index + 1, group);
      if (index >= width) join(index - width, group);
      if (index + width < size) join(index + width, group);
    }
    count++;
  }
  return { bodyOf, count };
}

/**
 * A body drops by the gap below it plus the drop of whatever is there, at most. The least such sum is a
 * shortest path to the floor, which also lets bodies that hook into each other fall together.
 */
export function settle(board: Board, fall: 'cells' | 'sticky' | 'groups'): void {
  const { width, styles } = board;
  const top = board.stackHeight();
  const { bodyOf, count } = findBodies(board, fall, top * width);
  const carried: [body: number, gap: number][][] = Array.from({ length: count }, () => []);
  for (let x = 0; x < width; x++) {
    let below = 0;
    let gap = 0;
    for (let index = x; index < bodyOf.length; index += width) {
      if (styles[index] === 0) {
        gap++;
        continue;
      }
      if (bodyOf[index] !== below) carried[below].push([bodyOf[index], gap]);
      below = bodyOf[index];
      gap = 0;
    }
  }

  const drops = new Int32Array(count).fill(-1);
  const byDrop: number[][] = Array.from({ length: top + 1 }, (_, drop) => (drop === 0 ? [0] : []));
  byDrop.forEach((bodies, drop) => {
    for (const body of bodies) {
      if (drops[body] >= 0) continue;
      drops[body] = drop;
      for (const [above, gap] of carried[body]) byDrop[drop + gap]?.push(above);
    }
  });

  for (let index = 0; index < bodyOf.length; index++) {
    const drop = drops[bodyOf[index]];
    if (drop > 0) board.moveCell(index, index - drop * width);
  }
}
