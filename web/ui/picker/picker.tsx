import type { ComponentChildren, JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { catalogueOfListings, type Listing } from '../../../core/stack/listing.ts';
import { resolveVariant } from '../../../core/stack/resolve.ts';
import { firstGame, partsOf, withoutPlugin, withPlugin } from '../../game/variants.ts';
import { useWorker } from '../game-hooks.ts';
import { useFits } from './fits.ts';
import { matches } from './groups.ts';
import { AddOns, Games, type Offer } from './shelves.tsx';
import { type ListedStack, Summary } from './summary.tsx';

interface Props {
  listings: readonly Listing[];
  variant: string;
  onChange(variant: string): void;
  /** In place of the play button. */
  actions?: ComponentChildren;
  /** Shown under the play button. */
  children?: ComponentChildren;
}

/** Nothing if the variant is refused. Opening it gives the reason. */
function stackOf(variant: string, listings: readonly Listing[]): ListedStack | undefined {
  try {
    return resolveVariant(variant, catalogueOfListings(listings));
  } catch {
    return undefined;
  }
}

/** Puts a variant together from a game and whatever fits on it. */
export function VariantPicker({ listings, variant, onChange, actions, children }: Props): JSX.Element {
  const [search, setSearch] = useState('');
  const worker = useWorker();
  const stack = useMemo(() => stackOf(variant, listings), [variant, listings]);
  const [base, ...added] = partsOf(variant).map(({ name }) => name);
  const first = firstGame(listings);
  const found = listings.filter((listing) => matches(listing, search));
  const games = found
    .filter(({ playable }) => playable)
    .sort((a, b) => Number(b.id === first) - Number(a.id === first));
  const addOns = base ? found.filter(({ id, playable, role }) => id !== base && (!playable || role)) : [];

  const stateOf = ({ id }: Listing): Offer['state'] => {
    if (added.includes(id)) return 'added';
    return stack?.entries.some(({ plugin }) => plugin.manifest.id === id) ? 'builtIn' : 'offered';
  };
  const variantWith = (listing: Listing): string =>
    stateOf(listing) === 'offered' ? withPlugin(variant, listing, listings) : variant;
  const variants = [variant, ...games.map(({ id }) => id), ...addOns.map(variantWith)];
  const fits = useFits(worker.value, listings, variants);
  const offers = new Map(addOns.map((each) => [each, { state: stateOf(each), fit: fits.get(variantWith(each)) }]));
  const toggle = (listing: Listing): void =>
    onChange(added.includes(listing.id) ? withoutPlugin(variant, listing.id) : variantWith(listing));

  return (
    <div class="picker" data-checked={variants.every((each) => fits.has(each))}>
      <section class="games">
        <div class="heading">
          <h2>Pick a game</h2>
          <input
            type="search"
            placeholder="Search"
            aria-label="Search games and rules"
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        </div>
        <Games games={games} chosen={base} fits={fits} onChoose={onChange} />
        {games.length === 0 && (
          <p class="muted" role="status">
            {found.length === 0 ? 'Nothing matches' : 'No game matches'} “{search}”.
          </p>
        )}
      </section>
      <Summary
        {...{ variant, listings, stack, onChange, actions }}
        fit={worker.problem ? { problem: worker.problem } : fits.get(variant)}
      >
        {children}
      </Summary>
      <section class="add-ons">
        {addOns.length > 0 && <h2>Change its rules</h2>}
        <AddOns
          addOns={addOns}
          offerOf={(each) => offers.get(each) as Offer}
          searching={search !== ''}
          onToggle={toggle}
        />
      </section>
    </div>
  );
}
