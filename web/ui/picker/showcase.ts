// The pictures and mixes that come with the client.
import type { Picture, Showcase } from '../../../core/api/picture.ts';
import { getJson } from '../../game/api.ts';
import type { Listings } from '../../game/listings.ts';
import { stackOf } from './stacking.ts';

let loaded: Showcase | undefined;

/** Never rejects: without it the server takes every picture. */
export async function loadShowcase(): Promise<Showcase> {
  loaded ??= await getJson<Showcase>('showcase.json').catch(() => undefined);
  return loaded ?? { mixes: [], pictures: {} };
}

export function builtPicture(
  variant: string,
  { showcase, listings }: { showcase: Showcase; listings: Listings },
): Picture | undefined {
  return showcase.pictures[stackOf(variant, listings)?.hash ?? ''];
}
