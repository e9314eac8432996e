// The variant that has been put together: its pieces, its options and the way in.
import type { ComponentChildren, JSX } from 'preact';
import type { Card } from '../../../core/api/catalogue.ts';
import { offeredOptions } from '../../../core/stack/offered.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import type { Listed } from '../../game/listings.ts';
import { partsOf, withOption } from '../../game/variants.ts';
import { useAccount } from '../account/account.ts';
import { addressOf, modAddress } from '../address.ts';
import { labelOf } from '../format.ts';
import { OptionField } from '../option-field.tsx';
import { Problem } from '../problem.tsx';
import type { Fit } from './fits.ts';
import { PieceSet } from './piece-set.tsx';

type ListedStack = Stack<Listed>;

interface Props {
  variant: string;
  known: readonly Card[];
  stack: ListedStack | undefined;
  fit: Fit | undefined;
  onChange(variant: string): void;
  onRemove(id: string): void;
  /** In place of the usual ways in. */
  actions?: ComponentChildren;
  /** More ways in, beside the bot's. */
  children?: ComponentChildren;
}

function Options({
  entry,
  offered,
  variant,
  onChange,
}: Pick<Props, 'variant' | 'onChange'> & {
  entry?: ListedStack['entries'][0];
  offered: ReturnType<typeof offeredOptions>;
}) {
  if (!entry) return null;
  const { id } = entry.plugin.manifest;
  return (
    <>
      {offered.get(id)?.map(([name, option]) => (
        <OptionField
          key={`${id} ${name}`}
          label={option.label ?? labelOf(name)}
          option={option}
          value={entry.options[name]}
          onChange={(value) => onChange(withOption(variant, id, name, value))}
        />
      ))}
    </>
  );
}

export function Summary({ variant, known, stack, fit, onChange, onRemove, actions, children }: Props): JSX.Element {
  const [base, ...named] = [...new Set(partsOf(variant).map(({ name }) => name))];
  const nameOf = (id: string): string => known.find((card) => card.id === id)?.name ?? id;
  const entries = new Map(stack?.entries.map((entry) => [entry.plugin.manifest.id, entry]));
  const offered = offeredOptions(stack?.entries ?? []);
  // In stack order, so that a field stays put when its plugin comes to be named in the variant.
  const listed = [...offered].filter(([id, options]) => named.includes(id) || options.length > 0);
  const rest = [...new Set([...listed.map(([id]) => id), ...named])].filter((id) => id !== base);
  const { site } = useAccount();
  const linkTo = (id: string): ComponentChildren =>
    site && entries.has(id) ? <a href={modAddress(id)}>{nameOf(id)}</a> : nameOf(id);
  const playable = fit?.problem === undefined;
  return (
    <section class="summary" aria-label="Your game">
      <h2>{base ? nameOf(base) : 'Your game'}</h2>
      <p class="muted">{known.find(({ id }) => id === base)?.description}</p>
      {fit?.problem ? <Problem message={fit.problem} /> : <PieceSet outline={fit?.outline} most={40} cell={10} />}
      <div class="go">
        {playable ? (
          (actions ?? (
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
          ))
        ) : (
          <button type="button" class="primary" disabled>
            Cannot be played
          </button>
        )}
      </div>
      {playable && children}
      {site && stack && (
        <p class="links">
          <a href={addressOf({ screen: 'scores', v: variant })}>Leaderboard</a>
          <a href={modAddress(base)}>About and source</a>
        </p>
      )}
      <Options entry={entries.get(base)} {...{ offered, variant, onChange }} />
      {rest.map((id) => (
        <div class="part" key={id}>
          <h3>{linkTo(id)}</h3>
          {named.includes(id) && (
            <button type="button" aria-label={`Remove ${nameOf(id)}`} onClick={() => onRemove(id)}>
              ×
            </button>
          )}
          <Options entry={entries.get(id)} {...{ offered, variant, onChange }} />
        </div>
      ))}
      <p class="name">
        <code>{variant}</code>
      </p>
    </section>
  );
}
