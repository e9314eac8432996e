// What a click in the picker makes of a variant.
import type { Card } from '../../../core/api/catalogue.ts';
import { resolveVariant, type Stack } from '../../../core/stack/resolve.ts';
import { printVariant } from '../../../core/stack/variant.ts';
import type { Listed, Listings } from '../../game/listings.ts';
import { withProviders } from '../../game/providers.ts';
import { withPlugin } from '../../game/variant-changes.ts';
import { partsOf } from '../../game/variants.ts';

/** Nothing if the variant is refused. Opening it gives the reason. */
export function stackOf(variant: string, listings: Listings): Stack<Listed> | undefined {
  try {
    return resolveVariant(variant, listings.lookup<never>());
  } catch {
    return undefined;
  }
}

export function withRule(variant: string, rule: Card, listings: Listings, cards: readonly Card[] = []): string {
  return withProviders(withPlugin(variant, rule, [...listings.all, ...cards]), listings);
}

/**
 * After a click on a game's card. A whole game starts afresh. One that stands on a `base`, such as a goal, joins what
 * has been stacked, and takes the place of the game under that if `opens` says that the two do not fit.
 */
export function withGame(variant: string, card: Card, listings: Listings, opens: (variant: string) => boolean): string {
  const parts = partsOf(variant);
  if (parts.some(({ name }) => name === card.id)) return variant;
  const isBare = parts.length === 0 || variant === parts[0].name;
  if (card.base === null || isBare) return withProviders(card.id, listings);
  const joined = withRule(variant, card, listings, [card]);
  if (opens(joined)) return joined;
  const rules = parts.slice(1).filter(({ name }) => card.role === null || listings.get(name)?.role !== card.role);
  return withProviders(printVariant([{ name: card.id, options: {} }, ...rules]), listings);
}
