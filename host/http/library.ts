// The plugins that a variant may name on this site: the host's own, and approved mods.

import type { Logger } from 'pino';
import type { ModSummary, Pin, SiteListing } from '../../core/api/mods.ts';
import { LIMITS } from '../../core/limits.ts';
import { listingOf, needsOf, versionsOf, withNeeds } from '../../core/stack/listing.ts';
import type { LoadedPlugin } from '../../core/stack/manifest.ts';
import { parseName, parseVariant, printName } from '../../core/stack/variant.ts';
import { nearest } from '../../core/suggest.ts';
import { DEFAULT_BASE } from '../plugins/defaults.ts';
import type { ModFilter, ModHead } from '../store/mods.ts';
import { missingPlugin } from '../store/plugins.ts';
import { inSlices } from '../store/slices.ts';
import type { Store } from '../store/store.ts';
import { AssetCache } from './asset-cache.ts';
import { CodeCache } from './code-cache.ts';
import { BoardNames } from './library/board-names.ts';
import { Folder } from './library/folder.ts';
import { type Indexed, PluginIndex } from './library/plugin-index.ts';
import { Versions } from './library/versions.ts';

const LOOK_EVERY_MS = 500;
/** How many of the host's games an upload that turns down the default one is tried on. */
const GAMES_TO_TRY = 64;

export function hostListing(plugin: LoadedPlugin): SiteListing {
  return { ...listingOf(plugin), origin: 'host', publisher: null };
}

export function indexedOwn(plugin: LoadedPlugin, shipped: boolean): Indexed {
  return { hash: plugin.hash, manifest: hostListing(plugin), shipped, bytes: 0 };
}

/** A view that any process can rebuild from the folder and the store. It runs no plugin's code. */
export class Library {
  /** The shipped plugins and those in the folder. */
  readonly own = new Map<string, LoadedPlugin>();
  /** All of them, for `resolveVariant`. The host's own shadow mods. */
  readonly known = new PluginIndex((id, version) => this.versions.get(id, version));
  readonly versions: Versions;
  readonly boardNames: BoardNames;
  readonly assets: AssetCache;
  /** Called when a plugin has come, gone or changed. */
  onChange = (): void => {};

  private readonly ownByHash = new Map<string, LoadedPlugin>();
  /** `held` are its own version and those that it is pinned to. */
  private readonly mods = new Map<string, { plugin: Indexed; held: Pick<Pin, 'id' | 'hash'>[] }>();
  /** Hidden mods that others need. A plugin in the folder may stand in for one. */
  private readonly lacked = new Set<string>();
  /** By the id of each of the host's plugins that names any, the versions that it names. */
  private readonly named = new Map<string, string[]>();
  private modsRead: Promise<unknown> = Promise.resolve();
  /** A reading failed, so any mod may be out of date. */
  private modsStale = false;
  private readonly codes: CodeCache;
  private readonly folder: Folder;
  private timer: NodeJS.Timeout | undefined;
  private closed = false;

  constructor(
    folder: string,
    private readonly store: Store,
    private readonly log: Logger,
  ) {
    this.codes = new CodeCache(store.plugins);
    this.versions = new Versions(store, this.codes);
    this.assets = new AssetCache(store.assets);
    this.folder = new Folder(folder, store.plugins, this.assets, log);
    this.boardNames = new BoardNames(this.known, store.plugins);
  }

  /** Reads everything, and from then on follows the folder. */
  async open(): Promise<void> {
    await this.readFolder();
    await this.readMods();
    this.watch();
  }

  /** One mod, one player's, or all, with those that use them. One reading at a time, so that an older one never lands last. */
  readMods(filter: ModFilter = {}): Promise<void> {
    const reading = this.modsRead.then(async () => {
      let changed = false;
      try {
        for await (const heads of this.store.mods.heads({ ...filter, withUsers: true }))
          await inSlices(heads, async (head) => {
            if (await this.takeMod(head)) changed = true;
          });
        if (await this.versions.holdNamed([...this.named.values()].flat())) changed = true;
      } finally {
        this.versions.forgetAsked();
        if (changed) this.onChange();
      }
    });
    this.modsRead = reading.catch(() => {
      this.modsStale = true;
    });
    return reading;
  }

  /**
   * Brings to hand what these names need of versions that are not on offer. Only a plugin that is on offer has any.
   * It gives no promise if there is nothing to wait for.
   */
  fetchVersions(names: readonly string[]): Promise<void> | undefined {
    const isWanting = (name: string): boolean => !this.known.get(name) && this.known.has(parseName(name).name);
    const wanted = new Set(names.filter((name) => name.includes('@')));
    const wantBelow = (name: string): void => {
      for (const below of versionsOf(this.known.get(name)?.manifest ?? {})) wanted.add(below);
    };
    for (const name of [...wanted]) wantBelow(name);
    if (![...wanted].some(isWanting)) return undefined;
    return (async () => {
      let count = 0;
      for (const each of wanted) {
        if (!isWanting(each) || count++ >= LIMITS.pluginsInStack) continue;
        const { name, version = '' } = parseName(each);
        await this.versions.fetch(name, version);
        wantBelow(each);
      }
    })();
  }

  /** Call it before resolving a variant that someone has typed. */
  prepare(variant: string): Promise<void> | undefined {
    return variant.includes('@') ? this.fetchVersions(parseVariant(variant).map(printName)) : undefined;
  }

  /** Any released version, as JSON. What is on offer needs no database. */
  async code(hash: string): Promise<string | undefined> {
    const own = this.ownByHash.get(hash);
    return own ? JSON.stringify(own) : this.codes.code(hash);
  }

