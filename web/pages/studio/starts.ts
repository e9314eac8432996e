// Where a new draft comes from: a template, a plugin on the server, or a link.
import type { ModPage } from '../../../core/api/mods.ts';
import { Refusal } from '../../../core/errors.ts';
import { catalogueOfListings, type Listing } from '../../../core/stack/listing.ts';
import { resolveVariant } from '../../../core/stack/resolve.ts';
import { suggest } from '../../../core/suggest.ts';
import { ask } from '../../game/api.ts';
import { loadPlugin } from '../../game/server.ts';
import { firstGame } from '../../game/variants.ts';
import { readQuery } from '../../ui/address.ts';
import type { DraftContent } from './drafts.ts';
import { LINK_START, readFragment } from './link.ts';

export function gamesIn(listings: readonly Listing[]): Listing[] {
  return listings.filter(({ playable, base }) => playable && !base);
}

export function fromText(id: string, text: string): DraftContent {
  return { source: { entry: `${id}.ts`, files: { [`${id}.ts`]: text } }, base: null };
}

export function fromTemplate(name: string, text: string): DraftContent {
  const id = `my-${name}`;
  return fromText(id, text.replaceAll('my-plugin', id).replaceAll('My plugin', `My ${name}`));
}

/** A part of some game opens on that game, where changing it has its effect. */
function homeOf(id: string, listings: readonly Listing[]): string | null {
  const catalogue = catalogueOfListings(listings);
  const uses = (game: string): boolean => {
    try {
      return resolveVariant(game, catalogue).entries.some(({ plugin }) => plugin.manifest.id === id);
    } catch {
      return false;
    }
  };
  return (
    [firstGame(listings), ...gamesIn(listings).map((game) => game.id)].find((game) => game !== id && uses(game)) ?? null
  );
}

/** `hash` names a version other than today's. */
export async function fromServer(id: string, listings: readonly Listing[], hash?: string): Promise<DraftContent> {
  const wanted = hash ?? listings.find((listing) => listing.id === id)?.hash;
  if (wanted === undefined) {
    const ids = listings.map((listing) => listing.id);
    throw new Refusal(
      'unknown-name',
      { kind: 'plugin', name: id },
      `This server has no plugin named "${id}".${suggest(id, ids)}`,
    );
  }
  if (!/^[\da-f]{64}$/.test(wanted))
    throw new Refusal('not-found', { what: 'version', name: id }, `This address names no version of "${id}".`);
  // A version that was never approved is only on its mod's page, and only for its author.
  const fromPage = (): Promise<ModPage> => ask('GET', `api/mods/${encodeURIComponent(id)}?hash=${wanted}`);
  return { source: (await loadPlugin(wanted).catch(fromPage)).source, base: homeOf(id, listings) };
}

/** What the page's address asks to open. The address is then made plain, so that a reload opens nothing twice. */
export async function fromAddress(listings: readonly Listing[]): Promise<DraftContent | undefined> {
  const { hash: fragment, search, pathname } = location;
  const { open, hash } = readQuery(search);
  const linked = fragment.startsWith(LINK_START);
  if (!linked && !open) return undefined;
  const content = await (linked ? readFragment(fragment) : fromServer(open as string, listings, hash));
  history.replaceState(null, '', pathname);
  return content;
}
