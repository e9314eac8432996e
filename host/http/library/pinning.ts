// Choosing the versions that a mod is published with.
import { Refusal } from '../../../core/errors.ts';
import { LIMITS } from '../../../core/limits.ts';
import { needsOf, versionsOf } from '../../../core/stack/listing.ts';
import type { LoadedPlugin } from '../../../core/stack/manifest.ts';
import type { Stackable } from '../../../core/stack/resolve.ts';
import { findVersion, settleVersions } from '../../../core/stack/versions.ts';
import type { NewPin } from '../../store/pins.ts';
import type { Store } from '../../store/store.ts';
import type { Library } from '../library.ts';
import type { Indexed } from './plugin-index.ts';
import { pinsField } from './versions.ts';

/** Every server holds the listings of all that a mod on offer is pinned to. */
const PINNED_BYTES = 2 ** 20;

/** For a version that will await review. `hashes` are those that its author asks for, by id. */
export interface Reviewed {
  author: string;
  hashes: Record<string, string>;
}

/** The author's own versions that await review and may go with it: those asked for, and of mods that have no other. */
async function pendingFor(store: Store, library: Library, { author, hashes }: Reviewed, named: Record<string, string>) {
  const pending = new Map<string, string>();
  for (const { id, hidden, live, versions } of await store.mods.list({ author })) {
    const wanted = Object.hasOwn(named, id) ? named[id] : Object.hasOwn(hashes, id) ? hashes[id] : undefined;
    if (hidden || library.own.has(id) || (live && !wanted)) continue;
    const found = versions.find(({ hash, state }) => state === 'pending' && hash.startsWith(wanted ?? ''));
    if (found) pending.set(id, found.hash);
  }
  return pending;
}

/** Each published mod that it uses is pinned to the version on offer, and what those use stays as they are pinned. */
export async function pinsFor(
  { store, library }: { store: Store; library: Library },
  { hash, manifest }: Pick<LoadedPlugin, 'hash' | 'manifest'>,
  reviewed?: Reviewed,
): Promise<NewPin[]> {
  const direct = needsOf(manifest);
  const named = manifest.versions ?? {};
  const apart = new Map<string, Indexed>();
  const pending =
    reviewed && direct.some((id) => !library.own.has(id)) ? await pendingFor(store, library, reviewed, named) : [];
  for (const [id, version] of pending) {
    if (!direct.includes(id)) continue;
    const plugin = await library.versions.read(version);
    apart.set(id, plugin);
    for (const below of Object.values(plugin.manifest.pins ?? {}))
      if (!apart.has(below) && apart.size < 2 * LIMITS.pluginsInStack)
        apart.set(below, await library.versions.read(below));
  }
  await library.fetchVersions(versionsOf(manifest));
  const find = (name: string): Indexed | undefined =>
    apart.get(name.split('@').at(-1) ?? '') ?? library.known.get(name);

  const used = direct.flatMap((id) => {
    const plugin = Object.hasOwn(named, id) ? findVersion(id, named[id], { get: find }) : find(id);
    return plugin && (Object.hasOwn(named, id) || plugin.manifest.origin === 'published') ? plugin : [];
  });
  // As in the author's folder, an id alone gives way to a version that some code under it names.
  const under = used.flatMap((plugin) => [plugin, ...versionsOf(plugin.manifest).flatMap((name) => find(name) ?? [])]);
  const namedUnder = new Set(under.flatMap((plugin) => Object.keys(plugin.manifest.versions ?? {})));
  const chosen = used
    .map((plugin) => ({ id: plugin.manifest.id, hash: plugin.hash }))
    .filter(({ id }) => Object.hasOwn(named, id) || !namedUnder.has(id));
  const root: Stackable = { hash, manifest: { ...manifest, ...pinsField(chosen) } };
  const known = { get: (name: string): Stackable | undefined => (name === manifest.id ? root : find(name)) };
  const settled = settleVersions([{ name: manifest.id, options: {} }], known, root);

  const pins: NewPin[] = [];
  let bytes = 0;
  const ids = new Set(direct);
  for (const id of ids) {
    const plugin = id === manifest.id ? undefined : settled(id);
    if (!plugin) continue;
    for (const [used] of plugin.manifest.use) ids.add(used);
    if (plugin.manifest.origin !== 'published' && !Object.hasOwn(named, id)) continue;
    const kind = Object.hasOwn(named, id) ? 'named' : chosen.some((each) => each.id === id) ? 'direct' : 'indirect';
    bytes += JSON.stringify(plugin.manifest).length;
    if (pins.push({ id, hash: plugin.hash, kind }) >= LIMITS.pluginsInStack || bytes > PINNED_BYTES)
      throw new Refusal(
        'over-limit',
        { what: 'pins', limit: LIMITS.pluginsInStack - 1 },
        `A mod stands on fewer than ${LIMITS.pluginsInStack} others, which declare at most 1 MB together.`,
      );
  }
  return pins;
}
