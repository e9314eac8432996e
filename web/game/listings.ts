// The part of the server's plugins that a page has needed so far.
import type { Card, CataloguePage, CatalogueQuery, ListingsReply } from '../../core/api/catalogue.ts';
import { findIn, keyOf } from '../../core/api/listing-keys.ts';
import type { SiteListing } from '../../core/api/mods.ts';
import { LIMITS } from '../../core/limits.ts';
import { withNeeds } from '../../core/stack/listing.ts';
import type { LoadedPlugin } from '../../core/stack/manifest.ts';
import { type Lookup, resolveVariant, type Stack } from '../../core/stack/resolve.ts';
import { parseName, parseVariant, printName } from '../../core/stack/variant.ts';
import { nearest } from '../../core/suggest.ts';
import { getJson } from './api.ts';

export interface Listed {
  hash: string;
  manifest: SiteListing;
}

export async function loadCatalogue(query: CatalogueQuery): Promise<CataloguePage> {
  const fields = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return getJson(`api/catalogue?${new URLSearchParams(fields)}`);
}

/** The game that a newcomer is offered first. */
export async function loadFirstGame(): Promise<string> {
  const [first]: (Card | undefined)[] = (await loadCatalogue({ kind: 'game', limit: 1 })).cards;
  return first?.id ?? '';
}

/** The nearest thing to `name` that could be an id, so that a slip in it can still be recognised. */
export function asId(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^a-z\d-]/g, '-')
    .slice(0, 64);
}

function asName(text: string): string {
  const { name, version } = parseName(text);
  return printName({ name: asId(name), version });
}

/** `drafts` are plugins that the server does not have. Each shadows a listing with its id. */
export class Listings {
  private readonly byId = new Map<string, Listed>();
  private readonly unknown = new Map<string, string | null>();

  constructor(private readonly init?: RequestInit) {}

  get all(): SiteListing[] {
    return [...this.byId.values()].map(({ manifest }) => manifest).filter(({ superseded }) => !superseded);
  }

  get(id: string): SiteListing | undefined {
    return this.byId.get(id)?.manifest;
  }

  add(listings: readonly SiteListing[]): this {
    for (const listing of listings) this.byId.set(keyOf(listing), { hash: listing.hash, manifest: listing });
    return this;
  }

  /** Fetches whatever is still missing for stacking the plugins with these names, each an id or `id@HASH`. */
  async fetch(names: readonly string[], drafts: readonly LoadedPlugin[] = []): Promise<void> {
    const known = this.lookup(drafts);
    const needed = withNeeds(names.map(asName), (id) => known.get(id)?.manifest);
    const ids = needed.filter((id) => !known.get(id) && !this.unknown.has(id)).slice(0, 4 * LIMITS.pluginsInStack);
    if (ids.length === 0) return;
    const reply = await getJson<ListingsReply>(`api/listings?ids=${ids.sort()}`, this.init);
    this.add(reply.listings);
    for (const [id, likely] of reply.unknown) this.unknown.set(id, likely);
  }

  /** Never all that is here, which a refusal would pass off as all that there is. */
  idsLike(id: string): string[] {
    const likely = this.unknown.get(asId(id)) ?? nearest(id, this.byId.keys());
    return likely ? [likely] : [];
  }

  lookup<Draft extends LoadedPlugin = never>(drafts: readonly Draft[] = []): Lookup<Listed | Draft> {
    return {
      get: (id) => drafts.find(({ manifest }) => manifest.id === id) ?? findIn(this.byId, id),
      idsLike: (id) => this.idsLike(id),
    };
  }

  async resolve<Draft extends LoadedPlugin = never>(
    variant: string,
    drafts: readonly Draft[] = [],
  ): Promise<Stack<Listed | Draft>> {
    await this.fetch(parseVariant(variant).map(printName), drafts);
    return resolveVariant(variant, this.lookup(drafts));
  }
}
