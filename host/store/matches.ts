// Finished matches.
import { setImmediate } from 'node:timers/promises';
import type { MatchDetail, MatchSummary, StoredMatch } from '../../core/api/matches.ts';
import type { MatchResult } from '../../core/match/protocol.ts';
import { withoutNames } from './deletion/names.ts';
import { newId } from './keys.ts';
import { rateMatch } from './ratings.ts';
import type { Db, Tables } from './tables.ts';

const REMOVED_AT_ONCE = 200;

/** Whom a match counts for. */
export interface Entrants {
  /** By seat: a player's id, or null for a bot or a stranger. */
  players?: (string | null)[];
  /** The queue whose ratings it changes. */
  ratedIn?: string;
}

export type MatchRow = Tables['matches'] & Entrants;

/** One that is not `listed` is found only by its id. */
export function matchRow(result: MatchResult, detail: MatchDetail, listed: boolean, at: number): MatchRow {
  const id = newId();
  const summary = JSON.stringify({ ...result, id, at } satisfies MatchSummary);
  return { id, listed: Number(listed), created_at: at, summary, detail: JSON.stringify(detail) };
}

/** Those that still exist, held until the transaction ends. */
async function lockPlayers(db: Db, ids: string[]): Promise<Map<string | null, Tables['players']>> {
  if (ids.length === 0) return new Map();
  const lock = db.updateTable('players').set((eb) => ({ coins: eb.ref('coins') }));
  await lock.where('id', 'in', ids).execute();
  const rows = await db.selectFrom('players').selectAll().where('id', 'in', ids).where('deleted', '=', 0).execute();
  return new Map(rows.map((row) => [row.id, row]));
}

export class Matches {
  constructor(private readonly db: Db) {}

  /** Safe to repeat when its answer was lost: ratings change only in the transaction that inserts the match. */
  add({ players = [], ratedIn, ...row }: MatchRow): Promise<void> {
    return this.db.transaction().execute(async (db) => {
      const known = await lockPlayers(
        db,
        players.filter((id) => id !== null),
      );
      const deleted = players.flatMap((id, seat) => (id !== null && !known.has(id) ? seat : []));
      const insert = db
        .insertInto('matches')
        .values({ ...row, summary: withoutNames(row.summary, deleted) })
        .onConflict((conflict) => conflict.doNothing());
      if (!(await insert.executeTakeFirst()).numInsertedOrUpdatedRows) return;
      const { id: match, created_at } = row;
      const seats = players.flatMap((player, seat) =>
        player !== null && known.has(player) ? { match, seat, player, created_at } : [],
      );
      if (seats.length > 0) await db.insertInto('match_players').values(seats).execute();
      // A player who has been deleted since has no rating to be measured against.
      if (ratedIn === undefined || known.size < players.length) return;
      const summary: MatchSummary = JSON.parse(row.summary);
      const rated = players.flatMap((id) => known.get(id) ?? []);
      summary.ratings = await rateMatch(db, ratedIn, rated, summary.winners);
      await db
        .updateTable('matches')
        .set({ summary: JSON.stringify(summary) })
        .where('id', '=', match)
        .execute();
    });
  }

  async find(id: string): Promise<StoredMatch | undefined> {
    const query = this.db.selectFrom('matches').select(['summary', 'detail']).where('id', '=', id);
    const row = await query.executeTakeFirst();
    return row && { summary: JSON.parse(row.summary), ...JSON.parse(row.detail) };
  }

  async summary(id: string): Promise<MatchSummary | undefined> {
    const row = await this.db.selectFrom('matches').select('summary').where('id', '=', id).executeTakeFirst();
    return row && JSON.parse(row.summary);
  }

  async latest(count: number): Promise<MatchSummary[]> {
    const query = this.db.selectFrom('matches').select('summary').where('listed', '=', 1);
    return (await query.orderBy('created_at', 'desc').limit(count).execute()).map(({ summary }) => JSON.parse(summary));
  }

  /** A few at a time, so that requests are served in between. */
  async removeBefore(time: number): Promise<void> {
    const old = this.db
      .selectFrom('matches')
      .select('id')
      // True of all, but the index starts with it.
      .where('listed', 'in', [0, 1])
      .where('created_at', '<', time)
      .limit(REMOVED_AT_ONCE);
    const removal = this.db.deleteFrom('matches').where('id', 'in', old);
    while ((await removal.executeTakeFirst()).numDeletedRows > 0n) await setImmediate();
  }
}
