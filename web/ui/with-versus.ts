import { withAttacks } from '../../core/match/attacks.ts';
import { Listings } from '../game/listings.ts';

/** The variant with attacks, if its boards would never hear each other and it can take them. */
export async function withVersus(variant: string): Promise<string | undefined> {
  const listings = new Listings();
  return (await withAttacks(variant, (each) => listings.resolve(each)))?.variant;
}
