import { catalogueOfListings, type Listing } from '../../../core/stack/listing.ts';
import { resolveVariant } from '../../../core/stack/resolve.ts';

/** The variant with attacks, if its boards would never hear each other and it can take them. */
export function withVersus(variant: string, listings: readonly Listing[]): string | undefined {
  const known = catalogueOfListings(listings);
  try {
    const { entries, ranking } = resolveVariant(variant, known);
    // A game with a finish line is already a race.
    if (ranking.winnersOnly || entries.some(({ plugin }) => plugin.manifest.hooks.includes('receive')))
      return undefined;
    return resolveVariant(`${variant}+versus`, known).variant;
  } catch {
    return undefined;
  }
}
