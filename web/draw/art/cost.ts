// A guess at the work of drawing a figure, made beforehand, as a canvas cannot be stopped once it is asked.
import { type Figure, numbersAt } from './figures.ts';

/** A place is given this much work, counted in coats of paint over all of it. Drawings beyond that are left out. */
export const MOST_COATS = 64;

const COATS_A_LETTER = 0.01;
/** Edges as long as this many times the place's width and height cost a coat. */
const EDGES_A_COAT = 20;
/** In one path, edges that cross cost by the square of their length. */
const CROSSING_EDGES = 60;

/** The most, anywhere on its way. `across` and `up` are the place's size in cells. */
export function coatsOf(figure: Figure, across: number, up: number): number {
  const at = (progress: number): number => coatsAt(figure, numbersAt(figure, progress), across, up);
  return figure.from ? Math.max(at(0), at(0.5), at(1)) : at(1);
}

function coatsAt(figure: Figure, numbers: readonly number[], across: number, up: number): number {
  const { kind, drawing } = figure;
  const stroke = figure.stroke ? numbers[1] : 0;
  const cover = (width: number, height: number): number =>
    (Math.min(across, Math.abs(width) + stroke) * Math.min(up, Math.abs(height) + stroke)) / (across * up);
  if (kind === 'rect') return cover(numbers[4], numbers[5]);
  if (kind === 'sprite') return 2 * cover(numbers[4], numbers[5]);
  if (kind === 'circle') return cover(2 * numbers[4], 2 * numbers[4]);
  if ('text' in drawing)
    return drawing.text.length * (COATS_A_LETTER + cover(numbers[4], numbers[4])) * (stroke ? 3 : 1);
  let [left, right, low, high, length] = [Infinity, -Infinity, Infinity, -Infinity, 0];
  for (let n = 2; n < numbers.length; n += 2) {
    const x = numbers[n];
    const y = numbers[n + 1];
    left = Math.min(left, x);
    right = Math.max(right, x);
    low = Math.min(low, y);
    high = Math.max(high, y);
    if (n > 2)
      length += Math.min(across + up, Math.abs(x - numbers[n - 2]) + Math.abs(y - numbers[n - 1]) + 2 * stroke);
  }
  const edges = ((stroke ? 2 : 1) * length) / (across + up);
  const box = cover(right - left, high - low);
  const area = figure.fill ? box : Math.min(box, (length * stroke) / (across * up));
  return length === 0 ? cover(0, 0) : area + edges / EDGES_A_COAT + (edges / CROSSING_EDGES) ** 2;
}
