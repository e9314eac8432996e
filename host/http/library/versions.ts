// The versions that can be named as `id@HASH`. Those that the mods on offer need are always at hand.
import { LRUCache } from 'lru-cache';
import type { Pin } from '../../../core/api/mods.ts';
import { parseName } from '../../../core/stack/variant.ts';
import { hiddenAmong } from '../../store/hidden.ts';
import type { Store } from '../../store/store.ts';
import type { CodeCache } from '../code-cache.ts';
import type { Indexed } from './plugin-index.ts';

/** Of the listings of other versions that were lately asked for. */
const MOST_ASKED_BYTES = 16 * 2 ** 20;

/** No two versions of a mod begin alike. */
const keyOf = (id: string, version: string): string => `${id}@${version.slice(0, 8)}`;

export function pinsField(pins: readonly Pick<Pin, 'id' | 'hash'>[]): Pick<Indexed['manifest'], 'pins'> {
  return pins.length > 0 ? { pins: Object.fromEntries(pins.map(({ id, hash }) => [id, hash])) } : {};
}

export class Versions {
  private readonly held = new Map<string, { plugin: Indexed; holders: number }>();
  private readonly asked = new LRUCache<string, Indexed>({
    maxSize: MOST_ASKED_BYTES,
    sizeCalculation: ({ manifest }) => JSON.stringify(manifest).length,
  });
  private named: Pick<Pin, 'id' | 'hash'>[] = [];

  constructor(
    private readonly store: Store,
    private readonly codes: CodeCache,
  ) {}

  get(id: string, version: string): Indexed | undefined {
    const found = this.held.get(keyOf(id, version))?.plugin ?? this.asked.get(keyOf(id, version));
    return found?.hash.startsWith(version) ? found : undefined;
  }

  /** From the store, whatever its state. */
  async read(hash: string): Promise<Indexed> {
    const { listing, bytes } = await this.store.plugins.weighed(hash);
    const pins = pinsField(await this.store.mods.pins(hash));
    const manifest = { ...listing, origin: 'published', publisher: null, ...pins, superseded: true } as const;
    return { hash, manifest, shipped: false, bytes };
  }

  /** Keeps them, and their code, until each is let go. The first is read anew, as its pins may have moved. */
  async hold(versions: readonly Pick<Pin, 'id' | 'hash'>[]): Promise<Indexed[]> {
    const plugins: Indexed[] = [];
    for (const [index, { id, hash }] of versions.entries()) {
      const kept = index === 0 ? undefined : this.held.get(keyOf(id, hash));
      plugins.push(kept?.plugin ?? (await this.read(hash)));
      await this.codes.keep(hash);
    }
    for (const plugin of plugins) {
      const key = keyOf(plugin.manifest.id, plugin.hash);
      this.held.set(key, { plugin, holders: 1 + (this.held.get(key)?.holders ?? 0) });
    }
    return plugins;
  }

  letGo(versions: readonly Pick<Pin, 'id' | 'hash'>[]): void {
    for (const { id, hash } of versions) {
      const kept = this.held.get(keyOf(id, hash));
      if (!kept || --kept.holders > 0) continue;
      this.held.delete(keyOf(id, hash));
      this.codes.forget(hash);
    }
  }

  /** Keeps each `id@HASH` and what it is pinned to, in place of the last call's. Says whether those are others. */
  async holdNamed(names: readonly string[]): Promise<boolean> {
    const wanted: Pick<Pin, 'id' | 'hash'>[] = [];
    for (const { name: id, version = '' } of names.map(parseName)) {
      const hash = await this.find(id, version);
      if (hash) wanted.push({ id, hash }, ...(await this.store.mods.pins(hash)).filter(({ available }) => available));
    }
    const before = this.named;
    if (String(wanted.map(({ hash }) => hash)) === String(before.map(({ hash }) => hash))) return false;
    await this.hold(wanted);
    this.named = wanted;
    this.letGo(before);
    return true;
  }

  /** Brings a version to hand for a while. */
  async fetch(id: string, version: string): Promise<void> {
    const hash = await this.find(id, version);
    if (hash) this.asked.set(keyOf(id, hash), await this.read(hash));
  }

  /** Call it when any mod may have been hidden or pinned anew. */
  forgetAsked(): void {
    this.asked.clear();
  }

  /** The whole hash, if that version was ever on offer and the host has not taken it back. */
  private async find(id: string, version: string): Promise<string | undefined> {
    const hash = await this.store.plugins.findVersion(id, version);
    return hash && (await hiddenAmong(this.store.db, [hash])).size === 0 ? hash : undefined;
  }
}
