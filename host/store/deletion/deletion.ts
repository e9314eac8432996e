// Deleting an identity. One transaction ends it. What may be long, such as scores, follows in short ones, and is
// taken up again after a crash. The player's row stays, with no name, as the owner of what others still use.
import { setImmediate } from 'node:timers/promises';
import { heldNameKey, lockAnyPlayer } from '../players.ts';
import type { Db } from '../tables.ts';
import { eraseFromBans, eraseFromMatches, eraseFromOldMatches } from './names.ts';
import { eraseUnreleased, withdrawPieces } from './works.ts';

const SCORES_AT_ONCE = 100;

/** The tables whose rows simply go, by their column `player`. */
const OWN_TABLES = ['tickets', 'progress', 'earned', 'settings', 'holdings', 'ratings', 'searches'] as const;

/** False once there are none left. Copies go first, as they refer to their runs. */
async function eraseSomeScores(db: Db, player: string, kind: 'copies' | 'runs'): Promise<boolean> {
  await lockAnyPlayer(db, player);
  const own = db.selectFrom('scores').select(['scores.id', 'board']).where('player', '=', player).limit(SCORES_AT_ONCE);
  const rows = await (kind === 'copies' ? own.innerJoin('copies', 'copies.id', 'scores.id') : own).execute();
  if (rows.length === 0) return false;
  const ids = rows.map(({ id }) => id);
  await db.deleteFrom('standings').where('score', 'in', ids).execute();
  for (const table of ['copies', 'runs', 'scores'] as const)
    await db.deleteFrom(table).where('id', 'in', ids).execute();
  // A carry finds a late run by counting its board's scores.
  for (const source of new Set(rows.map(({ board }) => board).sort())) {
    const count = rows.filter(({ board }) => board === source).length;
    const carries = db.updateTable('carries').where('source', '=', source);
    await carries.set((eb) => ({ seen: eb('seen', '-', count) })).execute();
  }
  return true;
}

export class Deletion {
  /** `upgradedBy` gives the time from which every match has recorded who played it. */
  constructor(
    private readonly db: Db,
    private readonly upgradedBy: () => Promise<number>,
  ) {}

  /** Safe to repeat. A ban goes on holding the name and the browsers, by their digests. */
  begin(id: string): Promise<void> {
    return this.db.transaction().execute(async (db) => {
      const { name, banned, deleted } = await lockAnyPlayer(db, id);
      if (deleted) return;
      const name_key = banned && name !== null ? heldNameKey(name) : null;
      await db
        .updateTable('players')
        .set({ name: null, name_key, coins: 0, paid_until: 0, deleted: 1 })
        .where('id', '=', id)
        .execute();
      const secrets = db.deleteFrom('secrets').where('player', '=', id);
      await (banned ? secrets.where('kind', '=', 'recovery') : secrets).execute();
      for (const table of OWN_TABLES) await db.deleteFrom(table).where('player', '=', id).execute();
      await db.deleteFrom('rooms').where('owner', '=', id).execute();
      await db.deleteFrom('reports').where('author', '=', id).execute();
      await withdrawPieces(db, id);
      await db.insertInto('erasures').values({ player: id, name }).execute();
    });
  }

  /** For this player, or for all whose deletion has begun. */
  async finish(id?: string): Promise<void> {
    const { db } = this;
    const begun = db
      .selectFrom('erasures')
      .innerJoin('players', 'players.id', 'erasures.player')
      .leftJoin('early_names', 'early_names.player', 'players.id')
      .select(['players.id', 'created_at', 'erasures.name', 'early_names.name as early']);
    for (const row of await (id === undefined ? begun : begun.where('players.id', '=', id)).execute()) {
      const names = [row.name, row.early].filter((name) => name !== null);
      for (const kind of ['copies', 'runs'] as const)
        while (await db.transaction().execute((each) => eraseSomeScores(each, row.id, kind))) await setImmediate();
      await eraseFromMatches(db, row.id);
      await eraseUnreleased(db, row.id);
      await eraseFromBans(db, row.id);
      await eraseFromOldMatches(db, names, row.created_at, await this.upgradedBy());
      for (const table of ['early_names', 'erasures'] as const)
        await db.deleteFrom(table).where('player', '=', row.id).execute();
    }
  }
}
