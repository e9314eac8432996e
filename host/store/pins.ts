// The versions that each published version stands on: those that it uses, and all that is under them.
import type { Pin } from '../../core/api/mods.ts';
import type { Db } from './tables.ts';

export type NewPin = Pick<Pin, 'id' | 'hash' | 'kind'>;

/** By the hash of the version that has them, in order of id. */
export async function pinsOf(db: Db, versions: readonly string[]): Promise<Map<string, Pin[]>> {
  const pins = new Map<string, Pin[]>();
  if (versions.length === 0) return pins;
  const rows = await db
    .selectFrom('mod_pins')
    .leftJoin('mod_versions as pinned', (join) =>
      join.onRef('pinned.mod', '=', 'mod_pins.plugin').onRef('pinned.hash', '=', 'mod_pins.hash'),
    )
    .leftJoin('mods', 'mods.id', 'pinned.mod')
    .leftJoin('players', 'players.id', 'mods.author')
    .leftJoin('mod_versions as latest', (join) =>
      join.onRef('latest.mod', '=', 'mods.id').onRef('latest.hash', '=', 'mods.live'),
    )
    .select(['version', 'plugin as id', 'mod_pins.hash', 'kind', 'pinned.number', 'pinned.state'])
    .select(['hidden', 'banned', 'live', 'latest.number as liveNumber'])
    .where('version', 'in', versions)
    .orderBy('plugin')
    .execute();
  for (const { version, id, hash, kind, number, state, hidden, banned, live, liveNumber } of rows) {
    const isShown = !hidden && !banned;
    const available = isShown && (state ?? 'approved') === 'approved';
    const isNewer = live && liveNumber && isShown && (state === 'rejected' || liveNumber > (number ?? 0));
    const newer = isNewer ? { number: liveNumber, hash: live } : null;
    pins.set(version, [...(pins.get(version) ?? []), { id, hash, kind, number, available, newer }]);
  }
  return pins;
}

export async function savePins(db: Db, version: string, pins: readonly NewPin[]): Promise<void> {
  await db.deleteFrom('mod_pins').where('version', '=', version).execute();
  if (pins.length === 0) return;
  await db
    .insertInto('mod_pins')
    .values(pins.map(({ id, hash, kind }) => ({ version, plugin: id, hash, kind })))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}
