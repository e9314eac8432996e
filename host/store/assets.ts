// Each picture and sound, once, by its hash. None that was released is ever removed, as a replay may need it.
import { setImmediate } from 'node:timers/promises';
import { assetHashesOf, type CompiledPlugin } from '../../core/stack/source.ts';
import type { AssetHead, PackedAsset } from '../plugins/packed-assets.ts';
import { Conflict } from './errors.ts';
import type { Db } from './tables.ts';

const MEGABYTES_EACH = 64;

/** In a transaction, after the plugins. `assets` holds all that they name. */
export async function saveAssets(db: Db, plugins: CompiledPlugin[], assets: readonly PackedAsset[]): Promise<void> {
  const named = new Set(assetHashesOf(plugins));
  // In one order, so that two processes cannot each wait for the other.
  for (const { parts, ...head } of assets.toSorted((a, b) => (a.hash < b.hash ? -1 : 1))) {
    if (!named.delete(head.hash)) continue;
    const added = await db
      .insertInto('assets')
      .values(head)
      .onConflict((conflict) => conflict.doNothing())
      .executeTakeFirst();
    if (!added.numInsertedOrUpdatedRows) continue;
    for (const [number, data] of parts.entries()) {
      await db.insertInto('asset_parts').values({ asset: head.hash, number, data }).execute();
      await setImmediate();
    }
  }
  for (const plugin of plugins) {
    const links = assetHashesOf([plugin]).map((asset) => ({ plugin: plugin.hash, asset }));
    if (links.length === 0) continue;
    await db
      .insertInto('plugin_assets')
      .values(links)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

function publishedBy(db: Db, author: string) {
  return db
    .selectFrom('mods')
    .innerJoin('mod_versions', 'mod_versions.mod', 'mods.id')
    .innerJoin('plugin_assets', 'plugin_assets.plugin', 'mod_versions.hash')
    .select('asset')
    .where('author', '=', author);
}

/** A file counts once, however many of the player's mods and versions have it. */
export async function checkQuota(db: Db, author: string, assets: readonly AssetHead[]): Promise<void> {
  if (assets.length === 0) return;
  const before = await db
    .selectFrom('assets')
    .select(['hash', 'size'])
    .where('hash', 'in', publishedBy(db, author))
    .execute();
  const sizes = new Map([...before, ...assets].map(({ hash, size }) => [hash, size]));
  const limit = MEGABYTES_EACH * 2 ** 20;
  if ([...sizes.values()].reduce((sum, size) => sum + size) <= limit) return;
  throw new Conflict(
    'over-limit',
    { what: 'player-asset-bytes', limit },
    `A player publishes at most ${MEGABYTES_EACH} MB of pictures and sounds, old versions included. Use smaller files, or those that you have published before.`,
  );
}

export class Assets {
  constructor(private readonly db: Db) {}

  /** It is `released` once the code of any plugin that has it is. */
  async head(hash: string): Promise<(AssetHead & { released: boolean }) | undefined> {
    const head = await this.db.selectFrom('assets').selectAll().where('hash', '=', hash).executeTakeFirst();
    if (!head) return undefined;
    const released = await this.db
      .selectFrom('plugin_assets')
      .innerJoin('plugins', 'plugins.hash', 'plugin_assets.plugin')
      .select('plugin')
      .where('asset', '=', hash)
      .where('released', '=', 1)
      .limit(1)
      .executeTakeFirst();
    return { ...head, released: released !== undefined };
  }

  async part(hash: string, number: number): Promise<Buffer> {
    const { data } = await this.db
      .selectFrom('asset_parts')
      .select('data')
      .where('asset', '=', hash)
      .where('number', '=', number)
      .executeTakeFirstOrThrow();
    return Buffer.from(data, 'base64');
  }

  async isPublishedBy(hash: string, author: string): Promise<boolean> {
    return Boolean(await publishedBy(this.db, author).where('asset', '=', hash).limit(1).executeTakeFirst());
  }

  checkQuota(author: string, assets: readonly AssetHead[]): Promise<void> {
    return checkQuota(this.db, author, assets);
  }
}
