import type { LoadedPlugin, Manifest } from './manifest.ts';
import type { Stackable } from './resolve.ts';

/** One entry of `minosmith list --json` and of `GET /api/plugins`. */
export interface Listing extends Omit<Manifest, 'hooks'> {
  hash: string;
  hooks: string[];
}

export function listingOf({ manifest, hash }: Pick<LoadedPlugin, 'manifest' | 'hash'>): Listing {
  return { ...manifest, hooks: Object.keys(manifest.hooks), hash };
}

/** What `resolveVariant` needs, from a list alone. */
export function catalogueOfListings(listings: readonly Listing[]): Map<string, Stackable & { manifest: Listing }> {
  return new Map(listings.map((listing) => [listing.id, { hash: listing.hash, manifest: listing }]));
}
