// How a cell looks. Each look is drawn once at its exact size, and then copied.
import type { Style } from '../../core/engine/cells.ts';
import type { PieceView } from '../../core/engine/view.ts';
import type { Rules } from '../../core/plugin-api.ts';
import { drawPattern } from './patterns.ts';

type Context = OffscreenCanvasRenderingContext2D;

const MOST_SPRITES = 1500;
/** Below this many pixels a cell is a plain square. */
const LEAST_DETAIL = 6;

export function inkOn(color: string): string {
  const digits = color.length < 7 ? color.replace(/\w/g, '$&$&') : color;
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(digits.slice(at, at + 2), 16));
  return red * 0.3 + green * 0.59 + blue * 0.11 > 105 ? '#17100c' : '#fff7ec';
}

export function drawGlyph(
  context: CanvasText & CanvasTextDrawingStyles,
  glyph: string,
  x: number,
  y: number,
  size: number,
): void {
  context.font = `700 ${Math.round(size * 0.62)}px system-ui, sans-serif`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  context.fillText(glyph, x + size / 2, y + size * 0.54, size);
}

function fill(context: Context, ...styles: (string | CanvasGradient)[]): void {
  for (const style of styles) {
    context.fillStyle = style;
    context.fill();
  }
}

/** The rim runs on into the cells of the same group, on the sides in `joined`. */
function drawFlat(context: Context, { color, edgeColor }: Style, size: number, joined: number): void {
  const gap = Math.max(1, Math.round(size / 30));
  const [up, right, down, left] = [1, 2, 4, 8].map((side) => ((joined & side) === 0 ? gap : 0));
  const round = (a: number, b: number): number => (a && b ? size / 6 : 0);
  context.beginPath();
  context.roundRect(left, up, size - left - right, size - up - down, [
    round(up, left),
    round(up, right),
    round(down, right),
    round(down, left),
  ]);
  if (edgeColor) fill(context, edgeColor);
  else fill(context, color, '#1a080040');
  const rim = Math.max(gap + 1, Math.round(size / 8));
  const sheen = context.createLinearGradient(0, rim, 0, size * 0.7);
  sheen.addColorStop(0, '#ffffff48');
  sheen.addColorStop(1, '#ffffff00');
  context.beginPath();
  context.roundRect(rim, rim, size - 2 * rim, size - 2 * rim, size / 10);
  fill(context, color, sheen);
}

function drawCube(context: Context, { color, edgeColor }: Style, size: number): void {
  const depth = Math.round(size / 4);
  const [near, far] = [0.5, size - 0.5];
  const side = far - depth;
  const faces: [shade: string, corners: number[]][] = [
    ['#ffffff66', [near, depth, depth, near, far, near, side, depth]],
    ['#00000055', [side, depth, far, near, far, side, side, far]],
    ['#00000000', [near, depth, side, depth, side, far, near, far]],
  ];
  context.strokeStyle = edgeColor ?? '#00000070';
  context.lineWidth = Math.max(1, size / 24);
  context.lineJoin = 'round';
  for (const [shade, corners] of faces) {
    context.beginPath();
    for (let i = 0; i < corners.length; i += 2) context.lineTo(corners[i], corners[i + 1]);
    context.closePath();
    fill(context, color, shade);
    context.stroke();
  }
  // Glyphs and patterns go on the front face.
  context.translate(0, depth);
  context.scale(0.75, 0.75);
}

/** Draws one style at one size. `x` and `y` are whole pixels. */
export type Brush = (context: CanvasRenderingContext2D, x: number, y: number, joined: number) => void;

/** A bitmap is quicker to copy than a canvas. */
export function bitmapOf(width: number, height: number, draw: (context: Context) => void): ImageBitmap {
  const canvas = new OffscreenCanvas(width, height);
  draw(canvas.getContext('2d') as Context);
  return canvas.transferToImageBitmap();
}

export class Skin {
  private readonly brushes = new Map<string, Brush>();
  /** In all the brushes together. */
  private spriteCount = 0;
  private readonly patternNumbers = new Map<string, number>();

  /** The colours of `set` take the first patterns, so that a piece has the same one in every game. */
  constructor(
    readonly patterns = false,
    set: readonly PieceView[] = [],
  ) {
    for (const { cells } of set) this.patternOf(cells[0].color);
  }

  brush(style: Style, look: Rules['look'], size: number): Brush {
    const key = `${style.color} ${style.edgeColor} ${style.glyph} ${look} ${size}`;
    let brush = this.brushes.get(key);
    if (!brush) {
      if (this.brushes.size === MOST_SPRITES) this.forget();
      brush = this.makeBrush(style, look, size);
      this.brushes.set(key, brush);
    }
    return brush;
  }

  /** Drops all that has been drawn so far. */
  forget(): void {
    this.brushes.clear();
    this.spriteCount = 0;
  }

  private patternOf(color: string): number {
    if (!this.patternNumbers.has(color) && this.patternNumbers.size < MOST_SPRITES)
      this.patternNumbers.set(color, this.patternNumbers.size);
    return this.patternNumbers.get(color) ?? 0;
  }

  private makeBrush(style: Style, look: Rules['look'], size: number): Brush {
    if (size < LEAST_DETAIL) {
      return (context, x, y) => {
        context.fillStyle = style.color;
        context.fillRect(x, y, size, size);
      };
    }
    const sprites: ImageBitmap[] = [];
    return (context, x, y, joined) => {
      sprites[joined] ??= this.makeSprite(style, look, size, joined);
      context.drawImage(sprites[joined], x, y);
    };
  }

  private makeSprite(style: Style, look: Rules['look'], size: number, joined: number): ImageBitmap {
    if (++this.spriteCount > MOST_SPRITES) this.forget();
    return bitmapOf(size, size, (context) => {
      if (look === 'cubes') drawCube(context, style, size);
      else drawFlat(context, style, size, joined);
      context.fillStyle = inkOn(style.color);
      if (style.glyph) drawGlyph(context, style.glyph, 0, 0, size);
      else if (this.patterns) drawPattern(context, this.patternOf(style.color), size);
    });
  }
}
