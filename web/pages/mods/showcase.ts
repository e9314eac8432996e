// The game in which a mod's page offers to play it.
import type { SiteListing } from '../../../core/api/mods.ts';
import { pinnedBase } from '../../../core/stack/listing.ts';
import { Listings, loadCatalogue } from '../../game/listings.ts';
import { fetchProviders, withProviders } from '../../game/providers.ts';
import { loadStack, openWorker } from '../../game/server.ts';
import { withPlugin } from '../../game/variant-changes.ts';
import type { Outline } from '../../game/worker/outline.ts';
import { titleOf } from '../../ui/format.ts';

export interface Showcase {
  variant: string;
  title: string;
  outline: Outline;
}

/** The plugin alone if it is a game, or else on the first game that it fits. `name` is its id, or `id@HASH`. */
export async function showcaseOf(listing: SiteListing, name: string): Promise<Showcase> {
  const listings = new Listings();
  let variants = [name];
  if (!listing.playable) {
    const page = await loadCatalogue({ kind: 'game', listings: 'true' });
    listings.add(page.listings);
    const light = page.cards.flatMap(({ id }) => (listings.get(id) ? id : []));
    if (listing.base) await listings.fetch([listing.base]);
    const base = pinnedBase(listing, listings.get(listing.base ?? ''));
    const games = base ? [base, ...light] : light;
    variants = games.map((game) => withPlugin(game, { ...listing, id: name }, page.cards));
  }
  if (name === listing.id) listings.add([listing]);
  await listings.fetch([name]);
  await fetchProviders(listings, [listing]);
  const worker = await openWorker();
  const problems: unknown[] = [];
  try {
    for (const variant of new Set(variants.map((each) => withProviders(each, listings)))) {
      try {
        const outline = await worker.call('outline', await loadStack(variant, listings));
        return { variant, title: titleOf(variant, [listing, ...listings.all]), outline };
      } catch (error) {
        problems.push(error);
      }
    }
    throw problems[0];
  } finally {
    worker.close();
  }
}
