// How a cell looks. Each look is drawn once at its exact size, and then copied.
import type { Style } from '../../core/engine/cells.ts';
import type { PieceView } from '../../core/engine/view.ts';
import type { Rules, Skin } from '../../core/plugin-api.ts';
import { lazyArt } from './lazy-art.ts';
import { alphaOf, inFull } from './opacity.ts';
import { drawPattern } from './patterns.ts';

type Context = OffscreenCanvasRenderingContext2D;

const MOST_SPRITES = 1500;
/** Below this many pixels a cell is a plain square. */
const LEAST_DETAIL = 6;

export function inkOn(color: string): string {
  const digits = inFull(color);
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(digits.slice(at, at + 2), 16));
  return (red * 0.3 + green * 0.59 + blue * 0.11) * alphaOf(color) > 105 ? '#17100c' : '#fff7ec';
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

/** `shade` is as faint as the colour under it. */
function fill(context: Context, color: string, shade?: string | CanvasGradient): void {
  context.fillStyle = color;
  context.fill();
  if (!shade) return;
  context.fillStyle = shade;
  context.globalAlpha = alphaOf(color);
  context.fill();
  context.globalAlpha = 1;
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
    context.globalAlpha = edgeColor ? 1 : alphaOf(color);
    context.stroke();
    context.globalAlpha = 1;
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

export interface PainterSettings {
  /** Marks for the colour-blind. */
  patterns?: boolean;
  /** false leaves out a game's own images, but not the skin's. */
  modPictures?: boolean;
  skin?: Skin;
}

export class Painter {
  private readonly brushes = new Map<string, Brush>();
  /** In all the brushes together. */
  private spriteCount = 0;
  private readonly patternNumbers = new Map<string, number>();

  /** The colours of `set` take the first patterns, so that a piece has the same one in every game. */
  constructor(
    readonly settings: PainterSettings = {},
    set: readonly PieceView[] = [],
  ) {
    for (const { cells } of set) this.patternOf(cells[0].color);
  }

  /** Until an image or a look has loaded, the brush is a plainer one. It leaves the cell's opacity to the caller. */
  brush(style: Style, look: Rules['look'], size: number): Brush {
    const { modPictures = true, skin = {} } = this.settings;
    const key = `${style.color} ${style.edgeColor} ${style.glyph} ${look} ${size}`;
    const isDetailed = size >= LEAST_DETAIL && look !== 'outline';
    const own = isDetailed && modPictures && style.sprite;
    // A look other than the usual one is the game's own, and comes before the skin.
    const isSkinned = isDetailed && look === 'flat' && (skin.cell || skin.colors);
    const pictured =
      (own && this.pictured(`${key} ${JSON.stringify(own)}`, style, skin, size)) ||
      (isSkinned && this.pictured(`${key} skin`, { ...style, sprite: undefined }, skin, size));
    if (pictured) return pictured;
    if ((look === 'joined' || look === 'outline') && !lazyArt())
      return look === 'joined' ? this.brush(style, 'flat', size) : () => {};
    return this.brushes.get(key) ?? this.keep(key, this.makeBrush(style, look, size));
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

  private keep(key: string, brush: Brush): Brush {
    if (this.brushes.size === MOST_SPRITES) this.forget();
    this.brushes.set(key, brush);
    return brush;
  }

  private pictured(key: string, style: Style, skin: Skin, size: number): Brush | undefined {
    if (this.brushes.has(key)) return this.brushes.get(key);
    const body = lazyArt()?.bodyOf(style, skin, size);
    if (!body) return undefined;
    // A cell's own sprite stands in for its glyph too.
    const sprite = this.makeSprite(style.sprite ? { ...style, glyph: undefined } : style, size, body);
    return this.keep(key, (context, x, y) => context.drawImage(sprite, x, y));
  }

  private makeBrush(style: Style, look: Rules['look'], size: number): Brush {
    if (size < (look === 'outline' ? 3 : LEAST_DETAIL)) {
      return (context, x, y) => {
        context.fillStyle = style.color;
        context.fillRect(x, y, size, size);
      };
    }
    const sprites: ImageBitmap[] = [];
    return (context, x, y, joined) => {
      sprites[joined] ??= this.makeSprite(look === 'outline' ? undefined : style, size, (target) => {
        if (look === 'cubes') drawCube(target, style, size);
        else if (look === 'flat') drawFlat(target, style, size, joined);
        else lazyArt()?.[look === 'joined' ? 'drawJoined' : 'drawOutline'](target, style, size, joined);
      });
      context.drawImage(sprites[joined], x, y);
    };
  }

  /** The glyph or the pattern of `marked` goes on top of the body. */
  private makeSprite(marked: Style | undefined, size: number, drawBody: (context: Context) => void): ImageBitmap {
    if (++this.spriteCount > MOST_SPRITES) this.forget();
    return bitmapOf(size, size, (context) => {
      drawBody(context);
      if (!marked) return;
      const { color, glyph } = marked;
      context.fillStyle = inkOn(color);
      if (glyph) drawGlyph(context, glyph, 0, 0, size);
      else if (this.settings.patterns && alphaOf(color) > 0) drawPattern(context, this.patternOf(color), size);
    });
  }
}
