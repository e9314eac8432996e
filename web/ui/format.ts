import type { Listing } from '../../core/stack/listing.ts';
import { parseVariant } from '../../core/stack/variant.ts';

export { formatFrames, formatNumber, labelOf } from '../../core/stack/stats.ts';

export function titleOf(variant: string, listings: readonly Pick<Listing, 'id' | 'name'>[]): string {
  return parseVariant(variant)
    .map(({ name }) => listings.find(({ id }) => id === name)?.name ?? name)
    .join(' + ');
}
