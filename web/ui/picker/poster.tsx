import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Outline } from '../../game/worker/outline.ts';
import { Observable, useObservable } from '../hooks.ts';
import { viewOfPicture } from '../picture/drawn.tsx';
import type { Subject } from '../picture/load.ts';
import { GamePicture } from '../picture/picture.tsx';
import type { Demo } from './demo.ts';
import type { Offers } from './offers.ts';
import { PieceSet } from './piece-set.tsx';
import { builtPicture } from './showcase.ts';

const STILL: Demo = new Observable({});

interface Props {
  offers: Offers;
  /** The build may have left a picture of one of these. The first counts most. */
  variants: string[];
  /** What to ask the server for, if it has not. */
  of?: Subject;
  /** Its pieces stand in where no picture can be had, as offline. */
  outline?: Outline;
  /** Takes over once it has a scene. */
  demo?: Demo;
  label?: string;
}

/** The best picture of a game that can be had at once. */
export function Poster({ offers, variants, of, outline, demo = STILL, label }: Props): JSX.Element {
  const built = useMemo(() => {
    const picture = variants.map((each) => builtPicture(each, offers)).find(Boolean);
    return picture && { view: viewOfPicture(picture) };
  }, [variants.join('\n'), offers.listings, offers.showcase]);
  const { scene = built } = useObservable(demo);
  return (
    <GamePicture {...{ of, scene, label }}>
      {outline ? <PieceSet outline={outline} most={7} cell={8} /> : ''}
    </GamePicture>
  );
}
