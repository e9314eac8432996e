// Which rows of a board must be drawn again. In most frames that is a few, or none.
import type { View } from '../../core/engine/view.ts';
import { opacityAt } from './opacity.ts';

const LOOKS = ['color', 'edgeColor', 'glyph', 'opacity'] as const;

/** A style's number may be given out again. */
function isRenumbered(before: View['styles'], styles: View['styles']): boolean {
  for (const number in styles) {
    const [old, style] = [before[number], styles[number]];
    if (!old) continue;
    if (LOOKS.some((name) => old[name] !== style[name])) return true;
    if (old.sprite !== style.sprite && JSON.stringify(old.sprite) !== JSON.stringify(style.sprite)) return true;
  }
  return false;
}

function markStack(rows: Uint8Array, before: View, { cells, groups, rules: { width } }: View): void {
  const shared = Math.min(before.cells.length, cells.length);
  for (let index = Math.max(before.cells.length, cells.length) - 1; index >= 0; index--) {
    if (index < shared && before.cells[index] === cells[index] && before.groups[index] === groups[index]) continue;
    const y = Math.floor(index / width);
    // A cell's rim depends on its neighbours.
    rows.fill(1, Math.max(0, y - 1), y + 2);
    index = y * width;
  }
}

function hasFading({ styles }: View): boolean {
  for (const number in styles) if (styles[number].fadeAfter !== undefined) return true;
  return false;
}

function markFading(rows: Uint8Array, before: View, view: View): void {
  for (let index = 0; index < view.cells.length; index++) {
    const y = Math.floor(index / view.rules.width);
    if (opacityAt(before, index) !== opacityAt(view, index)) rows.fill(1, Math.max(0, y - 1), y + 2);
  }
}

function markPiece(rows: Uint8Array, { piece, ghost }: View): Uint8Array {
  for (const { y } of piece?.cells ?? []) rows[y] = 1;
  for (const point of ghost) rows[point[1]] = 1;
  return rows;
}

/**
 * For each of the lowest `count` rows, 1 if it differs; nothing if the whole picture may. The two boards have one shape,
 * and a part that is the same object in both views is taken to be the same.
 */
export function changedRows(before: View, view: View, count: number): Uint8Array | undefined {
  const rows = new Uint8Array(count);
  if (before === view) return rows;
  const { rules } = view;
  if (rules.fadeAfter !== null || before.rules.fadeAfter !== null || rules.look !== before.rules.look) return undefined;
  if (before.styles !== view.styles && isRenumbered(before.styles, view.styles)) return undefined;
  if (before.cells !== view.cells || before.groups !== view.groups) markStack(rows, before, view);
  if (hasFading(before) || hasFading(view)) markFading(rows, before, view);
  if (before.marks !== view.marks) {
    // A glyph may reach beyond its cell.
    for (const { y } of [...before.marks, ...view.marks]) rows.fill(1, Math.max(0, y - 1), Math.max(0, y + 2));
  }
  if (before.piece !== view.piece || before.ghost !== view.ghost) {
    markPiece(rows, before);
    markPiece(rows, view);
  }
  return rows;
}

/** Rows that show what stood `by` rows higher in the view before. */
export interface Fall {
  first: number;
  count: number;
  by: number;
}

const LONGEST_FALL = 4;
/** Fewer rows are as quick to draw as to copy. */
const FEWEST_FALLEN = 4;

function hasFallen(before: View, view: View, y: number, by: number): boolean {
  const { width } = view.rules;
  for (let index = y * width, old = (y + by) * width; index < (y + 1) * width; index++, old++)
    if (view.cells[index] !== before.cells[old] || view.groups[index] !== before.groups[old]) return false;
  return true;
}

/**
 * After a clear, the longest run of the `changed` rows that can be copied from higher up in the last picture. The floor's
 * row and the hidden ones have another ground, and so are never part of it.
 */
export function fallOf(before: View, view: View, changed: Uint8Array): Fall | undefined {
  if (before.cells === view.cells || before.marks.length + view.marks.length > 0) return undefined;
  if (hasFading(before) || hasFading(view)) return undefined;
  const [covered, wasCovered] = [view, before].map((each) => markPiece(new Uint8Array(changed.length), each));
  const top = Math.min(view.cells.length / view.rules.width, view.rules.height, changed.length);
  let best: Fall | undefined;
  for (let by = 1; by <= LONGEST_FALL; by++) {
    let [alike, count] = [0, 0];
    for (let above = 0; above < top && above + by < view.rules.height; above++) {
      alike = hasFallen(before, view, above, by) ? alike + 1 : 0;
      // A cell's rim depends on its neighbours, so a row counts only between two that fell with it.
      const y = above - 1;
      count = alike >= 3 && changed[y] && !covered[y] && !wasCovered[y + by] ? count + 1 : 0;
      if (count > (best?.count ?? FEWEST_FALLEN - 1)) best = { first: y - count + 1, count, by };
    }
  }
  return best;
}
