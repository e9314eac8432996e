import type { Point } from '../../../core/plugin-api.ts';

/** An SVG path along the outer edges of these cells, each of which is a unit square named by its top left corner. */
export function borderOf(cells: readonly Point[]): string {
  const filled = new Set(cells.map(String));
  const edge = (neighbour: Point, path: string): string => (filled.has(String(neighbour)) ? '' : path);
  return cells
    .flatMap(([x, y]) => [
      edge([x, y - 1], `M${x} ${y}h1`),
      edge([x, y + 1], `M${x} ${y + 1}h1`),
      edge([x - 1, y], `M${x} ${y}v1`),
      edge([x + 1, y], `M${x + 1} ${y}v1`),
    ])
    .join('');
}
