import { expect, test } from 'vitest';
import { listingOf } from '../../core/stack/listing.ts';
import { shippedCatalogue } from '../../host/plugins/catalogue.ts';
import { withPlugin } from '../../web/game/variant-changes.ts';

const listings = [...shippedCatalogue().plugins.values()].map(listingOf);
const add = (variant: string, id: string) =>
  withPlugin(
    variant,
    listings.find((each) => each.id === id),
    listings,
  );

test('a plugin with a role replaces its rival, and goes before the modifiers', () => {
  expect(add('guideline+ars+time-stop', 'nrs')).toBe('guideline+nrs+time-stop');
  expect(add('guideline+time-stop', 'nes-speed')).toBe('guideline+nes-speed+time-stop');
  expect(add('guideline+big', 'cascade')).toBe('guideline+big+cascade');
});
