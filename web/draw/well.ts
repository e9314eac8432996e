// The board with nothing on it.
import type { Skin } from '../../core/plugin-api.ts';
import type { Layout } from './layout.ts';
import { lazyArt } from './lazy-art.ts';
import { bitmapOf } from './painter.ts';

export function drawWell(layout: Layout, { backdrop, grid }: Skin = {}): ImageBitmap {
  const { shape, rows, size } = layout;
  const hair = 1 / size;
  return bitmapOf(layout.width, layout.height, (context) => {
    const fill = (color: string, x: number, y: number, width: number, height: number): void => {
      context.fillStyle = color;
      context.fillRect(...layout.rectOf(x, y, width, height));
    };
    fill('#100c0a', 0, 0, shape.width, rows);
    const hasBackdrop = backdrop && lazyArt()?.drawBackdrop(context, backdrop);
    fill(hasBackdrop ? '#00000055' : '#1d1714', 0, shape.height, shape.width, rows - shape.height);
    if (size >= 8) {
      const color = grid ?? (hasBackdrop ? '#ffffff12' : '#241c18');
      for (let x = 1; x < shape.width; x++) fill(color, x, 0, hair, shape.height);
      for (let y = 1; y < shape.height; y++) fill(color, 0, y, shape.width, hair);
    }
    fill('#a4521f', 0, shape.height, shape.width, hair * Math.ceil(size / 24));
  });
}
