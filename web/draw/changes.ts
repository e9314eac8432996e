// Which rows of a board must be drawn again. In most frames that is a few, or none.
import type { View } from '../../core/engine/view.ts';

function differ(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) !== JSON.stringify(b);
}

/** Nothing if the whole picture may have changed. */
export function changedRows(before: View, view: View): Set<number> | undefined {
  const rows = new Set<number>();
  if (before === view) return rows;
  const { width, fadeAfter } = view.rules;
  if (fadeAfter !== null || differ([before.rules, before.styles, before.marks], [view.rules, view.styles, view.marks]))
    return undefined;
  for (let index = Math.max(before.cells.length, view.cells.length) - 1; index >= 0; index--) {
    if (before.cells[index] === view.cells[index] && before.groups[index] === view.groups[index]) continue;
    const y = Math.floor(index / width);
    // A cell's rim depends on its neighbours.
    for (const near of [y - 1, y, y + 1]) rows.add(near);
    index = y * width;
  }
  if (differ([before.piece, before.ghost], [view.piece, view.ghost])) {
    for (const { piece, ghost } of [before, view]) {
      for (const { y } of piece?.cells ?? []) rows.add(y);
      for (const [, y] of ghost) rows.add(y);
    }
  }
  return rows;
}
