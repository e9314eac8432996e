// The game that a draft is played on.

import type { LoadedPlugin } from '../../../core/stack/manifest.ts';
import { resolveEntries } from '../../../core/stack/resolve.ts';
import type { Listings } from '../../game/listings.ts';
import { fetchProviders, manifestsOf, withProviders } from '../../game/providers.ts';

export interface Built {
  plugin: LoadedPlugin;
  variant: string;
  /** The game that it was stacked on; null if it brings its own. */
  base: string | null;
}

async function baseFor(plugin: LoadedPlugin, listings: Listings, chosen: string | null, usual: string) {
  const { id } = plugin.manifest;
  await listings.fetch([id], [plugin]);
  // Alone it may lack what it needs, which its base can bring.
  const entries = resolveEntries([{ name: id, options: {} }], listings.lookup([plugin]));
  const manifests = entries.map((entry) => entry.plugin.manifest);
  const game = manifests.find(({ playable, base }) => playable && !base);
  const offered = manifests.find(({ base }) => base)?.base;
  if (game && game.id !== offered) return null;
  if (chosen !== null) await listings.fetch([chosen]).catch(() => {});
  // The choice may have been made on another server.
  return (chosen !== null && listings.lookup([plugin]).get(chosen) ? chosen : offered) ?? usual;
}

export async function onBase(
  plugin: LoadedPlugin,
  listings: Listings,
  chosen: string | null,
  usual: string,
): Promise<Built> {
  const base = await baseFor(plugin, listings, chosen, usual);
  const variant = base ? `${base}+${plugin.manifest.id}` : plugin.manifest.id;
  if (base) await listings.fetch([base], [plugin]);
  await fetchProviders(listings, manifestsOf(variant, listings, [plugin]));
  return { plugin, base, variant: withProviders(variant, listings, [plugin]) };
}