  /** In the order of `hashes`, each of which has been on offer. */
  async load(hashes: string[]): Promise<LoadedPlugin[]> {
    const plugins: LoadedPlugin[] = [];
    await inSlices(hashes, async (hash) => {
      plugins.push(this.ownByHash.get(hash) ?? JSON.parse((await this.codes.code(hash)) ?? missingPlugin(hash)));
    });
    return plugins;
  }

  /** In order of id, the hashes of what `plugin` may come to stand on, and of the games that it may be tried on. */
  async hashesUnder({ manifest }: LoadedPlugin, pins: readonly Pick<Pin, 'id' | 'hash'>[]): Promise<string[]> {
    const { known } = this;
    const pinned = new Map(pins.map(({ id, hash }) => [id, hash]));
    const games = (await known.search({ kind: 'game', origin: 'host' })).slice(0, GAMES_TO_TRY);
    // With the likely meaning of a slip, so that the refusal can suggest it.
    const needs = needsOf(manifest);
    const slip = needs.find((id) => !known.has(id) && !pinned.has(id));
    const meant = slip && nearest(slip, known.idsLike(slip));
    const below: string[] = [];
    for (const hash of pinned.values()) below.push(...needsOf((await this.store.plugins.weighed(hash)).listing));
    const groups = [
      [...needs, ...pinned.keys(), ...below],
      manifest.needs ?? [],
      [DEFAULT_BASE, ...games.map((game) => game.manifest.id), ...(meant ? [meant] : [])],
    ];
    const ids = new Set(groups.flatMap((group) => withNeeds(group, (id) => known.get(id)?.manifest)));
    return [...ids].sort().flatMap((id) => (id.includes('@') ? [] : (pinned.get(id) ?? known.get(id)?.hash ?? [])));
  }

  /** Without the pins that are not on offer and need not be, as a plugin of the host's has taken their place. */
  inEffect(pins: readonly Pin[]): Pin[] {
    return pins.filter((pin) => pin.available || !this.standsIn(pin));
  }

  /** `Mods.list`, with the pins that are in effect. */
  async listMods(filter?: ModFilter): Promise<ModSummary[]> {
    return (await this.store.mods.list(filter)).map((mod) =>
      mod.pins ? { ...mod, pins: this.inEffect(mod.pins) } : mod,
    );
  }

  /** The id of the player who published a mod that is on offer. */
  authorOf(id: string): string | undefined {
    return this.mods.get(id)?.plugin.manifest.publisher?.id;
  }

  async close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.timer);
    await Promise.all([this.folder.close(), this.codes.close()]);
  }

  private standsIn({ id, kind }: Pin): boolean {
    return kind !== 'named' && this.own.has(id);
  }

  private watch(delayMs = LOOK_EVERY_MS): void {
    if (this.closed) return;
    this.timer = setTimeout(async () => {
      if (this.modsStale) {
        this.modsStale = false;
        await this.readMods().catch(() => {});
      }
      try {
        const [changed, removed] = await this.readFolder();
        if (changed.length + removed.length > 0) this.log.info({ changed, removed }, 'The plugins folder changed.');
        this.watch();
      } catch (error) {
        if (!this.closed)
          this.log.error({ err: error }, 'The plugins folder could not be read; keeping what was there.');
        this.watch(20 * LOOK_EVERY_MS);
      }
    }, delayMs);
  }

  /** Files that were saved together are offered together. */
  private async readFolder(): Promise<[changed: string[], removed: string[]]> {
    const changes = await this.folder.changes(this.own);
    const indexed = new Map<string, Indexed>();
    await inSlices(changes, ({ id, plugin, shipped }) => void (plugin && indexed.set(id, indexedOwn(plugin, shipped))));
    const stale = new Set<string>();
    for (const { id, plugin } of changes) {
      if (this.named.delete(id) || plugin?.manifest.versions || this.lacked.has(id)) stale.add(id);
      if (plugin?.manifest.versions) this.named.set(id, versionsOf(plugin.manifest));
      this.ownByHash.delete(this.own.get(id)?.hash ?? '');
      if (plugin) {
        this.own.set(id, plugin);
        this.ownByHash.set(plugin.hash, plugin);
      } else this.own.delete(id);
      this.known.put(id, indexed.get(id) ?? this.mods.get(id)?.plugin);
    }
    for (const id of stale) await this.readMods({ id }).catch(() => {});
    if (changes.length > 0) this.onChange();
    return [[...indexed.keys()], changes.flatMap(({ id, plugin }) => (plugin ? [] : id))];
  }

  /** Whether a plugin on offer has changed. Only a new version, or one with new pins, is read from the store. */
  private async takeMod({ id, offered, publisher, pins }: ModHead): Promise<boolean> {
    const lacking = pins.filter(({ available }) => !available);
    for (const pin of lacking) this.lacked.add(pin.id);
    const canPlay = lacking.every((pin) => this.standsIn(pin));
    const hash = canPlay ? offered : undefined;
    const held = hash ? [{ id, hash }, ...pins.filter(({ available }) => available)] : [];
    const before = this.mods.get(id);
    const isNew = String(held.map((each) => each.hash)) !== String(before?.held.map((each) => each.hash) ?? []);
    if (!isNew && (!before || before.plugin.manifest.publisher?.name === publisher.name)) return false;
    const [read = before?.plugin] = isNew ? await this.versions.hold(held) : [];
    if (isNew) this.versions.letGo(before?.held ?? []);
    if (hash && read) {
      const { superseded, ...manifest } = read.manifest;
      this.mods.set(id, { plugin: { ...read, manifest: { ...manifest, publisher } }, held });
    } else this.mods.delete(id);
    if (this.own.has(id)) return false;
    this.known.put(id, this.mods.get(id)?.plugin);
    return isNew;
  }
}
