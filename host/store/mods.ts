// Published mods. A version never changes: an update adds one.

import { setImmediate } from 'node:timers/promises';
import type { ModSummary, ModVersion } from '../../core/api/mods.ts';
import type { Player } from '../../core/api/site.ts';
import type { Listing } from '../../core/stack/listing.ts';
import type { LoadedPlugin } from '../../core/stack/manifest.ts';
import type { PackedAsset } from '../plugins/packed-assets.ts';
import { checkQuota, saveAssets } from './assets.ts';
import { Conflict } from './errors.ts';
import { lockPlayer } from './players.ts';
import { savePlugin } from './plugins.ts';
import { inSlices } from './slices.ts';
import type { Db, Tables } from './tables.ts';

const MODS_EACH = 100;
const VERSIONS_EACH = 500;
const HEADS_AT_ONCE = 100;
const LISTED_AT_ONCE = 10;
const KEPT_TITLES = 10_000;

/** With neither, every mod. */
export interface ModFilter {
  id?: string;
  author?: string;
}

/** All of a mod that can change. A banned player's mods count as hidden. */
export interface ModHead extends Pick<ModSummary, 'id' | 'hidden' | 'live'> {
  publisher: Player;
  /** The version that the lobby offers. */
  offered: string | undefined;
}

type Title = Pick<Listing, 'name' | 'description'>;

export function takenId(id: string): Conflict {
  return new Conflict(
    'duplicate',
    { what: 'mod', name: id },
    `The id "${id}" is taken on this server, and only its author can update that plugin. Give yours another id.`,
  );
}

function versionOf({ number, hash, state, created_at }: Tables['mod_versions']): ModVersion {
  return { number, hash, state, at: created_at };
}

async function makeLive(db: Db, id: string, hash: string): Promise<void> {
  await db.updateTable('mods').set({ live: hash }).where('id', '=', id).execute();
  await db.updateTable('mod_versions').set({ state: 'approved' }).where('hash', '=', hash).execute();
  await db.updateTable('plugins').set({ released: 1 }).where('hash', '=', hash).execute();
}

export class Mods {
  /** By hash, as they lie inside a listing that may be vast. */
  private readonly titles = new Map<string, Title>();

  constructor(private readonly db: Db) {}

  /** A batch at a time, with a turn for other work between them. */
  async *heads({ id, author }: ModFilter, batch = HEADS_AT_ONCE): AsyncIterable<ModHead[]> {
    let query = this.db
      .selectFrom('mods')
      .innerJoin('players', 'players.id', 'mods.author')
      .select(['mods.id', 'author', 'name', 'hidden', 'banned', 'live'])
      .orderBy('mods.id')
      .limit(batch);
    if (id !== undefined) query = query.where('mods.id', '=', id);
    if (author !== undefined) query = query.where('author', '=', author);
    for (let after = ''; ; await setImmediate()) {
      const rows = await query.where('mods.id', '>', after).execute();
      yield rows.map(({ id, author, name, live, ...row }) => {
        const hidden = row.hidden === 1 || row.banned === 1;
        return { id, publisher: { id: author, name }, hidden, live, offered: (!hidden && live) || undefined };
      });
      if (rows.length < batch) return;
      after = rows[rows.length - 1].id;
    }
  }

  /** With every version, whatever its state. The one with the newest version comes first. */
  async list(filter: ModFilter = {}): Promise<ModSummary[]> {
    const mods: ModSummary[] = [];
    for await (const heads of this.heads(filter, LISTED_AT_ONCE)) {
      if (heads.length === 0) break;
      const rows = await this.db
        .selectFrom('mod_versions')
        .selectAll()
        .where(
          'mod',
          'in',
          heads.map(({ id }) => id),
        )
        .orderBy('created_at', 'desc')
        .orderBy('number', 'desc')
        .execute();
      await inSlices(heads, async ({ id, publisher, hidden, live }) => {
        const versions = rows.filter(({ mod }) => mod === id).map(versionOf);
        mods.push({ id, ...(await this.titleOf(live ?? versions[0].hash)), publisher, hidden, live, versions });
      });
    }
    return mods.sort(({ versions: [a] }, { versions: [b] }) => b.at - a.at || b.number - a.number);
  }

  /** Sending a version again adds nothing. If that one was approved, it becomes the live one again. */
  publish(
    author: string,
    plugin: LoadedPlugin,
    approved: boolean,
    now: number,
    assets: readonly PackedAsset[] = [],
  ): Promise<ModVersion> {
    const { hash, manifest } = plugin;
    const { id } = manifest;
    return this.db.transaction().execute(async (db) => {
      await lockPlayer(db, author);
      await db
        .insertInto('mods')
        .values({ id, author, live: null, hidden: 0 })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
      const own = await db.selectFrom('mods').select('id').where('author', '=', author).execute();
      if (!own.some((mod) => mod.id === id)) throw takenId(id);
      if (own.length > MODS_EACH)
        throw new Conflict(
          'over-limit',
          { what: 'mods', limit: MODS_EACH },
          `A player publishes at most ${MODS_EACH} mods.`,
        );
      const versions = await db.selectFrom('mod_versions').selectAll().where('mod', '=', id).execute();
      let version = versions.find((each) => each.hash === hash);
      if (!version) {
        if (versions.length >= VERSIONS_EACH)
          throw new Conflict(
            'over-limit',
            { what: 'versions', limit: VERSIONS_EACH },
            `A mod has at most ${VERSIONS_EACH} versions.`,
          );
        version = { mod: id, number: versions.length + 1, hash, state: 'pending', created_at: now };
        await checkQuota(db, author, assets);
        await savePlugin(db, plugin, false);
        await saveAssets(db, [plugin], assets);
        await db.insertInto('mod_versions').values(version).execute();
      }
      if (version.state === 'rejected')
        throw new Conflict('rejected', {}, 'The host turned this version down. Change it first.');
      if (!approved && version.state === 'pending') return versionOf(version);
      await makeLive(db, id, hash);
      return versionOf({ ...version, state: 'approved' });
    });
  }

  approve(id: string, hash: string): Promise<void> {
    return this.db.transaction().execute((db) => makeLive(db, id, hash));
  }

  /** If it was live, the newest other approved version takes its place. */
  reject(id: string, hash: string): Promise<void> {
    return this.db.transaction().execute(async (db) => {
      await db.updateTable('mod_versions').set({ state: 'rejected' }).where('hash', '=', hash).execute();
      const newest = db
        .selectFrom('mod_versions')
        .select('hash')
        .where('mod', '=', id)
        .where('state', '=', 'approved')
        .orderBy('number', 'desc')
        .limit(1);
      await db.updateTable('mods').set({ live: newest }).where('id', '=', id).where('live', '=', hash).execute();
    });
  }

  async setHidden(id: string, hidden: boolean): Promise<void> {
    await this.db
      .updateTable('mods')
      .set({ hidden: Number(hidden) })
      .where('id', '=', id)
      .execute();
  }

  private async titleOf(hash: string): Promise<Title> {
    const kept = this.titles.get(hash);
    if (kept) return kept;
    const row = await this.db
      .selectFrom('plugins')
      .select('listing')
      .where('hash', '=', hash)
      .executeTakeFirstOrThrow();
    const { name, description }: Listing = JSON.parse(row.listing);
    if (this.titles.size >= KEPT_TITLES) this.titles.clear();
    this.titles.set(hash, { name, description });
    return { name, description };
  }
}
