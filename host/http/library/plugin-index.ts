// The plugins on offer, by id. A change costs what it changes, and what must see them all does so in slices.

import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { idsIn, type Offered, Search } from '../../../core/api/browse.ts';
import type { CatalogueQuery } from '../../../core/api/catalogue.ts';
import { VERSION } from '../../package.ts';
import { inSlices } from '../../store/slices.ts';
import { longJson } from '../long-json.ts';

/** On each side of a mistyped id, in each of the two orders. */
const NEIGHBOURS = 40;
const KEPT_SEARCHES = 32;

export interface Indexed extends Offered {
  hash: string;
}

export interface WholeList {
  json: Buffer[];
  tag: string;
}

function placeOf(sorted: readonly string[], word: string): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < word) low = middle + 1;
    else high = middle;
  }
  return low;
}

function around(sorted: readonly string[], word: string): string[] {
  const start = Math.max(0, Math.min(placeOf(sorted, word) - NEIGHBOURS, sorted.length - 2 * NEIGHBOURS));
  return sorted.slice(start, start + 2 * NEIGHBOURS);
}

const backwards = (word: string): string => [...word].reverse().join('');

function fingerprintOf(plugin: Indexed | undefined): bigint {
  if (!plugin) return 0n;
  const text = JSON.stringify([plugin.hash, plugin.manifest.publisher, plugin.manifest.pins]);
  return createHash('sha256').update(text).digest().readBigUInt64BE();
}

export class PluginIndex {
  private readonly byId = new Map<string, Indexed>();
  /** These two are in step. */
  private readonly ids: string[] = [];
  private readonly plugins: Indexed[] = [];
  private readonly backwardIds: string[] = [];
  private fingerprint = 0n;
  private readonly searches = new LRUCache<string, Promise<Offered[]>>({ max: KEPT_SEARCHES });
  private whole: Promise<WholeList> | undefined;
  private writing: Promise<unknown> = Promise.resolve();

  constructor(private readonly older: (id: string, version: string) => Indexed | undefined = () => undefined) {}

  get size(): number {
    return this.byId.size;
  }

  /** Equal in every process that offers the same plugins. */
  get revision(): string {
    return `${VERSION}-${this.fingerprint.toString(36)}`;
  }

  /** By id, or as `id@HASH`. */
  readonly get = (name: string): Indexed | undefined => {
    const [id, version] = name.split('@');
    const offered = this.byId.get(id);
    return !version || offered?.hash.startsWith(version) ? offered : this.older(id, version);
  };

  has(id: string): boolean {
    return this.byId.has(id);
  }

  /** With no `plugin`, it removes. */
  put(id: string, plugin: Indexed | undefined): void {
    const before = this.byId.get(id);
    if (before === plugin) return;
    const [place, gone] = [placeOf(this.ids, id), before ? 1 : 0];
    const added = plugin ? [id] : [];
    this.ids.splice(place, gone, ...added);
    this.plugins.splice(place, gone, ...(plugin ? [plugin] : []));
    this.backwardIds.splice(placeOf(this.backwardIds, backwards(id)), gone, ...added.map(backwards));
    if (plugin) this.byId.set(id, plugin);
    else this.byId.delete(id);
    this.fingerprint ^= fingerprintOf(before) ^ fingerprintOf(plugin);
    this.searches.clear();
    this.whole = undefined;
  }

  /** A slip leaves the start or the end of a word as it was, so these are the ids that begin or end most like `word`. */
  readonly idsLike = (word: string): string[] => {
    const typed = word.slice(0, 100).toLowerCase();
    const ids = [...around(this.ids, typed), ...around(this.backwardIds, backwards(typed)).map(backwards)];
    return [...new Set(ids)].sort();
  };

  search(query: CatalogueQuery): Promise<Offered[]> {
    const run = async (plugins: Indexed[]): Promise<Offered[]> => {
      const search = new Search(query);
      await inSlices(plugins, (plugin) => search.consider(plugin));
      return search.found;
    };
    if (query.ids !== undefined) return run(idsIn(query.ids).flatMap((id) => this.get(id) ?? []));
    const key = JSON.stringify([query.kind, query.origin, query.search ?? '', query.provides]);
    const found = this.searches.get(key) ?? run(this.plugins.slice());
    this.searches.set(key, found);
    return found;
  }

  /** The reply to `GET /api/plugins`. It is written only when asked for, and one at a time. */
  wholeList(): Promise<WholeList> {
    this.whole ??= this.writing.then(async () => {
      const json = await longJson(listingsOf(this.plugins.slice()));
      const digest = createHash('sha256');
      await inSlices(json, (chunk) => void digest.update(chunk));
      return { json, tag: digest.digest('base64url') };
    });
    this.writing = this.whole.then(() => {});
    return this.whole;
  }
}

function* listingsOf(plugins: Indexed[]): Iterable<unknown> {
  for (const { manifest } of plugins) yield manifest;
}
