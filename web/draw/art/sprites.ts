// Images as cells and backdrops.
import type { Style } from '../../../core/engine/cells.ts';
import type { Skin, Sprite } from '../../../core/plugin-api.ts';
import { alphaOf, inFull } from '../opacity.ts';
import { type Cut, images } from './images.ts';

type Context = OffscreenCanvasRenderingContext2D;

/** A small image that is scaled up keeps its square pixels. `width` and `height` are in pixels of the screen. */
export function setSmoothing(context: CanvasImageSmoothing, cut: Cut, width: number, height: number): void {
  const side = Math.max(cut.width, cut.height);
  const zoom = Math.min(width / cut.width, height / cut.height);
  context.imageSmoothingEnabled = side > 256 || zoom < (side <= 32 ? 1 : 2);
  context.imageSmoothingQuality = zoom < cut.scale / 2 ? 'medium' : 'low';
}

/** False until it has loaded. */
export function drawBackdrop(context: Context, sprite: Sprite): boolean {
  const { width, height } = context.canvas;
  const cut = images.get(sprite, width, height);
  if (!cut) return false;
  const zoom = Math.max(width / cut.width, height / cut.height);
  const [across, down] = [cut.width * zoom, cut.height * zoom];
  setSmoothing(context, cut, across, down);
  context.drawImage(cut.bitmap, (width - across) / 2, (height - down) / 2, across, down);
  return true;
}

function tint(context: Context, color: string, size: number, stamp: () => void): void {
  context.save();
  context.fillStyle = inFull(color).slice(0, 7);
  context.fillRect(0, 0, size, size);
  context.globalCompositeOperation = 'hard-light';
  stamp();
  context.globalCompositeOperation = 'destination-in';
  context.globalAlpha = alphaOf(color);
  stamp();
  context.restore();
}

/**
 * What draws a cell's body from its own sprite or else from the skin, if there is an image for it and that has
 * loaded. It must be used at once.
 */
export function bodyOf(
  { color, edgeColor, sprite }: Style,
  { cell, colors = {} }: Skin,
  size: number,
): ((context: Context) => void) | undefined {
  const shade = inFull(color).toLowerCase();
  const exact = sprite ?? Object.entries(colors).find(([each]) => inFull(each).toLowerCase() === shade)?.[1];
  const image = exact ?? cell;
  const cut = image && images.getSharp(image, size);
  if (!cut) return undefined;
  return (context) => {
    const stamp = (): void => context.drawImage(cut.bitmap, 0, 0, size, size);
    setSmoothing(context, cut, size, size);
    if (exact) stamp();
    else tint(context, color, size, stamp);
    if (sprite || !edgeColor) return;
    // A game may tell cells apart by their edges.
    const line = Math.max(1, Math.round(size / 12));
    context.globalCompositeOperation = alphaOf(color) < 1 ? 'source-over' : 'source-atop';
    context.strokeStyle = edgeColor;
    context.lineWidth = line;
    context.strokeRect(line, line, size - 2 * line, size - 2 * line);
    context.globalCompositeOperation = 'source-over';
  };
}
