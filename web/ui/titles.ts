import { MOST_CARDS } from '../../core/api/catalogue.ts';
import { asId, loadCatalogue } from '../game/listings.ts';
import { partsOf } from '../game/variants.ts';
import { titleOf } from './format.ts';
import { useLoaded } from './loading.ts';

/** Gives the title of any of `variants`, for which it fetches only names. Ids stand in until those are there. */
export function useTitles(variants: readonly string[]): (variant: string) => string {
  const ids = [...new Set(variants.flatMap(partsOf).map(({ name }) => asId(name)))].sort();
  const { value: cards = [] } = useLoaded(async () => {
    const pages = [];
    for (let first = 0; first < ids.length; first += MOST_CARDS)
      pages.push(loadCatalogue({ ids: ids.slice(first, first + MOST_CARDS).join(), limit: MOST_CARDS }));
    return (await Promise.all(pages)).flatMap((page) => page.cards);
  }, [ids.join()]);
  return (variant) => (partsOf(variant).length > 0 ? titleOf(variant, cards) : variant);
}
