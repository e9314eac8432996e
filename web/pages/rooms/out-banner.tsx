import type { JSX } from 'preact';
import type { Sketch } from '../../../core/match/sketch.ts';
import { REASONS } from '../../ui/screen/banner.tsx';

interface Props {
  /** By seat. */
  boards: readonly (Sketch | undefined)[];
  seat: number;
  onWatch(): void;
}

/** Over a player's own board, once that has ended and while the round goes on. */
export function OutBanner({ boards, seat, onWatch }: Props): JSX.Element {
  const { result, endedAt = 0 } = boards[seat] ?? {};
  const outlasted = boards.filter((sketch) => (sketch?.endedAt ?? Infinity) < endedAt).length;
  const isLost = result?.outcome === 'lost';
  return (
    <div class="veil">
      <section class="banner" role="status">
        <h2>{isLost ? 'Knocked out' : 'Finished'}</h2>
        {result && result.reason !== result.outcome && <p>{REASONS.get(result.reason) ?? result.reason}</p>}
        <p class="muted">
          {isLost && outlasted > 0 && `You outlasted ${outlasted} of ${boards.length - 1}. `}
          The round goes on.
        </p>
        <button type="button" onClick={onWatch}>
          Watch the others
        </button>
      </section>
    </div>
  );
}
