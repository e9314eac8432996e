// The server's copy of each player's settings. It never looks inside them, so it keeps any version's.
import type { StoredSettings } from '../../core/api/profiles.ts';
import { Conflict } from './errors.ts';
import { lockPlayer } from './players.ts';
import type { Db } from './tables.ts';

async function read(db: Db, player: string): Promise<StoredSettings> {
  const row = await db.selectFrom('settings').selectAll().where('player', '=', player).executeTakeFirst();
  return { player, revision: row?.revision ?? 0, settings: row ? JSON.parse(row.data) : null };
}

export class PlayerSettings {
  constructor(private readonly db: Db) {}

  of(player: string): Promise<StoredSettings> {
    return read(this.db, player);
  }

  /** `revision` is the one that they replace. */
  put({ player, revision, settings }: StoredSettings): Promise<StoredSettings> {
    const row = { player, revision: revision + 1, data: JSON.stringify(settings) };
    return this.db.transaction().execute(async (db) => {
      await lockPlayer(db, player);
      const stored = await read(db, player);
      if (stored.revision !== revision)
        throw new Conflict(
          'changed',
          { what: 'settings', revision: stored.revision },
          'The settings have changed on another device. Read them again.',
        );
      await db
        .insertInto('settings')
        .values(row)
        .onConflict((conflict) => conflict.column('player').doUpdateSet(row))
        .execute();
      return { player, revision: row.revision, settings };
    });
  }
}
