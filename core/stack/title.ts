import type { Listing } from './listing.ts';
import { parseVariant } from './variant.ts';

/** A variant as a player reads it. A plugin that is not among `listings` goes by its id. */
export function titleOf(variant: string, listings: readonly Pick<Listing, 'id' | 'name'>[]): string {
  return parseVariant(variant)
    .map(({ name }) => listings.find(({ id }) => id === name)?.name ?? name)
    .join(' + ');
}
