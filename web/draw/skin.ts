// How a cell looks. Each look is drawn once at its exact size, and then copied.
import type { Style } from '../../core/engine/cells.ts';
import type { PieceView } from '../../core/engine/view.ts';
import type { Rules } from '../../core/plugin-api.ts';
import { drawPattern } from './patterns.ts';

type Context = CanvasRenderingContext2D;

const MOST_SPRITES = 1500;
/** Below this many pixels a cell is a plain square. */
const LEAST_DETAIL = 6;

export function inkOn(color: string): string {
  const digits = color.length < 7 ? color.replace(/\w/g, '$&$&') : color;
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(digits.slice(at, at + 2), 16));
  return red * 0.3 + green * 0.59 + blue * 0.11 > 105 ? '#17100c' : '#fff7ec';
}

export function drawGlyph(context: Context, glyph: string, x: number, y: number, size: number): void {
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

export class Skin {
  private readonly sprites = new Map<string, HTMLCanvasElement>();
  private readonly patternNumbers = new Map<string, number>();

  /** The colours of `set` take the first patterns, so that a piece has the same one in every game. */
  constructor(
    readonly patterns = false,
    set: readonly PieceView[] = [],
  ) {
    for (const { cells } of set) this.patternOf(cells[0].color);
  }

  /** `x`, `y` and `size` are whole pixels. */
  draw(context: Context, style: Style, look: Rules['look'], x: number, y: number, size: number, joined = 0): void {
    if (size >= LEAST_DETAIL) {
      context.drawImage(this.spriteOf(style, look, size, joined), x, y);
      return;
    }
    context.fillStyle = style.color;
    context.fillRect(x, y, size, size);
  }

  private patternOf(color: string): number {
    if (!this.patternNumbers.has(color) && this.patternNumbers.size < MOST_SPRITES)
      this.patternNumbers.set(color, this.patternNumbers.size);
    return this.patternNumbers.get(color) ?? 0;
  }

  private spriteOf(style: Style, look: Rules['look'], size: number, joined: number): HTMLCanvasElement {
    const key = `${style.color} ${style.edgeColor} ${style.glyph} ${look} ${size} ${joined}`;
    const kept = this.sprites.get(key);
    if (kept) return kept;
    if (this.sprites.size === MOST_SPRITES) this.sprites.clear();
    const sprite = Object.assign(document.createElement('canvas'), { width: size, height: size });
    const context = sprite.getContext('2d') as Context;
    if (look === 'cubes') drawCube(context, style, size);
    else drawFlat(context, style, size, joined);
    context.fillStyle = inkOn(style.color);
    if (style.glyph) drawGlyph(context, style.glyph, 0, 0, size);
    else if (this.patterns) drawPattern(context, this.patternOf(style.color), size);
    this.sprites.set(key, sprite);
    return sprite;
  }
}
