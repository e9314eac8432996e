// What a deleted player made. It stays only where someone else may be using it.
import { setImmediate } from 'node:timers/promises';
import type { Db } from '../tables.ts';

/** Those who bought a piece keep it. */
export async function withdrawPieces(db: Db, designer: string): Promise<void> {
  await db.updateTable('pieces').set({ for_sale: 0 }).where('designer', '=', designer).execute();
  await db
    .deleteFrom('pieces')
    .where('designer', '=', designer)
    .where((eb) => eb.not(eb.exists(eb.selectFrom('holdings').select('piece').whereRef('piece', '=', 'pieces.id'))))
    .execute();
}

/** With the pictures and sounds that no other plugin has. */
async function eraseVersion(db: Db, hash: string): Promise<void> {
  const links = await db.deleteFrom('plugin_assets').where('plugin', '=', hash).returning('asset').execute();
  for (const { asset } of links) {
    const users = db.selectFrom('plugin_assets').select('plugin').where('asset', '=', asset);
    if (await users.limit(1).executeTakeFirst()) continue;
    await db.deleteFrom('asset_parts').where('asset', '=', asset).execute();
    await db.deleteFrom('assets').where('hash', '=', asset).execute();
  }
  await db.deleteFrom('mod_versions').where('hash', '=', hash).execute();
  await db.deleteFrom('plugins').where('hash', '=', hash).execute();
}

/** The versions that were never approved. A mod that had no others keeps its row, and so its id. */
export async function eraseUnreleased(db: Db, author: string): Promise<void> {
  const unreleased = db
    .selectFrom('mods')
    .innerJoin('mod_versions', 'mod_versions.mod', 'mods.id')
    .innerJoin('plugins', 'plugins.hash', 'mod_versions.hash')
    .select('plugins.hash')
    .where('author', '=', author)
    .where('released', '=', 0);
  await db.deleteFrom('mod_pins').where('version', 'in', unreleased).execute();
  for (const { hash, mod } of await unreleased.select('mod').execute()) {
    await db.transaction().execute(async (each) => {
      const pins = each.selectFrom('mod_pins').select('version').where('plugin', '=', mod).where('hash', '=', hash);
      if (!(await pins.limit(1).executeTakeFirst())) await eraseVersion(each, hash);
    });
    await setImmediate();
  }
}
