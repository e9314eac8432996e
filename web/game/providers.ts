// Meeting plugins' needs with whatever the server has.
import { isExpected } from '../../core/errors.ts';
import type { LoadedPlugin, Manifest } from '../../core/stack/manifest.ts';
import { resolveEntries } from '../../core/stack/resolve.ts';
import { isLibrary, providersFor, unmetNeeds } from '../../core/stack/services.ts';
import { printVariant } from '../../core/stack/variant.ts';
import { type Listings, loadCatalogue } from './listings.ts';
import { partsOf, withoutPlugin } from './variants.ts';

type Needy = Pick<Manifest, 'id' | 'needs' | 'provides'>;

const MOST_SEARCHES = 8;

/** Nothing, for a variant that does not stack. Opening it gives the reason. */
export function manifestsOf(variant: string, listings: Listings, drafts: readonly LoadedPlugin[] = []): Needy[] {
  try {
    return resolveEntries(partsOf(variant), listings.lookup(drafts)).map(({ plugin }) => plugin.manifest);
  } catch (error) {
    if (isExpected(error)) return [];
    throw error;
  }
}

/** Adds to `listings` a provider of each service that `manifests` need and no plugin there offers. */
export async function fetchProviders(listings: Listings, manifests: readonly Needy[]): Promise<void> {
  const helpers = listings.all.filter(({ playable }) => !playable).map(({ id, provides }) => ({ id, provides }));
  const services = new Set(unmetNeeds([...manifests, ...helpers]).map(({ needs }) => needs));
  const searches = [...services].slice(0, MOST_SEARCHES).map(async (provides) => {
    listings.add((await loadCatalogue({ provides, kind: 'rule', limit: 4, listings: 'true' })).listings);
  });
  await Promise.all(searches);
}

/** Providers go right after the game, so that whatever else is named can amend them. */
export function withProviders(variant: string, listings: Listings, drafts: readonly LoadedPlugin[] = []): string {
  const named = partsOf(variant).map(({ name }) => name);
  const providers = providersFor(manifestsOf(variant, listings, drafts), listings.all).filter(
    (id) => !named.includes(id),
  );
  if (providers.length === 0) return variant;
  const added = providers.map((name) => ({ name, options: {} }));
  // A provider may have needs of its own.
  return withProviders(printVariant(partsOf(variant).toSpliced(1, 0, ...added)), listings, drafts);
}

/** A library goes with the last plugin that needed it. */
export function withoutPluginAndLibraries(variant: string, id: string, listings: Listings): string {
  const rest = withoutPlugin(variant, id);
  const [before, after] = [variant, rest].map((each) => manifestsOf(each, listings).flatMap(({ needs = [] }) => needs));
  const isSpare = (name: string): boolean => {
    const listing = listings.get(name);
    const serves = (needs: string[]): boolean => needs.some((service) => listing?.provides?.includes(service));
    return listing !== undefined && isLibrary(listing) && serves(before) && !serves(after);
  };
  return partsOf(rest)
    .map(({ name }) => name)
    .filter(isSpare)
    .reduce(withoutPlugin, rest);
}
