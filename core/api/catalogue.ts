// The plugins on offer, a page or a stack at a time.
import type { SiteListing } from './mods.ts';

/** What a list shows of a plugin. It is small however much the plugin declares, and its description may be cut. */
export type Card = Pick<
  SiteListing,
  'id' | 'hash' | 'name' | 'description' | 'author' | 'playable' | 'base' | 'role' | 'category' | 'origin' | 'publisher'
> & {
  /** It only serves other plugins. */
  library?: true;
  /** A player picks it in Settings. */
  isSkin?: true;
  /** When sorted by 'newest': the time of a mod's first approved version. */
  publishedAt?: number;
  /** When sorted by 'played': how many players have a verified run with it. */
  players?: number;
};

export const SORTS = ['newest', 'played'] as const;
export type Sort = (typeof SORTS)[number];

export const MOST_CARDS = 100;
export const LONGEST_SEARCH = 200;

export interface CatalogueQuery {
  /** A rule is whatever can be stacked on a game. One that is playable on a `base` is both. A skin is neither. */
  kind?: 'game' | 'rule' | 'skin';
  origin?: SiteListing['origin'];
  /** Every word must occur in the id, the name, the description, the author or the heading. */
  search?: string;
  sort?: Sort;
  /** The name of a service. */
  provides?: string;
  /** Only these, with commas between them. */
  ids?: string;
  /** Whether to fill `CataloguePage.listings`. */
  listings?: 'true' | 'false';
  limit?: number;
  after?: string;
}

export interface CataloguePage {
  cards: Card[];
  /** On all pages. */
  total: number;
  next: string | null;
  /** Enough to stack those of the cards that are light enough to fetch and try unasked. */
  listings: SiteListing[];
}

export interface ListingsReply {
  /** Those that were asked for, and all that they use or stand on. */
  listings: SiteListing[];
  /** Each needed id that does not exist, with the id that it may be a slip for. */
  unknown: [id: string, likely: string | null][];
}

export interface Revision {
  /** Changes whenever a plugin on offer or its publisher does. */
  revision: string;
}
