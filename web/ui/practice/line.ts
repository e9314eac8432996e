import type { Point } from '../../../core/plugin-api.ts';

/** The cells after the first point, up to the second. A fast pointer crosses several between two events. */
export function lineOf([x1, y1]: Point, [x2, y2]: Point): Point[] {
  const steps = Math.max(Math.abs(x2 - x1), Math.abs(y2 - y1));
  const along = (from: number, to: number, step: number): number => Math.round(from + ((to - from) * step) / steps);
  return Array.from({ length: steps }, (_, i) => [along(x1, x2, i + 1), along(y1, y2, i + 1)]);
}
