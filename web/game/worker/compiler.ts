// From a draft's text to a game that can be played.

import { compileSource } from '../../../core/compiler/compile.ts';
import { type Fault, isExpected, PluginFault } from '../../../core/errors.ts';
import { describePlugin } from '../../../core/sandbox/describe.ts';
import type { Sandbox } from '../../../core/sandbox/machine.ts';
import { catalogueOfListings, type Listing } from '../../../core/stack/listing.ts';
import type { LoadedPlugin } from '../../../core/stack/manifest.ts';
import { resolveVariant, type Stackable } from '../../../core/stack/resolve.ts';
import type { PluginSource } from '../../../core/stack/source.ts';
import { firstGame } from '../variants.ts';

export interface Built {
  plugin: LoadedPlugin;
  variant: string;
  /** The game that it was stacked on; null if it brings its own. */
  base: string | null;
}

export type Build = Built | { message: string; fault?: Fault };

function baseFor(plugin: LoadedPlugin, listings: readonly Listing[], chosen: string | null): string | null {
  const { id } = plugin.manifest;
  const known = new Map<string, Stackable>([...catalogueOfListings(listings), [id, plugin]]);
  const manifests = resolveVariant(id, known).entries.map((entry) => entry.plugin.manifest);
  const game = manifests.find(({ playable, base }) => playable && !base);
  const offered = manifests.find(({ base }) => base)?.base;
  if (game && game.id !== offered) return null;
  // The choice may have been made on another server.
  return (chosen !== null && known.has(chosen) ? chosen : offered) ?? firstGame(listings);
}

export function build(
  sandbox: Sandbox,
  source: PluginSource,
  listings: readonly Listing[],
  chosenBase: string | null,
): Build {
  try {
    const plugin = describePlugin(sandbox, compileSource(source));
    const base = baseFor(plugin, listings, chosenBase);
    return { plugin, base, variant: base ? `${base}+${plugin.manifest.id}` : plugin.manifest.id };
  } catch (error) {
    if (!isExpected(error)) throw error;
    return { message: error.message, fault: error instanceof PluginFault ? error.fault : undefined };
  }
}
