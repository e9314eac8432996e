import type { Kysely } from 'kysely';

interface Tables {
  plugins: { hash: string; listing: string };
  mods: { id: string; live: string | null };
  mod_versions: { mod: string; hash: string };
  mod_pins: { version: string; plugin: string; hash: string; kind: string };
}

const MOST_PINS = 64;

/** What was published before is pinned to what it plays with today. */
async function pinAll(db: Kysely<Tables>): Promise<void> {
  const mods = await db.selectFrom('mods').select(['id', 'live']).execute();
  const live = new Map(mods.map((mod) => [mod.id, mod.live]));
  const needs = new Map<string, string[]>();
  const needsOf = async (hash: string): Promise<string[]> => {
    if (!needs.has(hash)) {
      const row = await db.selectFrom('plugins').select('listing').where('hash', '=', hash).executeTakeFirstOrThrow();
      const { use, base }: { use: [string][]; base: string | null } = JSON.parse(row.listing);
      needs.set(hash, [...use.map(([id]) => id), ...(base ? [base] : [])]);
    }
    return needs.get(hash) ?? [];
  };
  for (const { mod, hash: version } of await db.selectFrom('mod_versions').select(['mod', 'hash']).execute()) {
    const direct = await needsOf(version);
    const ids = new Set(direct);
    const rows: Tables['mod_pins'][] = [];
    for (const plugin of ids) {
      const hash = live.get(plugin);
      if (!hash || plugin === mod || rows.length >= MOST_PINS) continue;
      rows.push({ version, plugin, hash, kind: direct.includes(plugin) ? 'direct' : 'indirect' });
      for (const id of await needsOf(hash)) ids.add(id);
    }
    if (rows.length > 0) await db.insertInto('mod_pins').values(rows).execute();
  }
}

export async function up(db: Kysely<Tables>): Promise<void> {
  await db.schema
    .createTable('mod_pins')
    .addColumn('version', 'text', (column) => column.notNull().references('plugins.hash'))
    .addColumn('plugin', 'text', (column) => column.notNull())
    .addColumn('hash', 'text', (column) => column.notNull().references('plugins.hash'))
    .addColumn('kind', 'text', (column) => column.notNull())
    .addPrimaryKeyConstraint('mod_pins_key', ['version', 'plugin'])
    .execute();
  await db.schema.createIndex('mod_pins_by_plugin').on('mod_pins').column('plugin').execute();
  await pinAll(db);
}
