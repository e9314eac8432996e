// The looks in which a cell is a part of a larger shape. `joins` is as in joins.ts, on the screen.
import type { Style } from '../../../core/engine/cells.ts';
import { alphaOf } from '../opacity.ts';

type Context = OffscreenCanvasRenderingContext2D;

/** The cell's share of the shape, `inset` from the shape's edge. It runs on beyond the sides that are joined. */
function shapeOf(size: number, joins: number, inset: number, radius: number): Path2D {
  const path = new Path2D();
  const half = size / 2;
  const edge = half - inset;
  for (let side = 0; side < 4; side++) {
    // Each corner is drawn as the top right one, and turned.
    const [cos, sin] = [[1, 0, -1, 0][side], [0, 1, 0, -1][side]];
    const at = (x: number, y: number): [number, number] => [half + x * cos - y * sin, half + x * sin + y * cos];
    const [up, right, corner] = [side, (side + 1) % 4, side + 4].map((bit) => joins & (1 << bit));
    if (up && right && !corner) {
      path.lineTo(...at(edge, -size));
      path.arcTo(...at(edge, -edge), ...at(size, -edge), inset);
      path.lineTo(...at(size, -edge));
    } else if (up || right) path.lineTo(...at(right ? size : edge, up ? -size : -edge));
    else {
      path.lineTo(...at(0, -edge));
      path.arcTo(...at(edge, -edge), ...at(edge, 0), Math.max(0, radius - inset));
    }
  }
  path.closePath();
  return path;
}

export function drawJoined(context: Context, { color, edgeColor }: Style, size: number, joins: number): void {
  const gap = Math.max(1, Math.round(size / 30));
  const rim = gap + Math.max(1, Math.round(size / 14));
  const [outer, inner] = [gap, rim].map((inset) => shapeOf(size, joins, inset, size * 0.32));
  const fill = (path: Path2D, style: string, alpha = 1): void => {
    context.fillStyle = style;
    context.globalAlpha = alpha;
    context.fill(path, 'evenodd');
  };
  fill(outer, edgeColor ?? color);
  if (!edgeColor) fill(outer, '#1a080055', alphaOf(color));
  fill(inner, color);
  context.save();
  context.clip(inner);
  // Light along the top of the shape, and shade along its bottom.
  for (const [shade, way] of [['#ffffff55', 1] as const, ['#00000026', -1] as const]) {
    const band = new Path2D();
    band.rect(0, 0, size, size);
    band.addPath(inner, { f: way * Math.round(size / 9) });
    fill(band, shade, alphaOf(color));
  }
  context.restore();
  context.globalAlpha = 1;
}

export function drawOutline(context: Context, { color, edgeColor }: Style, size: number, joins: number): void {
  const band = shapeOf(size, joins, 0, 0);
  band.addPath(shapeOf(size, joins, Math.max(1, Math.round(size / 10)), 0));
  context.fillStyle = edgeColor ?? color;
  context.fill(band, 'evenodd');
}
