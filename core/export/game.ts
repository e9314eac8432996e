// What an exported page knows of its game.
import * as check from '../check.ts';
import { withAttacks } from '../match/attacks.ts';
import type { Listing } from '../stack/listing.ts';
import type { LoadedPlugin } from '../stack/manifest.ts';
import type { Stack } from '../stack/resolve.ts';
import { assetHashesOf, hashText } from '../stack/source.ts';
import { parseVariant } from '../stack/variant.ts';

export interface ExportedGame {
  /** The players' progress and bests are stored under it. It stays the same from one version of a game to the next. */
  id: string;
  title: string;
  description: string;
  /** The ids that the variant names. */
  named: string[];
  /** Stacked already, so the page needs none of the plugins that lost their place. */
  stack: Stack<{ hash: string }>;
  /** For a match on one screen, if the game has no attacks and can take them. */
  withAttacks?: Stack<{ hash: string }>;
  /** Of both stacks, each once. */
  plugins: LoadedPlugin[];
  /** Those that a player can pick in Settings. */
  skins: Listing[];
}

export interface Origin {
  id: string;
  /** It names plugins by id, never by path. */
  variant: string;
  resolve(variant: string): Stack | Promise<Stack>;
  /** The manifest of a plugin that the variant names. */
  find(id: string): Pick<Listing, 'name' | 'description' | 'skin'> | undefined;
  skins: Listing[];
}

/** An id that is the same whenever `traits` are. They never include a plugin's code, which changes with each version. */
export function gameIdOf(name: string, traits: unknown): string {
  return `${name}-${hashText(JSON.stringify(traits)).slice(0, 8)}`;
}

export function checkGameId(value: unknown): string {
  return check.matching(value, "A game's id", /^[\w.-]{1,80}$/, '1 to 80 letters, digits, hyphens and dots');
}

function byHash(stack: Stack): Stack<{ hash: string }> {
  return {
    ...stack,
    entries: stack.entries.map(({ plugin, options }) => ({ plugin: { hash: plugin.hash }, options })),
  };
}

export async function exportedGame({ id, variant, resolve, find, skins }: Origin): Promise<ExportedGame> {
  const stack = await resolve(variant);
  const attacking = await withAttacks(variant, resolve);
  const parts = parseVariant(variant).flatMap(({ name: id }) => {
    const { name = id, description = '', skin } = find(id) ?? {};
    return skin ? [] : { id, name, description };
  });
  const plugins = [...stack.entries, ...(attacking?.entries ?? [])].map(({ plugin }) => plugin);
  return {
    id,
    title: [...new Set(parts.map(({ name }) => name))].join(' + ') || variant,
    description: parts.at(-1)?.description ?? '',
    named: [...new Set(parts.map((part) => part.id))],
    stack: byHash(stack),
    withAttacks: attacking && byHash(attacking),
    plugins: [...new Map(plugins.map((plugin) => [plugin.hash, plugin])).values()],
    skins,
  };
}

/** The hashes of all its pictures and sounds. */
export function assetsNeededBy({ plugins, stack, skins }: ExportedGame): string[] {
  const ofSkins = JSON.stringify([stack.skin, skins.map(({ skin }) => skin)]).matchAll(/"asset:(\w{64})\//g);
  return [...new Set([...assetHashesOf(plugins), ...Array.from(ofSkins, ([, hash]) => hash)])];
}
