// Published mods. A version's code never changes: an update adds one.

import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { ModSummary, ModVersion, Pin } from '../../core/api/mods.ts';
import type { Player } from '../../core/api/site.ts';
import type { Listing } from '../../core/stack/listing.ts';
import type { LoadedPlugin } from '../../core/stack/manifest.ts';
import type { PackedAsset } from '../plugins/packed-assets.ts';
import { checkQuota, saveAssets } from './assets.ts';
import { Conflict } from './errors.ts';
import { type NewPin, pinsOf, savePins } from './pins.ts';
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
  /** Also the mods whose live version is pinned to one of those. */
  withUsers?: boolean;
}

/** All of a mod that can change. A banned player's mods count as hidden. */
export interface ModHead extends Pick<ModSummary, 'id' | 'hidden' | 'banned' | 'live'> {
  publisher: Player;
  /** The version that the lobby offers, if its pins allow. */
  offered: string | undefined;
  /** Of that version. */
  pins: Pin[];
}

interface Belongings {
  assets?: readonly PackedAsset[];
  pins?: readonly NewPin[];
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

async function approve(db: Db, id: string, hash: string, offer: boolean): Promise<void> {
  if (offer) await db.updateTable('mods').set({ live: hash }).where('id', '=', id).execute();
  await db.updateTable('mod_versions').set({ state: 'approved' }).where('hash', '=', hash).execute();
  await db.updateTable('plugins').set({ released: 1 }).where('hash', '=', hash).execute();
}

export class Mods {
  /** By hash, as they lie inside a listing that may be vast. */
  private readonly titles = new LRUCache<string, Title>({ max: KEPT_TITLES });

  constructor(private readonly db: Db) {}

  /** A batch at a time, with a turn for other work between them. */
  async *heads({ id, author, withUsers }: ModFilter, batch = HEADS_AT_ONCE): AsyncIterable<ModHead[]> {
    let query = this.db
      .selectFrom('mods')
      .innerJoin('players', 'players.id', 'mods.author')
      .select(['mods.id', 'author', 'name', 'hidden', 'banned', 'live'])
      .orderBy('mods.id')
      .limit(batch);
    if (id !== undefined || author !== undefined) {
      let chosen = this.db.selectFrom('mods').select('id');
      if (id !== undefined) chosen = chosen.where('id', '=', id);
      if (author !== undefined) chosen = chosen.where('author', '=', author);
      const users = this.db
        .selectFrom('mod_pins')
        .innerJoin('mod_versions', 'mod_versions.hash', 'mod_pins.version')
        .select('mod as id')
        .where('plugin', 'in', chosen);
      query = query.where('mods.id', 'in', withUsers ? chosen.union(users) : chosen);
    }
    for (let after = ''; ; await setImmediate()) {
      const rows = await query.where('mods.id', '>', after).execute();
      const pins = await pinsOf(
        this.db,
        rows.flatMap(({ live }) => live ?? []),
      );
      yield rows.map(({ id, author, name, live, banned, ...row }): ModHead => {
        const hidden = row.hidden === 1 || banned === 1;
        const offered = (!hidden && live) || undefined;
        const head = { id, publisher: { id: author, name }, hidden, live, offered, pins: pins.get(live ?? '') ?? [] };
        return banned === 1 ? { ...head, banned: true } : head;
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
      await inSlices(heads, async ({ id, offered, pins: livePins, ...head }) => {
        const versions = rows.filter(({ mod }) => mod === id).map(versionOf);
        // Its author is deleted, and none was ever approved.
        if (versions.length === 0) return;
        const shown = head.live ?? versions[0].hash;
        const pins = head.live ? livePins : await this.pins(shown);
        mods.push({ id, ...(await this.titleOf(shown)), ...head, versions, ...(pins.length > 0 && { pins }) });
      });
    }
    return mods.sort(({ versions: [a] }, { versions: [b] }) => b.at - a.at || b.number - a.number);
  }

  async pins(hash: string): Promise<Pin[]> {
    return (await pinsOf(this.db, [hash])).get(hash) ?? [];
  }

  /** Sending a version again only renews its pins. If that one was approved, it becomes the live one again. */
  publish(
    author: string,
    plugin: LoadedPlugin,
    approved: boolean,
    now: number,
    { assets = [], pins = [] }: Belongings = {},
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
        if (versions.some((each) => each.hash.startsWith(hash.slice(0, 8))))
          throw new Conflict(
            'duplicate',
            { what: 'version', name: hash.slice(0, 8) },
            "Its hash begins like an earlier version's, so that a link could mean either. Change any character.",
          );
        version = { mod: id, number: versions.length + 1, hash, state: 'pending', created_at: now };
        await checkQuota(db, author, assets);
        await savePlugin(db, plugin, false);
        await saveAssets(db, [plugin], assets);
        await db.insertInto('mod_versions').values(version).execute();
      }
      if (version.state === 'rejected')
        throw new Conflict('rejected', {}, 'The host turned this version down. Change it first.');
      await savePins(db, hash, pins);
      if (!approved && version.state === 'pending') return versionOf(version);
      await approve(db, id, hash, true);
      return versionOf({ ...version, state: 'approved' });
    });
  }

  /** With `offer`, it becomes the live version. */
  approve(id: string, hash: string, offer = true): Promise<void> {
    return this.db.transaction().execute((db) => approve(db, id, hash, offer));
  }

  repin(hash: string, pins: readonly NewPin[]): Promise<void> {
    return this.db.transaction().execute((db) => savePins(db, hash, pins));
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
    this.titles.set(hash, { name, description });
    return { name, description };
  }
}
