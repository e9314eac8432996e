import type { Db } from './tables.ts';

const AT_ONCE = 1000;

/** Those of `hashes` that the host has hidden, turned down or banned the author of. */
export async function hiddenAmong(db: Db, hashes: readonly string[]): Promise<Set<string>> {
  const hidden = new Set<string>();
  for (let first = 0; first < hashes.length; first += AT_ONCE) {
    const rows = await db
      .selectFrom('mod_versions')
      .innerJoin('mods', 'mods.id', 'mod_versions.mod')
      .innerJoin('players', 'players.id', 'mods.author')
      .select('hash')
      .where('hash', 'in', hashes.slice(first, first + AT_ONCE))
      .where((eb) => eb.or([eb('hidden', '=', 1), eb('banned', '=', 1), eb('state', '=', 'rejected')]))
      .execute();
    for (const { hash } of rows) hidden.add(hash);
  }
  return hidden;
}
