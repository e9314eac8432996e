import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { Painter } from '../../draw/painter.ts';
import { PiecePicture } from '../../draw/piece.tsx';
import type { Outline } from '../../game/worker/outline.ts';
import { useSettings } from '../../settings/store.ts';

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
      {more > 0 && <span>+{more}</span>}
    </span>
  );
}
