// Each version of each plugin, once, by its hash.

import { type Listing, listingOf } from '../../core/stack/listing.ts';
import type { LoadedPlugin, OptionValues } from '../../core/stack/manifest.ts';
import type { PluginSource } from '../../core/stack/source.ts';
import type { PackedAsset } from '../plugins/packed-assets.ts';
import { saveAssets } from './assets.ts';
import { isTemporary } from './errors.ts';
import { inSlices } from './slices.ts';
import type { Db } from './tables.ts';

/** A plugin that is not `released` awaits review, and its code is not served. */
export async function savePlugin(db: Db, plugin: LoadedPlugin, released: boolean): Promise<void> {
  const row = { listing: JSON.stringify(listingOf(plugin)), code: JSON.stringify(plugin), released: Number(released) };
  await db
    .insertInto('plugins')
    .values({ hash: plugin.hash, ...row })
    .onConflict((conflict) =>
      released
        ? conflict
            .column('hash')
            .doUpdateSet(row)
            .where((eb) => eb.or([eb('plugins.code', '!=', row.code), eb('plugins.released', '=', 0)]))
        : conflict.doNothing(),
    )
    .execute();
}

/** Without its compiled code, which may be another compiler's. That is stored only for the servers of an older release. */
export type StoredPlugin = Pick<LoadedPlugin, 'hash' | 'source' | 'manifest'>;

export function missingPlugin(hash: string): never {
  throw new Error(`The plugin ${hash} is missing from the database.`);
}

function parsePlugin(code: string): StoredPlugin {
  const { hash, source, manifest } = JSON.parse(code);
  return { hash, source, manifest };
}

export class Plugins {
  constructor(private readonly db: Db) {}

  /** For the host's own, a batch at a time. Those that are there already need no write, so a server can start without one. */
  async release(plugins: Iterable<LoadedPlugin>, assets: readonly PackedAsset[] = []): Promise<void> {
    // In one order, so that processes that start together cannot each wait for the other.
    const sorted = [...plugins].sort((a, b) => (a.hash < b.hash ? -1 : 1));
    if (sorted.length === 0) return;
    const hashes = sorted.map(({ hash }) => hash);
    const released = this.db.selectFrom('plugins').select(['hash', 'code']).where('released', '=', 1);
    const stored = new Map(
      (await released.where('hash', 'in', hashes).execute()).map(({ hash, code }) => [hash, code]),
    );
    const changed = sorted.filter((plugin) => stored.get(plugin.hash) !== JSON.stringify(plugin));
    if (changed.length === 0) return;
    try {
      await this.db.transaction().execute(async (db) => {
        for (const plugin of changed) await savePlugin(db, plugin, true);
        await saveAssets(db, changed, assets);
      });
    } catch (error) {
      // Newly compiled code can wait, as only the source and manifest are read.
      if (!isTemporary(error) || stored.size < hashes.length) throw error;
    }
  }

  async releasedSource(hash: string): Promise<PluginSource | undefined> {
    const released = this.db.selectFrom('plugins').select('code').where('released', '=', 1);
    const row = await released.where('hash', '=', hash).executeTakeFirst();
    return row && parsePlugin(row.code).source;
  }

  /** In the order of `hashes`, all of which are known. */
  async load(hashes: string[]): Promise<StoredPlugin[]> {
    if (hashes.length === 0) return [];
    const rows = await this.db.selectFrom('plugins').select(['hash', 'code']).where('hash', 'in', hashes).execute();
    const codes = new Map(rows.map(({ hash, code }) => [hash, code]));
    return hashes.map((hash) => parsePlugin(codes.get(hash) ?? missingPlugin(hash)));
  }

  /** A stack as it was, whatever has been edited since. */
  async sourcesOf(
    stack: { hash: string; options: OptionValues }[],
  ): Promise<{ hash: string; options: OptionValues; source: PluginSource }[]> {
    const loaded = await this.load(stack.map(({ hash }) => hash));
    return stack.map(({ hash, options }, index) => ({ hash, options, source: loaded[index].source }));
  }

  async listings(hashes: string[]): Promise<Listing[]> {
    const listings: Listing[] = [];
    await inSlices(hashes, async (hash) => {
      const row = await this.db.selectFrom('plugins').select('listing').where('hash', '=', hash).executeTakeFirst();
      if (row) listings.push(JSON.parse(row.listing));
    });
    return listings;
  }

  /** The released version of `id` whose hash starts so. */
  async findVersion(id: string, start: string): Promise<string | undefined> {
    const rows = await this.db
      .selectFrom('plugins')
      .select(['hash', 'listing'])
      .where('hash', '>=', start.padEnd(64, '0'))
      .where('hash', '<=', start.padEnd(64, 'f'))
      .where('released', '=', 1)
      .orderBy('hash')
      .limit(4)
      .execute();
    return rows.find(({ listing }) => JSON.parse(listing).id === id)?.hash;
  }

  /** With the length of its code. */
  async weighed(hash: string): Promise<{ listing: Listing; bytes: number }> {
    const row = await this.db
      .selectFrom('plugins')
      .select((eb) => ['listing', eb.fn<number>('length', ['code']).as('bytes')])
      .where('hash', '=', hash)
      .executeTakeFirst();
    return row ? { listing: JSON.parse(row.listing), bytes: row.bytes } : missingPlugin(hash);
  }
}
