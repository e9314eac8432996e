import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { PiecePicture } from '../../draw/piece.tsx';
import { Skin } from '../../draw/skin.ts';
import type { Outline } from '../../game/worker/outline.ts';
import { useSettings } from '../../settings/store.ts';

/** As many as `most` of a variant's pieces. It keeps its room while `outline` is on its way. */
export function PieceSet({ outline, most, cell }: { outline?: Outline; most: number; cell: number }): JSX.Element {
  const { patterns } = useSettings();
  const skin = useMemo(() => new Skin(patterns, outline?.pieces), [patterns, outline]);
  const more = (outline?.pieces.length ?? 0) - most;
  return (
    <span class="piece-set">
      {outline?.pieces.slice(0, most).map((piece, i) => (
        <PiecePicture key={i} {...{ piece, skin, cell }} rules={outline.rules} width={5 * cell} height={3 * cell} />
      ))}
      {more > 0 && <span>+{more}</span>}
    </span>
  );
}
