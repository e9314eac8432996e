import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Card } from '../../../core/api/catalogue.ts';
import { resolveVariant, type Stack } from '../../../core/stack/resolve.ts';
import type { Listed, Listings } from '../../game/listings.ts';
import { manifestsOf, withoutPluginAndLibraries, withProviders } from '../../game/providers.ts';
import { partsOf, withPlugin } from '../../game/variants.ts';
import { useWorker } from '../game-hooks.ts';
import { Mistake } from '../parts.tsx';
import { More, SearchField } from './catalogue.tsx';
import { useFits } from './fits.ts';
import type { Offering, Offers } from './offers.ts';
import { AddOns, Games, type Offer } from './shelves.tsx';
import { Summary } from './summary.tsx';

interface Props {
  offering: Offering;
  offers: Offers;
  variant: string;
  onChange(variant: string): void;
  /** In place of the play button. */
  actions?: ComponentChildren;
  /** Shown under the play button. */
  children?: ComponentChildren;
}

/** Nothing if the variant is refused. Opening it gives the reason. */
function stackOf(variant: string, listings: Listings): Stack<Listed> | undefined {
  try {
    return resolveVariant(variant, listings.lookup<never>());
  } catch {
    return undefined;
  }
}

/** Puts a variant together from a game and whatever fits on it. A heavy mod is fetched and tried only once it is chosen. */
export function VariantPicker({ offering, offers, variant, onChange, actions, children }: Props): JSX.Element {
  const { listings, games, rules, search } = offers;
  const worker = useWorker();
  const fetched = listings.all;
  const known = [...fetched, ...games.cards, ...rules.cards];
  const stack = useMemo(() => stackOf(variant, listings), [variant, listings, fetched.length]);
  const [base, ...added] = partsOf(variant).map(({ name }) => name);
  const needed = manifestsOf(variant, listings).flatMap(({ needs = [] }) => needs);
  const isWanted = ({ id, library }: Card): boolean =>
    !library ||
    added.includes(id) ||
    (!stack && needed.some((service) => listings.get(id)?.provides?.includes(service)));
  const addOns = base ? rules.cards.filter((card) => card.id !== base && isWanted(card)) : [];

  const stateOf = ({ id }: Card): Offer['state'] => {
    if (added.includes(id)) return 'added';
    return stack?.entries.some(({ plugin }) => plugin.manifest.id === id) ? 'builtIn' : 'offered';
  };
  const variantWith = (card: Card): string =>
    stateOf(card) === 'offered' ? withProviders(withPlugin(variant, card, known), listings) : variant;
  const isTried = ({ id }: Card): boolean => listings.get(id) !== undefined;
  const variants = [
    variant,
    ...games.cards.filter(isTried).map(({ id }) => id),
    ...addOns.filter(isTried).map(variantWith),
  ];
  const fits = useFits(worker.value, listings, variants);
  const offered = new Map(addOns.map((each) => [each, { state: stateOf(each), fit: fits.get(variantWith(each)) }]));
  const toggle = (card: Card): void =>
    onChange(added.includes(card.id) ? withoutPluginAndLibraries(variant, card.id, listings) : variantWith(card));

  return (
    <div class="picker" data-checked={search === offering.browsing.search && variants.every((each) => fits.has(each))}>
      <section class="games">
        <div class="heading">
          <h2>Pick a game</h2>
          <SearchField browser={offering} label="Search games and rules" hint="Search" />
        </div>
        <Mistake text={offering.problem} />
        <Games
          games={games.cards}
          chosen={base}
          {...{ fits, isTried }}
          onChoose={(id) => onChange(withProviders(id, listings))}
        />
        <More page={games} what="games" onClick={() => offering.showMore('game')} />
        {games.total === 0 && (
          <p class="muted" role="status">
            {rules.total === 0 ? 'Nothing matches' : 'No game matches'} “{search}”.
          </p>
        )}
      </section>
      <Summary
        {...{ variant, known, stack, onChange, actions }}
        onRemove={(id) => onChange(withoutPluginAndLibraries(variant, id, listings))}
        fit={worker.problem ? { problem: worker.problem } : fits.get(variant)}
      >
        {children}
      </Summary>
      <section class="add-ons">
        {addOns.length > 0 && <h2>Change its rules</h2>}
        <AddOns
          {...{ addOns, isTried }}
          offerOf={(each) => offered.get(each) as Offer}
          searching={search !== ''}
          onToggle={toggle}
        />
        {base && <More page={rules} what="rules" onClick={() => offering.showMore('rule')} />}
      </section>
    </div>
  );
}
