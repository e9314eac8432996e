// Which plugins on offer depend on which.
import type { SiteListing } from '../../../core/api/mods.ts';
import { isExpected } from '../../../core/errors.ts';
import { needsOf, versionsOf } from '../../../core/stack/listing.ts';
import { resolveEntries } from '../../../core/stack/resolve.ts';
import { parseName } from '../../../core/stack/variant.ts';
import { inSlices } from '../../store/slices.ts';
import type { Indexed, PluginIndex } from './plugin-index.ts';
import { withoutAdvice } from './stacks.ts';

async function those(known: PluginIndex, test: (listing: SiteListing) => boolean): Promise<SiteListing[]> {
  const found: SiteListing[] = [];
  await inSlices(await known.search({}), ({ manifest }) => void (test(manifest) && found.push(manifest)));
  return found;
}

export function usersOf(known: PluginIndex, id: string): Promise<SiteListing[]> {
  return those(known, (listing) => needsOf(listing).includes(id));
}

/** What the host is about to take away. */
export interface Loss {
  /** The ids of mods that go with all their versions. */
  mods: readonly string[];
  /** A version that goes. */
  hash?: string;
  /** As `id@HASH`, the version that is then offered in its place. It must be at hand. */
  successor?: string;
}

function stacks(id: string, get: (name: string) => Indexed | undefined): boolean {
  try {
    resolveEntries([{ name: id, options: {} }], withoutAdvice(get));
    return true;
  } catch (error) {
    if (isExpected(error)) return false;
    throw error;
  }
}

/** The ids of the other plugins that could then no longer be played. */
export async function brokenWithout(known: PluginIndex, { mods, hash, successor }: Loss): Promise<string[]> {
  const isMod = (id: string): boolean => known.get(id)?.manifest.origin !== 'host';
  const hidden = new Set(mods.filter(isMod));
  const gone = new Set(hidden);
  const replaced = successor && [parseName(successor).name].find(isMod);
  const next = successor ? known.get(successor) : undefined;
  const then = (name: string): Indexed | undefined => (name === replaced ? next : known.get(name));
  if (replaced && !stacks(replaced, then)) gone.add(replaced);

  const isTaken = (name: string): boolean => {
    const { name: id, version = '' } = parseName(name);
    return isMod(id) && (hidden.has(id) || hash?.startsWith(version) === true);
  };
  // A mod's pins cover all that is under it. A plugin of the host's has none, so those of the versions that it names count.
  const versionsUnder = (listing: SiteListing): string[] =>
    versionsOf(listing).flatMap((name) => [name, ...(listing.pins ? [] : versionsOf(known.get(name)?.manifest ?? {}))]);

  for (let before = -1; gone.size > before; ) {
    before = gone.size;
    const [lost, kept] = [new Set<string>(), new Set<string>()];
    for (const { id, provides = [] } of await those(known, (listing) => listing.provides !== undefined))
      for (const service of provides)
        (gone.has(id) || !then(id)?.manifest.provides?.includes(service) ? lost : kept).add(service);
    const breaks = (listing: SiteListing): boolean => {
      const fixed = { ...listing.versions, ...listing.pins };
      const followed = needsOf(listing).filter((id) => !Object.hasOwn(fixed, id) || !isMod(id));
      return (
        versionsUnder(listing).some(isTaken) ||
        followed.some((id) => gone.has(id) || (id === replaced && !stacks(listing.id, then))) ||
        (listing.needs ?? []).some((service) => lost.has(service) && !kept.has(service))
      );
    };
    for (const { id } of await those(known, breaks)) gone.add(id);
  }
  return [...gone].filter((id) => !mods.includes(id) && id !== replaced).sort();
}
