// Which of several boxes lies next in a direction.

export type Way = 'Up' | 'Right' | 'Down' | 'Left';
export type Box = Pick<DOMRect, 'left' | 'right' | 'top' | 'bottom'>;

/** A sideways step keeps to its row if it can. A step up or down takes the next row, even where that is out of line. */
const STRAYING = { sideways: 8, upright: 0.04 };

/** Neighbours may overlap by this many pixels. */
const OVERLAP = 6;

export function isUpright(way: Way): boolean {
  return way === 'Up' || way === 'Down';
}

/** The box as if `way` led towards greater numbers. */
function facing({ left, right, top, bottom }: Box, way: Way) {
  const [near, far, low, high] = isUpright(way) ? [top, bottom, left, right] : [left, right, top, bottom];
  return way === 'Down' || way === 'Right' ? { near, far, low, high } : { near: -far, far: -near, low, high };
}

/** Infinity for a box that does not lie that way. */
export function distance(from: Box, to: Box, way: Way): number {
  const [a, b] = [facing(from, way), facing(to, way)];
  const gap = b.near - a.far;
  // A button on the corner of a card lies to each side of the card's middle.
  const isWithin = b.near >= a.near && b.far <= a.far && b.low >= a.low && b.high <= a.high;
  if ((isWithin ? b.near - (a.near + a.far) / 2 : gap + OVERLAP) < 0) return Infinity;
  const astray = Math.max(0, b.low - a.high, a.low - b.high);
  return Math.max(0, gap) + astray * STRAYING[isUpright(way) ? 'upright' : 'sideways'] + Math.abs(b.low - a.low) / 1000;
}

export function least<T>(items: readonly T[], costOf: (item: T) => number): T | undefined {
  const costs = items.map(costOf);
  const lowest = Math.min(...costs);
  return lowest < Infinity ? items[costs.indexOf(lowest)] : undefined;
}
