// Each version of each plugin, once, by its hash.
import { listingOf } from '../../core/stack/listing.ts';
import type { LoadedPlugin } from '../../core/stack/manifest.ts';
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

/** For a hash that is known, so that no `code` is an error. */
export function parsePlugin(hash: string, code: string | undefined): LoadedPlugin {
  if (code === undefined) throw new Error(`The plugin ${hash} is missing from the database.`);
  return JSON.parse(code);
}

export class Plugins {
  constructor(private readonly db: Db) {}

  /** For the host's own. */
  release(plugins: Iterable<LoadedPlugin>): Promise<void> {
    // In one order, so that processes that start together cannot each wait for the other.
    const sorted = [...plugins].sort((a, b) => (a.hash < b.hash ? -1 : 1));
    return this.db.transaction().execute(async (db) => {
      for (const plugin of sorted) await savePlugin(db, plugin, true);
    });
  }

  /** A `LoadedPlugin` as JSON. */
  async releasedCode(hash: string): Promise<string | undefined> {
    const released = this.db.selectFrom('plugins').select('code').where('released', '=', 1);
    return (await released.where('hash', '=', hash).executeTakeFirst())?.code;
  }

  /** In the order of `hashes`, all of which are known. */
  async load(hashes: string[]): Promise<LoadedPlugin[]> {
    if (hashes.length === 0) return [];
    const rows = await this.db.selectFrom('plugins').select(['hash', 'code']).where('hash', 'in', hashes).execute();
    const codes = new Map(rows.map(({ hash, code }) => [hash, code]));
    return hashes.map((hash) => parsePlugin(hash, codes.get(hash)));
  }
}
