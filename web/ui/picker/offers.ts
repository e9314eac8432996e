// What the picker has to offer, kept up to date.

import { useRef } from 'preact/hooks';
import type { Card, CataloguePage } from '../../../core/api/catalogue.ts';
import type { Showcase } from '../../../core/api/picture.ts';
import { printName } from '../../../core/stack/variant.ts';
import { Listings } from '../../game/listings.ts';
import { fetchProviders } from '../../game/providers.ts';
import { partsOf } from '../../game/variants.ts';
import type { Loaded } from '../loading.ts';
import { type Browser, loadPages, useBrowser, useFollowed } from './catalogue.tsx';
import { builtPicture, loadShowcase } from './showcase.ts';

/** Each holds the shipped plugins with room to spare. */
export const PAGE_SIZES = { game: 36, rule: 80 };

export interface Offers {
  /** The same object until the server's plugins change. */
  listings: Listings;
  games: CataloguePage;
  rules: CataloguePage;
  /** What these pages match. */
  search: string;
  firstGame: string;
  showcase: Showcase;
}

export type Offering = Loaded<Offers> & Browser<'game' | 'rule'>;

/** After the first game come those that draw scenery of their own, so that the first row shows how unlike games can be. */
function variedFirst([first, ...rest]: Card[], showcase: Showcase, listings: Listings): Card[] {
  const hasScenery = ({ id, publisher }: Card): unknown =>
    !publisher && builtPicture(id, { showcase, listings })?.board.layers?.length;
  const scenic = new Set(rest.filter(hasScenery));
  return first ? [first, ...scenic, ...rest.filter((card) => !scenic.has(card))] : [];
}

export function useOffers(variant: string | undefined): Offering {
  const browser = useBrowser<'game' | 'rule'>();
  const { search, pages } = browser.browsing;
  const { current: last } = useRef({ revision: '', listings: new Listings(), firstGame: '', variant });
  last.variant = variant;
  const loaded = useFollowed(
    async (revision) => {
      const listings = revision === last.revision ? last.listings : new Listings();
      const pagesOf = (kind: 'game' | 'rule'): Promise<CataloguePage> =>
        loadPages({ kind, search, limit: PAGE_SIZES[kind], listings: 'true' }, pages[kind] ?? 1);
      const [games, rules, showcase] = await Promise.all([pagesOf('game'), pagesOf('rule'), loadShowcase()]);
      listings.add(games.listings).add(rules.listings);
      games.cards = variedFirst(games.cards, showcase, listings);
      const firstGame = search === '' ? (games.cards[0]?.id ?? '') : last.firstGame;
      // Before they are shown, so that the chosen game's options never blink. Trying it reports a failure.
      await listings.fetch(partsOf(last.variant || firstGame).map(printName)).catch(() => {});
      await fetchProviders(listings, listings.all).catch(() => {});
      Object.assign(last, { revision, listings, firstGame });
      return { listings, games, rules, search, firstGame, showcase };
    },
    [browser.browsing],
  );
  return { ...loaded, ...browser };
}
