// Finished matches.
import { setImmediate } from 'node:timers/promises';
import type { MatchDetail, MatchSummary, StoredMatch } from '../../core/api/matches.ts';
import type { MatchResult } from '../../core/match/protocol.ts';
import { newId } from './keys.ts';
import type { Db, Tables } from './tables.ts';

const REMOVED_AT_ONCE = 200;

export type MatchRow = Tables['matches'];

/** One that is not `listed` is found only by its id. */
export function matchRow(result: MatchResult, detail: MatchDetail, listed: boolean, at: number): MatchRow {
  const id = newId();
  const summary = JSON.stringify({ ...result, id, at } satisfies MatchSummary);
  return { id, listed: Number(listed), created_at: at, summary, detail: JSON.stringify(detail) };
}

export class Matches {
  constructor(private readonly db: Db) {}

  /** Safe to repeat when its answer was lost. */
  async add(row: MatchRow): Promise<void> {
    await this.db
      .insertInto('matches')
      .values(row)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }

  async find(id: string): Promise<StoredMatch | undefined> {
    const query = this.db.selectFrom('matches').select(['summary', 'detail']).where('id', '=', id);
    const row = await query.executeTakeFirst();
    return row && { summary: JSON.parse(row.summary), ...JSON.parse(row.detail) };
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
