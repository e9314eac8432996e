// How much of a cell is seen.
import type { Style } from '../../core/engine/cells.ts';
import type { View } from '../../core/engine/view.ts';

const FADE_FRAMES = 20;

/** As #rrggbbaa. */
export function inFull(color: string): string {
  return (color.length < 7 ? color.replace(/\w/g, '$&$&') : color).padEnd(9, 'f');
}

export function alphaOf(color: string): number {
  return color.length === 7 ? 1 : Number.parseInt(inFull(color).slice(7), 16) / 255;
}

/** For what stands in for a cell, such as its ghost. */
export function presenceOf({ color, edgeColor = color, glyph, sprite, opacity = 1 }: Style): number {
  return glyph || sprite ? opacity : opacity * Math.max(alphaOf(color), alphaOf(edgeColor));
}

/** Of a locked cell, or 0 where there is none. `usual` is for a cell with no `fadeAfter` of its own. */
export function opacityAt(view: View, index: number, usual: number | null = null): number {
  const style = view.styles[view.cells[index]];
  if (!style) return 0;
  const { opacity = 1, fadeAfter = usual } = style;
  // A finished game shows what had faded.
  if (fadeAfter === null || view.result) return opacity;
  const left = view.written[index] + fadeAfter - view.frame;
  return left <= 0 ? 0 : opacity * Math.min(1, left / Math.min(FADE_FRAMES, fadeAfter));
}
