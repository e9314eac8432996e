// The plugins that a variant may name on this site: the host's own, and approved mods.
import type { Logger } from 'pino';
import type { SiteListing } from '../../core/api/mods.ts';
import { isExpected } from '../../core/errors.ts';
import { catalogueOfListings, listingOf } from '../../core/stack/listing.ts';
import type { LoadedPlugin } from '../../core/stack/manifest.ts';
import { resolveVariant } from '../../core/stack/resolve.ts';
import { parseVariant, printVariant } from '../../core/stack/variant.ts';
import type { Catalogue } from '../plugins/catalogue.ts';
import type { StoredBoard } from '../store/boards.ts';
import { missingPlugin } from '../store/plugins.ts';
import type { Store } from '../store/store.ts';
import { Pool } from '../workers/pool.ts';
import { CodeCache } from './code-cache.ts';

const LOOK_EVERY_MS = 500;
const SCAN_LIMIT_MS = 120_000;

export function hostListing(plugin: LoadedPlugin): SiteListing {
  return { ...listingOf(plugin), origin: 'host', publisher: null };
}

export type Known = ReturnType<typeof catalogueOfListings>;

/** The board that `variant` names today. */
export function boardFor(known: Known, variant: string): StoredBoard {
  const { hash, ranking, rulesVersion, entries } = resolveVariant(variant, known);
  const plugins = entries.map(({ plugin: { hash, manifest }, options }) => ({
    id: manifest.id,
    name: manifest.name,
    hash,
    options,
  }));
  return { hash, variant: printVariant(parseVariant(variant)), ranking, plugins, rulesVersion };
}

/** Undefined for a variant that no longer stacks. */
export function hashOfVariant(...[variant, known]: Parameters<typeof resolveVariant>): string | undefined {
  try {
    return resolveVariant(variant, known).hash;
  } catch (error) {
    if (isExpected(error)) return undefined;
    throw error;
  }
}

/** Each of the host's games, alone or with one of the host's goals, with every option at its default. */
function earningHashes(own: Catalogue['plugins']): Set<string | undefined> {
  const manifests = [...own.values()].map(({ manifest }) => manifest);
  const goals = ['', ...manifests.filter(({ role }) => role === 'goal').map(({ id }) => `+${id}`)];
  const games = manifests.filter(({ playable }) => playable);
  return new Set(games.flatMap(({ id }) => goals.map((goal) => hashOfVariant(id + goal, own))));
}

/** A view that any process can rebuild from the folder and the store. It runs no plugin's code. */
export class Library {
  /** The shipped plugins and those in the folder. */
  own: Catalogue['plugins'] = new Map();
  /** All of them, for `resolveVariant`. */
  known: Known = new Map();
  /** The reply to `GET /api/plugins`. */
  json = '[]';
  /** The hashes of the variants that earn coins. */
  earning: ReadonlySet<string | undefined> = new Set();
  /** Called when a plugin has come, gone or changed. */
  onChange = (): void => {};

  private mods: SiteListing[] = [];
  private modsRead: Promise<unknown> = Promise.resolve();
  /** The last reading failed. */
  private modsStale = false;
  private readonly codes: CodeCache;
  private stamp: string | undefined;
  private reported = new Set<string>();
  private timer: NodeJS.Timeout | undefined;
  private closed = false;
  private readonly scanner = new Pool({ purpose: 'read the plugins folder', threads: 1, queue: 0 });

  constructor(
    private readonly folder: string,
    private readonly store: Store,
    private readonly log: Logger,
  ) {
    this.codes = new CodeCache(store.plugins);
  }

  /** Reads everything, and from then on follows the folder. */
  async open(): Promise<void> {
    await this.readFolder();
    await this.readMods();
    this.watch();
  }

  /** One reading at a time, so that an older one never lands last. */
  readMods(): Promise<void> {
    const reading = this.modsRead.then(async () => {
      const mods = await this.store.mods.live();
      await this.codes.keep(mods.map(({ hash }) => hash));
      this.mods = mods;
      this.modsStale = false;
      this.rebuild();
    });
    this.modsRead = reading.catch(() => {
      this.modsStale = true;
    });
    return reading;
  }

  /** Any released version, as JSON. What is on offer needs no database. */
  async code(hash: string): Promise<string | undefined> {
    const own = [...this.own.values()].find((plugin) => plugin.hash === hash);
    return own ? JSON.stringify(own) : this.codes.code(hash);
  }

  /** In the order of `hashes`, each of which has been on offer. */
  load(hashes: string[]): Promise<LoadedPlugin[]> {
    return Promise.all(hashes.map(async (hash) => JSON.parse((await this.code(hash)) ?? missingPlugin(hash))));
  }

  /** The host's plugins, and the mods that `plugin` may come to stand on. */
  async pluginsUnder({ manifest }: LoadedPlugin): Promise<LoadedPlugin[]> {
    const needs = ({ use, base }: Pick<SiteListing, 'use' | 'base'>) => [...use.map(([id]) => id), base ?? ''];
    const ids = new Set(needs(manifest));
    const hashes: string[] = [];
    // The loop also reaches the ids that it adds.
    for (const id of ids) {
      const found = this.known.get(id);
      if (!found) continue;
      if (!this.own.has(id)) hashes.push(found.hash);
      for (const next of needs(found.manifest)) ids.add(next);
    }
    return [...this.own.values(), ...(await this.load(hashes))];
  }

  /** The id of the player who published a mod that is on offer. */
  authorOf(id: string): string | undefined {
    return this.mods.find((mod) => mod.id === id)?.publisher?.id;
  }

  async close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.timer);
    await Promise.all([this.scanner.close(), this.codes.close()]);
  }

  private watch(delayMs = LOOK_EVERY_MS): void {
    if (this.closed) return;
    this.timer = setTimeout(async () => {
      if (this.modsStale) await this.readMods().catch(() => {});
      try {
        await this.readFolder();
        this.watch();
      } catch (error) {
        if (!this.closed)
          this.log.error({ err: error }, 'The plugins folder could not be read; keeping what was there.');
        this.watch(20 * LOOK_EVERY_MS);
      }
    }, delayMs);
  }

  private async readFolder(): Promise<void> {
    const found = await this.scanner.run('scan', { folder: this.folder, stamp: this.stamp }, SCAN_LIMIT_MS);
    if (!found) return;
    const changed = [...found.plugins.values()].filter(
      ({ hash, manifest }) => this.own.get(manifest.id)?.hash !== hash,
    );
    // Stored before it is offered, so that no ticket names a version that could be lost.
    await this.store.plugins.release(changed);
    if (this.stamp !== undefined) {
      const removed = [...this.own.keys()].filter((id) => !found.plugins.has(id));
      this.log.info({ changed: changed.map(({ manifest }) => manifest.id), removed }, 'The plugins folder changed.');
    }
    const problems = new Set(found.problems.map(({ path, message }) => `Skipped ${path}\n${message}`));
    for (const problem of problems) if (!this.reported.has(problem)) this.log.warn(problem);
    this.reported = problems;
    this.stamp = found.stamp;
    this.own = found.plugins;
    this.earning = earningHashes(this.own);
    this.rebuild();
  }

  private rebuild(): void {
    const listings = [...[...this.own.values()].map(hostListing), ...this.mods.filter(({ id }) => !this.own.has(id))];
    listings.sort((a, b) => (a.id < b.id ? -1 : 1));
    const { known } = this;
    this.known = catalogueOfListings(listings);
    this.json = JSON.stringify(listings);
    if (known.size !== listings.length || listings.some(({ id, hash }) => known.get(id)?.hash !== hash))
      this.onChange();
  }
}
