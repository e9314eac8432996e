// Where a board's cells lie on its canvas, whichever way its pieces fall.
import type { View } from '../../core/engine/view.ts';
import type { Point, Rules } from '../../core/plugin-api.ts';
import { isSideways, toScreen } from './turn.ts';

export interface Room {
  /** In CSS pixels. */
  width: number;
  height: number;
}

type Shape = Pick<Rules, 'width' | 'height' | 'fallsTowards'>;

const USUAL_HEADROOM = 3;

/** Enough rows to show the piece in play, wherever it is. Give the last answer as `least` to keep the size steady. */
export function rowsToShow({ rules, piece }: Pick<View, 'rules' | 'piece'>, least = 0): number {
  let rows = Math.max(rules.height + USUAL_HEADROOM, least);
  for (const { y } of piece?.cells ?? []) rows = Math.max(rows, y + 1);
  return Math.min(rules.height + rules.hiddenRows, rows);
}

/** Columns and rows on the screen. */
export function extentOf(rules: Shape, rows: number): Point {
  return isSideways(rules.fallsTowards) ? [rows, rules.width] : [rules.width, rows];
}

/** The part of a `Layout` that drawings need. */
export type Extent = Pick<Layout, 'shape' | 'rows' | 'size' | 'width' | 'height' | 'matrix'>;

/** As large as fits in its room, with a whole number of device pixels to a cell. All of it is in device pixels. */
export class Layout {
  /** Of a cell. */
  readonly size: number;
  readonly width: number;
  readonly height: number;
  /** From a point of the board, in cells, to one of the canvas. In the order of `setTransform`. */
  readonly matrix: [number, number, number, number, number, number];

  /** `rows` are those that are drawn, some hidden ones included. */
  constructor(
    readonly shape: Shape,
    readonly rows: number,
    room: Room,
  ) {
    const [across, down] = extentOf(shape, rows);
    const size = Math.max(1, Math.floor(Math.min(room.width / across, room.height / down) * devicePixelRatio + 0.01));
    const centreOf = (x: number, y: number): number[] =>
      toScreen(shape.fallsTowards, shape.width, rows, x, y).map((place) => (place + 0.5) * size);
    const [[x0, y0], [x1, y1], [x2, y2]] = [centreOf(-0.5, -0.5), centreOf(0.5, -0.5), centreOf(-0.5, 0.5)];
    this.size = size;
    this.width = across * size;
    this.height = down * size;
    this.matrix = [x1 - x0, y1 - y0, x2 - x0, y2 - y0, x0, y0];
  }

  fits({ width, height, fallsTowards }: Shape, rows: number): boolean {
    const { shape } = this;
    return (
      rows === this.rows && width === shape.width && height === shape.height && fallsTowards === shape.fallsTowards
    );
  }

  /** Of a cell. */
  left(x: number, y: number): number {
    const { matrix } = this;
    return matrix[0] * (x + 0.5) + matrix[2] * (y + 0.5) + matrix[4] - this.size / 2;
  }

  top(x: number, y: number): number {
    const { matrix } = this;
    return matrix[1] * (x + 0.5) + matrix[3] * (y + 0.5) + matrix[5] - this.size / 2;
  }

  /** A rectangle given in the board's own cells, which may be fractions, as left, top, width and height. */
  rectOf(x: number, y: number, width: number, height: number): [number, number, number, number] {
    const { matrix } = this;
    const across = matrix[0] * width + matrix[2] * height;
    const down = matrix[1] * width + matrix[3] * height;
    return [
      Math.round(matrix[0] * x + matrix[2] * y + matrix[4] + Math.min(0, across)),
      Math.round(matrix[1] * x + matrix[3] * y + matrix[5] + Math.min(0, down)),
      Math.round(Math.abs(across)),
      Math.round(Math.abs(down)),
    ];
  }

  /** The cell under a pointer. It may lie outside the board. */
  cellAt(canvas: Element, pointer: { clientX: number; clientY: number }): Point {
    const box = canvas.getBoundingClientRect();
    const [a, b, c, d, e, f] = this.matrix;
    const across = ((pointer.clientX - box.left) / box.width) * this.width - e;
    const down = ((pointer.clientY - box.top) / box.height) * this.height - f;
    const area = this.size ** 2;
    return [Math.floor((a * across + b * down) / area), Math.floor((c * across + d * down) / area)];
  }
}
