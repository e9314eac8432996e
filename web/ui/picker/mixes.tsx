// Stacks to try in one click.
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { useAction } from '../action.ts';
import { titleOf } from '../format.ts';
import { Mistake } from '../parts.tsx';
import { workerUntil } from '../worker-until.ts';
import type { Offers } from './offers.ts';
import { Poster } from './poster.tsx';
import { findSurprise } from './surprise.ts';

interface Props {
  offers: Offers;
  mixes: readonly string[];
  variant: string;
  onChange(variant: string): void;
}

export function Mixes({ offers, mixes, variant, onChange }: Props): JSX.Element {
  const { listings } = offers;
  const { busy, problem, run } = useAction();
  // A surprise that is slow to come must not undo what the player has chosen meanwhile.
  const searching = useRef<AbortController>();
  useEffect(() => () => searching.current?.abort(), [variant]);
  const surprise = async (): Promise<void> => {
    searching.current = new AbortController();
    const { signal } = searching.current;
    try {
      const worker = await workerUntil(signal);
      const found = await findSurprise(worker, listings, variant).finally(() => worker.close());
      if (found === undefined) throw new Error('None of the mixes that were tried can be played here.');
      if (!signal.aborted) onChange(found);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  };
  return (
    <section class="mixes" aria-label="Mixes to try">
      <div class="heading">
        <h2>Try a mix</h2>
        <button type="button" class="surprise" aria-busy={busy} onClick={() => run(surprise)}>
          <svg viewBox="0 0 20 20" aria-hidden="true">
            <rect x="2" y="2" width="16" height="16" rx="4" />
            <path d="M6.5 6.5h0M13.5 6.5h0M10 10h0M6.5 13.5h0M13.5 13.5h0" />
          </svg>
          Surprise me
        </button>
      </div>
      <Mistake text={problem} />
      <div class="mix-list">
        {mixes.map((mix) => {
          const [game, ...rules] = mix.split('+').map((part) => titleOf(part, listings.all));
          return (
            <button type="button" class="mix" key={mix} aria-pressed={mix === variant} onClick={() => onChange(mix)}>
              <Poster offers={offers} variants={[mix]} of={{ variant: mix }} />
              <span>
                <strong>{game}</strong>
                {rules.map((rule) => (
                  <span key={rule}> + {rule}</span>
                ))}
              </span>
            </button>
          );
        })}
      </div>
    </section>
  );
}
