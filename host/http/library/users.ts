// Which plugins on offer depend on which.
import type { SiteListing } from '../../../core/api/mods.ts';
import { needsOf } from '../../../core/stack/listing.ts';
import { inSlices } from '../../store/slices.ts';
import type { PluginIndex } from './plugin-index.ts';

async function those(known: PluginIndex, test: (listing: SiteListing) => boolean): Promise<SiteListing[]> {
  const found: SiteListing[] = [];
  await inSlices(await known.search({}), ({ manifest }) => void (test(manifest) && found.push(manifest)));
  return found;
}

export function usersOf(known: PluginIndex, id: string): Promise<SiteListing[]> {
  return those(known, (listing) => needsOf(listing).includes(id));
}

/** The ids of the other plugins that could no longer be played without these mods, or without the version `hash`. */
export async function brokenWithout(known: PluginIndex, mods: readonly string[], hash?: string): Promise<string[]> {
  const isMod = (id: string): boolean => known.get(id)?.manifest.origin !== 'host';
  const hidden = new Set(mods.filter(isMod));
  const gone = new Set(hidden);
  for (let before = -1; gone.size > before; ) {
    before = gone.size;
    const [lost, kept] = [new Set<string>(), new Set<string>()];
    for (const { id, provides = [] } of await those(known, (listing) => listing.provides !== undefined))
      for (const service of provides) (gone.has(id) ? lost : kept).add(service);
    const breaks = (listing: SiteListing): boolean => {
      const pins = Object.entries(listing.pins ?? {}).filter(([id]) => isMod(id));
      return (
        pins.some(([id, version]) => hidden.has(id) || version === hash) ||
        needsOf(listing).some((id) => gone.has(id) && !pins.some(([pinned]) => pinned === id)) ||
        (listing.needs ?? []).some((service) => lost.has(service) && !kept.has(service))
      );
    };
    for (const { id } of await those(known, breaks)) gone.add(id);
  }
  return [...gone].filter((id) => !mods.includes(id)).sort();
}
