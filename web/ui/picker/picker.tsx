import type { ComponentChildren, JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { Card } from '../../../core/api/catalogue.ts';
import { manifestsOf, withoutPluginAndLibraries } from '../../game/providers.ts';
import { partsOf } from '../../game/variants.ts';
import { useWorker } from '../game-hooks.ts';
import { Mistake } from '../parts.tsx';
import { aimOf } from './aim.ts';
import { More, SearchField } from './catalogue.tsx';
import { Chips } from './chips.tsx';
import { useDemo } from './demo.ts';
import { useFits } from './fits.ts';
import { Mixes } from './mixes.tsx';
import type { Offering, Offers } from './offers.ts';
import { Poster } from './poster.tsx';
import { AddOns, Games, type Offer } from './shelves.tsx';
import { stackOf, withGame, withRule } from './stacking.ts';
import { Summary } from './summary.tsx';

const MOST_SUGGESTED = 3;

interface Props {
  offering: Offering;
  offers: Offers;
  variant: string;
  /** `field` is there if an option was set, and is the same for each key that is typed into it. */
  onChange(variant: string, field?: string): void;
  /** In place of the play button. */
  actions?: ComponentChildren;
  /** Shown under the play button. */
  children?: ComponentChildren;
}

/** Puts a variant together from a game and whatever fits on it. A heavy mod is fetched and tried only once it is chosen. */
export function VariantPicker({ offering, offers, variant, onChange, actions, children }: Props): JSX.Element {
  const { listings, games, rules, search, showcase } = offers;
  const worker = useWorker();
  const fetched = listings.all;
  const known = [...fetched, ...games.cards, ...rules.cards];
  const stack = useMemo(() => stackOf(variant, listings), [variant, listings, fetched.length]);
  const [base, ...added] = [...new Set(partsOf(variant).map(({ name }) => name))];
  const needed = manifestsOf(variant, listings).flatMap(({ needs = [] }) => needs);
  const isWanted = ({ id, library }: Card): boolean =>
    !library ||
    added.includes(id) ||
    (!stack && needed.some((service) => listings.get(id)?.provides?.includes(service)));
  const addOns = base ? rules.cards.filter((card) => card.id !== base && isWanted(card)) : [];
  const mixes = useMemo(() => showcase.mixes.filter((mix) => stackOf(mix, listings)), [showcase, listings]);

  const stateOf = ({ id }: Card): Offer['state'] => {
    if (added.includes(id)) return 'added';
    return stack?.entries.some(({ plugin }) => plugin.manifest.id === id) ? 'builtIn' : 'offered';
  };
  const variantWith = (card: Card): string =>
    stateOf(card) === 'offered' ? withRule(variant, card, listings, known) : variant;
  const isTried = ({ id }: Card): boolean => listings.get(id) !== undefined;
  const mixedIn = [...new Set(mixes.flatMap((mix) => partsOf(mix).slice(1)).map(({ name }) => listings.get(name)))]
    .filter((rule) => rule !== undefined)
    .filter((rule) => stack && stateOf(rule) === 'offered');
  const variants = [
    variant,
    ...mixedIn.map(variantWith),
    ...games.cards.filter(isTried).map(({ id }) => id),
    ...addOns.filter(isTried).map(variantWith),
  ];
  const fits = useFits(worker.value, listings, variants);
  const opens = (each: string): boolean => !fits.get(each)?.problem;
  const offered = new Map(addOns.map((each) => [each, { state: stateOf(each), fit: fits.get(variantWith(each)) }]));
  const toggle = (id: string): void => {
    const card = known.find((each) => each.id === id);
    onChange(card && !added.includes(id) ? variantWith(card) : withoutPluginAndLibraries(variant, id, listings));
  };

  const demo = useDemo(variant, offers);
  const posterOf = ({ id, hash }: Card): JSX.Element => (
    <Poster
      offers={offers}
      variants={[id]}
      of={{ plugin: `${id}@${hash}` }}
      outline={fits.get(id)?.outline}
      demo={id === base ? demo : undefined}
    />
  );
  const game = known.find(({ id }) => id === base);
  const picture = (
    <Poster
      {...{ offers, demo }}
      variants={[variant, base ?? '']}
      of={game && { plugin: `${game.id}@${game.hash}` }}
      outline={fits.get(variant)?.outline}
      label="The bot playing your game"
    />
  );
  const allRules = useRef<HTMLElement>(null);
  const showRules = (): void => {
    allRules.current?.scrollIntoView();
    allRules.current?.querySelector('summary')?.focus({ preventScroll: true });
  };
  const chips = (
    <Chips
      stacked={added.map((id) => known.find((card) => card.id === id) ?? { id, name: id })}
      suggested={mixedIn
        .filter((rule) => opens(variantWith(rule)))
        .filter(({ role }, index, all) => !role || all.findIndex((rule) => rule.role === role) === index)
        .slice(0, Math.max(0, MOST_SUGGESTED - added.length))}
      onToggle={toggle}
      onMore={showRules}
    />
  );

  return (
    <div class="picker" data-checked={search === offering.browsing.search && variants.every((each) => fits.has(each))}>
      <Summary
        {...{ variant, known, stack, picture, chips, onChange, actions }}
        fit={worker.problem ? { problem: worker.problem } : fits.get(variant)}
      >
        {children}
      </Summary>
      <Mixes {...{ offers, mixes, variant, onChange }} />
      <section class="games">
        <div class="heading">
          <h2>Pick a game</h2>
          <SearchField browser={offering} label="Search games and rules" hint="Search" />
        </div>
        <Mistake text={offering.problem} />
        <Games
          games={games.cards}
          chosen={[base, ...added]}
          posterOf={posterOf}
          aimOf={({ id }) => aimOf(stackOf(id, listings))}
          onChoose={(card) => onChange(withGame(variant, card, listings, opens))}
        />
        <More page={games} what="games" onClick={() => offering.showMore('game')} />
        {games.total === 0 && (
          <p class="muted" role="status">
            {rules.total === 0 ? 'Nothing matches' : 'No game matches'} “{search}”.
          </p>
        )}
      </section>
      <section class="add-ons" ref={allRules}>
        {addOns.length > 0 && <h2>Change its rules</h2>}
        <AddOns
          {...{ addOns, isTried }}
          offerOf={(each) => offered.get(each) as Offer}
          searching={search !== ''}
          onToggle={({ id }) => toggle(id)}
        />
        {base && <More page={rules} what="rules" onClick={() => offering.showMore('rule')} />}
      </section>
    </div>
  );
}
