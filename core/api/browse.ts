// Answering the catalogue's routes. The server does so from all its plugins, and the service worker from those it kept.

import type { Role } from '../plugin-api.ts';
import { withNeeds } from '../stack/listing.ts';
import { isLibrary } from '../stack/services.ts';
import { nearest } from '../suggest.ts';
import type { Card, CataloguePage, CatalogueQuery, ListingsReply } from './catalogue.ts';
import { keyOf } from './listing-keys.ts';
import type { SiteListing } from './mods.ts';

export const DEFAULT_GAME = 'guideline';
const LONGEST_DESCRIPTION = 300;
/** How much of one publisher's code a page invites its reader to fetch. */
const TRIAL_BYTES = 48 * 1024;
const MOST_SUGGESTIONS = 8;

export interface Offered {
  manifest: SiteListing;
  shipped: boolean;
  /** Of its code, if it is a published mod. */
  bytes: number;
}

const ROLE_HEADINGS: Readonly<Record<Role, string>> = {
  goal: 'Goal',
  pieces: 'Pieces',
  rotation: 'Rotation',
  randomizer: 'Randomizer',
  speed: 'Speed',
  scoring: 'Scoring',
};

export function headingOf(plugin: Card | SiteListing): string {
  const { category, role, playable } = plugin;
  if ('skin' in plugin || 'isSkin' in plugin) return 'Skins';
  return category ?? (role ? ROLE_HEADINGS[role] : playable ? 'Games' : 'Modifiers');
}

/** For a published mod this is who published it, since its file may claim any author. */
export function authorOf({ publisher, author }: Pick<Card, 'publisher' | 'author'>): string | null {
  return publisher ? publisher.name : author;
}

function plain(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}

const texts = new WeakMap<SiteListing, string>();

function textOf(listing: SiteListing): string {
  const { id, name, description } = listing;
  const text = texts.get(listing) ?? plain([id, name, description, authorOf(listing), headingOf(listing)].join(' '));
  texts.set(listing, text);
  return text;
}

function isKind({ playable, role, base, skin }: SiteListing, kind: CatalogueQuery['kind']): boolean {
  if (skin) return kind === 'skin';
  return kind === 'game' ? playable : kind === 'rule' && (!playable || role !== null || base !== null);
}

/**
 * Is shown the plugins one by one, in order of id. The shipped ones come out first, then the host's, and then one mod
 * of each publisher in turn, so that nobody can fill the first page.
 */
export class Search {
  private readonly tiers: Offered[][] = [];
  private readonly counts = new Map<string, number>();
  private readonly words: string[];

  constructor(private readonly query: CatalogueQuery) {
    this.words = [...new Set(plain(query.search ?? '').split(/\s+/))].filter(Boolean);
  }

  consider(offered: Offered): void {
    const { kind, origin, provides } = this.query;
    const { manifest } = offered;
    if ((kind && !isKind(manifest, kind)) || (origin && origin !== manifest.origin)) return;
    if (provides !== undefined && !manifest.provides?.includes(provides)) return;
    if (!this.words.every((word) => textOf(manifest).includes(word))) return;
    const tier = this.tierOf(offered);
    this.tiers[tier] ??= [];
    this.tiers[tier].push(offered);
  }

  get found(): Offered[] {
    return ([] as Offered[]).concat(...this.tiers.filter(Boolean));
  }

  private tierOf({ manifest: { id, publisher }, shipped }: Offered): number {
    if (!publisher) return id === DEFAULT_GAME ? 0 : shipped ? 1 : 2;
    const count = this.counts.get(publisher.id) ?? 0;
    this.counts.set(publisher.id, count + 1);
    return 3 + count;
  }
}

function cardOf(listing: SiteListing): Card {
  const { id, hash, name, author, playable, base, role, category, origin, publisher } = listing;
  const isLong = listing.description.length > LONGEST_DESCRIPTION;
  const description = isLong
    ? `${listing.description.slice(0, LONGEST_DESCRIPTION).replace(/\p{Cs}$/u, '')}…`
    : listing.description;
  return {
    id,
    hash,
    name,
    description,
    author,
    playable,
    base,
    role,
    category,
    origin,
    publisher,
    ...(isLibrary(listing) && { library: true }),
    ...(listing.skin && { isSkin: true }),
  };
}

type Find = (id: string) => Offered | undefined;

/** A mod counts with the mods that it needs, whoever published those. */
function listingsToTry(shown: readonly Offered[], find: Find): SiteListing[] {
  const listings = new Map<string, SiteListing>();
  const spent = new Map<string | undefined, number>();
  for (const { manifest } of shown) {
    let bytes = spent.get(manifest.publisher?.id) ?? 0;
    const needed: SiteListing[] = [];
    withNeeds([manifest.id], (id) => {
      const offered = listings.has(id) || bytes > TRIAL_BYTES ? undefined : find(id);
      if (offered) needed.push(offered.manifest);
      bytes += offered?.bytes ?? 0;
      return offered?.manifest;
    });
    if (bytes > TRIAL_BYTES) continue;
    spent.set(manifest.publisher?.id, bytes);
    for (const listing of needed) listings.set(keyOf(listing), listing);
  }
  return [...listings.values()];
}

export function pageOf(found: readonly Offered[], query: CatalogueQuery, find: Find): CataloguePage {
  const start = Number(query.after ?? 0);
  const end = start + (query.limit ?? 50);
  const shown = found.slice(start, end);
  return {
    cards: shown.map(({ manifest }) => cardOf(manifest)),
    total: found.length,
    next: end < found.length ? String(end) : null,
    listings: query.listings === 'true' ? listingsToTry(shown, find) : [],
  };
}

export function idsIn(text: string): string[] {
  return [...new Set(text.split(','))].filter(Boolean).sort();
}

export function listingsFor(ids: string[], find: Find, idsLike: (id: string) => Iterable<string>): ListingsReply {
  const needed = withNeeds(ids, (id) => find(id)?.manifest);
  const unknown = needed.filter((id) => !find(id));
  return {
    listings: [...new Set(needed.flatMap((id) => find(id)?.manifest ?? []))],
    unknown: unknown.map((id, i) => [id, (i < MOST_SUGGESTIONS && nearest(id, idsLike(id))) || null]),
  };
}
