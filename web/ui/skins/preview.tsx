// A small board in a skin, drawn as a game would draw it.
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Skin } from '../../../core/plugin-api.ts';
import { lazyArt, watchArt } from '../../draw/lazy-art.ts';
import { bitmapOf, Painter } from '../../draw/painter.ts';
import { useSettings } from '../../settings/store.ts';

const BOARD = ['......', '..aaa.', '...a..', '......', '......', 'b.....', 'bb..cc', 'db.ecc'];
const COLORS: Record<string, string> = { a: '#a879e8', b: '#84c45a', c: '#f2c14e', d: '#3ec6c0', e: '#ec5f7a' };
const CELL = 48;
const [WIDTH, HEIGHT] = [BOARD[0].length * CELL, BOARD.length * CELL];

function draw(context: CanvasRenderingContext2D, painter: Painter, { backdrop, grid }: Skin = {}): void {
  const well = bitmapOf(WIDTH, HEIGHT, (target) => {
    if (backdrop) lazyArt()?.drawBackdrop(target, backdrop);
    target.fillStyle = grid ?? '#ffffff12';
    for (let x = CELL; x < WIDTH; x += CELL) target.fillRect(x, 0, 2, HEIGHT);
    for (let y = CELL; y < HEIGHT; y += CELL) target.fillRect(0, y, WIDTH, 2);
  });
  context.clearRect(0, 0, WIDTH, HEIGHT);
  context.drawImage(well, 0, 0);
  well.close();
  for (const [y, row] of BOARD.entries())
    for (const [x, letter] of [...row].entries())
      if (letter in COLORS) painter.brush({ color: COLORS[letter] }, 'flat', CELL)(context, x * CELL, y * CELL, 0);
}

export function SkinPreview({ skin }: { skin: Skin | undefined }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { patterns } = useSettings();
  useEffect(() => {
    const context = canvas.current?.getContext('2d') as CanvasRenderingContext2D;
    const painter = new Painter({ patterns, skin });
    draw(context, painter, skin);
    return watchArt(() => draw(context, painter, skin));
  }, [skin, patterns]);
  return <canvas class="skin-preview" ref={canvas} width={WIDTH} height={HEIGHT} />;
}
