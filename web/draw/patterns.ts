// Marks that tell colours apart without their hue.

/** On a square of 10 by 10. */
const SHAPES = [
  'M2 4h6v2H2z',
  'M2.5 2.5h5v5h-5zM4 4v2h2V4z',
  'M5 2l3.2 5.6H1.8z',
  'M2 6.6 6.6 2 8 3.4 3.4 8z',
  'M3.4 2 8 6.6 6.6 8 2 3.4z',
  'M5 2.8a2.2 2.2 0 1 0 .01 0z',
  'M4.2 2h1.6v2.2H8v1.6H5.8V8H4.2V5.8H2V4.2h2.2z',
  'M2.8 2h1.4v6H2.8zM5.8 2h1.4v6H5.8z',
  'M5 1.8 8.2 5 5 8.2 1.8 5z',
];

/** Each number has a shape, and from the tenth on a set of corner pips too. */
export function drawPattern(context: OffscreenCanvasRenderingContext2D, number: number, size: number): void {
  context.save();
  context.scale(size / 10, size / 10);
  context.fill(new Path2D(SHAPES[number % SHAPES.length]));
  const pips = Math.floor(number / SHAPES.length);
  for (let corner = 0; corner < 4; corner++) {
    if (pips & (1 << corner)) context.fillRect(corner % 2 ? 7.2 : 1, corner < 2 ? 1 : 7.2, 1.8, 1.8);
  }
  context.restore();
}
