// Where a new draft comes from: a template, a plugin on the server, or a link.

import { type Card, MOST_CARDS } from '../../../core/api/catalogue.ts';
import type { ModPage } from '../../../core/api/mods.ts';
import { Refusal } from '../../../core/errors.ts';
import { resolveVariant } from '../../../core/stack/resolve.ts';
import { suggest } from '../../../core/suggest.ts';
import { ask } from '../../game/api.ts';
import { Listings, loadCatalogue } from '../../game/listings.ts';
import { loadPlugin } from '../../game/server.ts';
import { readQuery } from '../../ui/address.ts';
import type { DraftContent } from './drafts.ts';
import { LINK_START, readFragment } from './link.ts';
import { remixOf } from './remix.ts';

/** The first pages of the server's plugins. Any other is fetched when a draft or a search names it. */
export interface Installed {
  cards: Card[];
  /** Those that a draft can be played on, the usual one first. */
  games: Card[];
  listings: Listings;
}

export async function loadInstalled(): Promise<Installed> {
  const query = { limit: MOST_CARDS, listings: 'true' } as const;
  const [all, games] = await Promise.all([loadCatalogue(query), loadCatalogue({ ...query, kind: 'game' })]);
  return {
    cards: [...new Map([...all.cards, ...games.cards].map((card) => [card.id, card])).values()],
    games: games.cards.filter(({ base }) => !base),
    listings: new Listings().add(all.listings).add(games.listings),
  };
}

export function fromText(id: string, text: string): DraftContent {
  return { source: { entry: `${id}.ts`, files: { [`${id}.ts`]: text } }, base: null };
}

export function fromTemplate(name: string, text: string): DraftContent {
  const id = `my-${name}`;
  return fromText(id, text.replaceAll('my-plugin', id).replaceAll('My plugin', `My ${name}`));
}

/** A part of some game opens on that game, where changing it has its effect. */
function homeOf(id: string, { games, listings }: Installed): string | null {
  const uses = (game: string): boolean => {
    try {
      return resolveVariant(game, listings.lookup()).entries.some(({ plugin }) => plugin.manifest.id === id);
    } catch {
      return false;
    }
  };
  return games.map((game) => game.id).find((game) => game !== id && uses(game)) ?? null;
}

/** `hash` names a version other than today's. */
export async function fromServer(id: string, installed: Installed, hash?: string): Promise<DraftContent> {
  const { listings } = installed;
  if (hash === undefined) await listings.fetch([id]);
  const wanted = hash ?? listings.get(id)?.hash;
  if (wanted === undefined) {
    throw new Refusal(
      'unknown-name',
      { kind: 'plugin', name: id },
      `This server has no plugin named "${id}".${suggest(id, listings.idsLike(id))}`,
    );
  }
  if (!/^[\da-f]{64}$/.test(wanted))
    throw new Refusal('not-found', { what: 'version', name: id }, `This address names no version of "${id}".`);
  // A version that was never approved is only on its mod's page, and only for its author.
  const fromPage = (): Promise<ModPage> => ask('GET', `api/mods/${encodeURIComponent(id)}?hash=${wanted}`);
  return { source: (await loadPlugin(wanted).catch(fromPage)).source, base: homeOf(id, installed) };
}

/** What the page's address asks to open. The address is then made plain, so that a reload opens nothing twice. */
export async function fromAddress(installed: Installed): Promise<DraftContent | undefined> {
  const { hash: fragment, search, pathname } = location;
  const { open, hash, remix } = readQuery(search);
  const linked = fragment.startsWith(LINK_START);
  if (!linked && !open) return undefined;
  let content = await (linked ? readFragment(fragment) : fromServer(open as string, installed, hash));
  if (open && !linked && remix !== undefined) content = await remixOf(open, content, installed.listings);
  history.replaceState(null, '', pathname);
  return content;
}
