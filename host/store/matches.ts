// Finished matches.
import type { MatchDetail, MatchSummary, StoredMatch } from '../../core/api/matches.ts';
import type { MatchResult } from '../../core/match/protocol.ts';
import { newId } from './keys.ts';
import type { Db } from './tables.ts';

export class Matches {
  constructor(private readonly db: Db) {}

  /** Returns its id. One that is not `listed` is found only by that. */
  async add(result: MatchResult, detail: MatchDetail, listed: boolean, at: number): Promise<string> {
    const id = newId();
    const summary = JSON.stringify({ ...result, id, at } satisfies MatchSummary);
    const row = { id, listed: Number(listed), created_at: at, summary, detail: JSON.stringify(detail) };
    await this.db.insertInto('matches').values(row).execute();
    return id;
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
}
