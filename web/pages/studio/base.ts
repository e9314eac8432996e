// The game that a draft is played on.
import type { LoadedPlugin } from '../../../core/stack/manifest.ts';
import type { Listings } from '../../game/listings.ts';

export interface Built {
  plugin: LoadedPlugin;
  variant: string;
  /** The game that it was stacked on; null if it brings its own. */
  base: string | null;
}

async function baseFor(plugin: LoadedPlugin, listings: Listings, chosen: string | null, usual: string) {
  const { entries } = await listings.resolve(plugin.manifest.id, [plugin]);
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
  return { plugin, base, variant: base ? `${base}+${plugin.manifest.id}` : plugin.manifest.id };
}
