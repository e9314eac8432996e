import type { Showcase } from '../../../core/api/picture.ts';
import { get } from '../../game/api.ts';

let loaded: Showcase | undefined;

/** Never rejects: without it the server takes every picture. */
export async function loadShowcase(): Promise<Showcase> {
  loaded ??= await get('showcase.json')
    .then((response) => response.json())
    .catch(() => undefined);
  return loaded ?? { mixes: [], pictures: {} };
}
