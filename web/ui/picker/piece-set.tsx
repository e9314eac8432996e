import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Extent } from '../../draw/layout.ts';
import { artArrivals, lazyArt, watchArt } from '../../draw/lazy-art.ts';
import { Painter } from '../../draw/painter.ts';
import { PiecePicture, sizeCanvas } from '../../draw/piece.tsx';
import type { Outline } from '../../game/worker/outline.ts';
import { useSettings } from '../../settings/store.ts';

/** What a game has drawn on its board at the start, `height` CSS pixels high. */
function Drawings({ outline, height }: { outline: Outline; height: number }): JSX.Element {
  const { modPictures } = useSettings();
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    // Drawn large and shown small, as a cell takes whole pixels and thin lines would be lost.
    const { rules } = outline;
    const size = Math.ceil((3 * height) / rules.height);
    const [across, down] = [rules.width * size, rules.height * size];
    const layout: Extent = {
      shape: rules,
      rows: rules.height,
      size,
      width: across,
      height: down,
      matrix: [size, 0, 0, -size, 0, down],
    };
    const draw = (): void => {
      const element = canvas.current as HTMLCanvasElement;
      const context = sizeCanvas(element, across, down);
      Object.assign(element.style, { width: 'auto', maxWidth: '100%', height: `${height}px` });
      const art = lazyArt();
      if (!art) return;
      for (const place of ['under', 'over'] as const) {
        const picture = new art.PlacePicture(place, modPictures);
        picture.update(outline, layout, 0, false, artArrivals());
        picture.draw(context);
      }
    };
    draw();
    return watchArt(draw);
  }, [outline, height, modPictures]);
  return <canvas ref={canvas} role="img" aria-label="The board at the start" />;
}

/** As many as `most` of a variant's pieces. It keeps its room while `outline` is on its way. */
export function PieceSet({ outline, most, cell }: { outline?: Outline; most: number; cell: number }): JSX.Element {
  const { patterns, modPictures } = useSettings();
  const painter = useMemo(
    () => new Painter({ patterns, modPictures }, outline?.pieces),
    [patterns, modPictures, outline],
  );
  const more = (outline?.pieces.length ?? 0) - most;
  return (
    <span class="piece-set">
      {outline?.pieces.slice(0, most).map((piece, i) => (
        <PiecePicture key={i} {...{ piece, painter, cell }} rules={outline.rules} width={5 * cell} height={3 * cell} />
      ))}
      {outline?.pieces.length === 0 && outline.layers.length > 0 && <Drawings outline={outline} height={4.5 * cell} />}
      {more > 0 && <span>+{more}</span>}
    </span>
  );
}
