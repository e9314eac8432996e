// The variant that has been put together: how it looks, what is stacked, the ways in and its options.
import type { ComponentChildren, JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Card } from '../../../core/api/catalogue.ts';
import { offeredOptions } from '../../../core/stack/offered.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import type { Listed } from '../../game/listings.ts';
import { withOption } from '../../game/variant-changes.ts';
import { partsOf } from '../../game/variants.ts';
import { useAccount } from '../account/account.ts';
import { addressOf, modAddress } from '../address.ts';
import { Problem } from '../problem.tsx';
import type { Fit } from './fits.ts';
import { Options } from './options.tsx';
import { PieceSet } from './piece-set.tsx';
import { Star } from './star.tsx';

interface Props {
  variant: string;
  known: readonly Card[];
  stack: Stack<Listed> | undefined;
  fit: Fit | undefined;
  picture: JSX.Element;
  chips: JSX.Element;
  /** `field` names the option that was set. */
  onChange(variant: string, field: string): void;
  /** In place of the usual ways in. */
  actions?: ComponentChildren;
  /** More ways in, beside the bot's. */
  children?: ComponentChildren;
}

function WaysIn({ variant }: { variant: string }): JSX.Element {
  return (
    <>
      <a class="button primary" href={addressOf({ v: variant })}>
        Play
      </a>
      <a class="button" href={addressOf({ screen: 'practice', v: variant })}>
        Practise
      </a>
      <a class="button" href={addressOf({ v: variant, bot: '' })}>
        Watch the bot
      </a>
    </>
  );
}

export function Summary({
  variant,
  known,
  stack,
  fit,
  picture,
  chips,
  onChange,
  actions,
  children,
}: Props): JSX.Element {
  const [base, ...stacked] = partsOf(variant).map(({ name }) => name);
  const nameOf = (id: string): string => known.find((card) => card.id === id)?.name ?? id;
  const entries = new Map(stack?.entries.map((entry) => [entry.plugin.manifest.id, entry]));
  const offered = offeredOptions(stack?.entries ?? []);
  // In stack order, so that a field stays put when its plugin comes to be named in the variant.
  const others = [...offered].flatMap(([id, options]) => (id !== base && options.length > 0 ? id : []));
  const hasPieceList = [...offered.values()].flat().some(([, option]) => Array.isArray(option.default));
  const { site } = useAccount();
  const details = useRef<HTMLDivElement>(null);
  /** The labels of the fields that hold no value, by field. */
  const [mistyped, setMistyped] = useState<Record<string, string | undefined>>({});
  const toMend = Object.values(mistyped).find((label) => label !== undefined);
  const showMistake = (): void => {
    const field = details.current?.querySelector<HTMLElement>('[aria-invalid=true]');
    field?.closest('details')?.setAttribute('open', '');
    field?.focus({ preventScroll: true });
    field?.scrollIntoView({ block: 'center' });
  };
  const optionsOf = (id: string): JSX.Element => (
    <Options
      key={id}
      offered={offered.get(id) ?? []}
      values={entries.get(id)?.options ?? {}}
      onChange={(name, value) => onChange(withOption(variant, id, name, value), `${id} ${name}`)}
      onValidity={(name, label, isValid) =>
        setMistyped((now) => ({ ...now, [`${id} ${name}`]: isValid ? undefined : label }))
      }
    />
  );
  const isReady = !fit?.problem && toMend === undefined;
  return (
    <section class="summary" aria-label="Your game">
      <div class="showing">
        {picture}
        <div class="heading">
          <h2>{base ? nameOf(base) : 'Your game'}</h2>
          {stack && <Star variant={variant} title="this variant" />}
        </div>
        <p class="muted">{known.find(({ id }) => id === base)?.description}</p>
        {chips}
        {fit?.problem && <Problem message={fit.problem} />}
      </div>
      <div class="go">
        {isReady ? (
          (actions ?? <WaysIn variant={variant} />)
        ) : (
          <button type="button" class="primary unready" disabled={toMend === undefined} onClick={showMistake}>
            {toMend === undefined ? 'Cannot be played' : `Mend “${toMend}” first`}
          </button>
        )}
      </div>
      <div class="particulars" ref={details}>
        {!fit?.problem && children && (
          <div class="ways" inert={!isReady}>
            {children}
          </div>
        )}
        {optionsOf(base)}
        {others.map((id) => (
          <div class="part" key={id}>
            <h3>{site ? <a href={modAddress(id)}>{nameOf(id)}</a> : nameOf(id)}</h3>
            {optionsOf(id)}
          </div>
        ))}
        {!fit?.problem && !hasPieceList && <PieceSet outline={fit?.outline} most={40} cell={8} />}
        {site && stack && (
          <p class="links">
            <a href={addressOf({ screen: 'scores', v: variant })}>Leaderboard</a>
            <a href={modAddress(base)}>About and source</a>
            {stacked
              .filter((id) => entries.has(id) && !others.includes(id))
              .map((id) => (
                <a key={id} href={modAddress(id)}>
                  About {nameOf(id)}
                </a>
              ))}
          </p>
        )}
        <p class="name">
          <code>{variant}</code>
        </p>
      </div>
    </section>
  );
}
