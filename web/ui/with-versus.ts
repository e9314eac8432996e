import { printName } from '../../core/stack/variant.ts';
import { Listings } from '../game/listings.ts';
import { partsOf } from '../game/variants.ts';

/** The variant with attacks, if its boards would never hear each other and it can take them. */
export async function withVersus(variant: string): Promise<string | undefined> {
  const listings = new Listings();
  try {
    await listings.fetch(partsOf(`${variant}+versus`).map(printName));
    const { entries, ranking } = await listings.resolve(variant);
    // A game with a finish line is already a race.
    if (ranking.winnersOnly || entries.some(({ plugin }) => plugin.manifest.hooks.includes('receive')))
      return undefined;
    return (await listings.resolve(`${variant}+versus`)).variant;
  } catch {
    return undefined;
  }
}
