// What the lobby adds to a variant, as a function from one variant's name to the next.
import type { Json } from '../../core/plugin-api.ts';
import type { Listing } from '../../core/stack/listing.ts';
import { printVariant } from '../../core/stack/variant.ts';
import { partsOf } from './variants.ts';

type Part = Pick<Listing, 'id' | 'role' | 'base' | 'playable'>;

/** One with a role takes the place of whichever was added for that role. */
export function withPlugin(variant: string, { id, role }: Part, listings: readonly Part[]): string {
  const isRival = (name: string): boolean => role !== null && listings.find((each) => each.id === name)?.role === role;
  const kept = partsOf(variant).filter(({ name }, i) => i === 0 || (name !== id && !isRival(name)));
  // A goal that stood for a whole game leaves that game behind.
  const base = kept[0] && isRival(kept[0].name) && listings.find((each) => each.id === kept[0].name)?.base;
  if (base) kept[0] = { name: base, options: {} };
  // Modifiers go last whatever the order of the clicks, as they are written to amend the base rules.
  const isModifier = (name: string): boolean =>
    listings.some((each) => each.id === name && !each.role && (!each.playable || each.base !== null));
  const firstModifier = role === null ? -1 : kept.findIndex(({ name }, i) => i > 0 && isModifier(name));
  return printVariant(kept.toSpliced(firstModifier < 0 ? kept.length : firstModifier, 0, { name: id, options: {} }));
}

/** A plugin that the game brings with it is named again, to carry the value. */
export function withOption(variant: string, id: string, option: string, value: Json): string {
  const parts = partsOf(variant);
  const part = parts.findLast(({ name }) => name === id);
  if (part) part.options[option] = value;
  else parts.push({ name: id, options: { [option]: value } });
  return printVariant(parts);
}
