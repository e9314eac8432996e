// Published mods. A version never changes: an update adds one.
import type { ModSummary, ModVersion, SiteListing } from '../../core/api/mods.ts';
import type { Listing } from '../../core/stack/listing.ts';
import type { LoadedPlugin } from '../../core/stack/manifest.ts';
import { Conflict } from './errors.ts';
import { lockPlayer } from './players.ts';
import { savePlugin } from './plugins.ts';
import type { Db, Tables } from './tables.ts';

const MODS_EACH = 100;
const VERSIONS_EACH = 500;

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
  constructor(private readonly db: Db) {}

  /** What the lobby offers. */
  async live(): Promise<SiteListing[]> {
    const rows = await this.db
      .selectFrom('mods')
      .innerJoin('plugins', 'plugins.hash', 'mods.live')
      .innerJoin('players', 'players.id', 'mods.author')
      .select(['listing', 'author', 'name'])
      .where('hidden', '=', 0)
      .where('banned', '=', 0)
      .execute();
    return rows.map(({ listing, author, name }) => ({
      ...JSON.parse(listing),
      origin: 'published',
      publisher: { id: author, name },
    }));
  }

  /** With every version, whatever its state. A banned player's mods count as hidden. */
  async list({ id, author }: { id?: string; author?: string } = {}): Promise<ModSummary[]> {
    let query = this.db
      .selectFrom('mods')
      .innerJoin('players', 'players.id', 'mods.author')
      .innerJoin('mod_versions', 'mod_versions.mod', 'mods.id')
      .innerJoin('plugins', 'plugins.hash', 'mod_versions.hash')
      .selectAll('mod_versions')
      .select(['author', 'players.name', 'hidden', 'banned', 'live', 'listing'])
      .orderBy('mod_versions.created_at', 'desc')
      .orderBy('number', 'desc');
    if (id !== undefined) query = query.where('mods.id', '=', id);
    if (author !== undefined) query = query.where('author', '=', author);
    const mods = new Map<string, ModSummary>();
    for (const row of await query.execute()) {
      let mod = mods.get(row.mod);
      if (!mod || row.hash === row.live) {
        const { name, description }: Listing = JSON.parse(row.listing);
        const publisher = { id: row.author, name: row.name };
        const hidden = row.hidden === 1 || row.banned === 1;
        mod = { id: row.mod, name, description, publisher, hidden, live: row.live, versions: mod?.versions ?? [] };
        mods.set(mod.id, mod);
      }
      mod.versions.push(versionOf(row));
    }
    return [...mods.values()];
  }

  /** Sending a version again adds nothing. If that one was approved, it becomes the live one again. */
  publish(author: string, plugin: LoadedPlugin, approved: boolean, now: number): Promise<ModVersion> {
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
        await savePlugin(db, plugin, false);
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
}
