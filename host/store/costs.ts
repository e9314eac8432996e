// What each plugin has cost the server's threads, by day.
import { sql } from 'kysely';
import { COST_DAYS, type PluginCost, type Work } from '../../core/api/admin.ts';
import type { Db } from './tables.ts';

const DAY_MS = 24 * 3600 * 1000;
const ROWS_AT_ONCE = 500;

const firstDay = (now: number): number => Math.floor(now / DAY_MS) - COST_DAYS + 1;

export class StoredCosts {
  constructor(private readonly db: Db) {}

  add(costs: { plugin: string; work: Work; ms: number }[], now: number): Promise<void> {
    // In one order, so that two processes cannot each wait for the other.
    const rows = costs
      .map((cost) => ({ ...cost, day: Math.floor(now / DAY_MS) }))
      .sort((a, b) => (`${a.plugin} ${a.work}` < `${b.plugin} ${b.work}` ? -1 : 1));
    return this.db.transaction().execute(async (db) => {
      for (let first = 0; first < rows.length; first += ROWS_AT_ONCE) {
        await db
          .insertInto('costs')
          .values(rows.slice(first, first + ROWS_AT_ONCE))
          .onConflict((conflict) =>
            conflict.columns(['day', 'plugin', 'work']).doUpdateSet({ ms: sql`costs.ms + excluded.ms` }),
          )
          .execute();
      }
    });
  }

  /** The dearest first. */
  async dearest(now: number, limit: number): Promise<PluginCost[]> {
    const seconds = (work: Work) => sql<number>`sum(case when work = ${work} then ms else 0 end) / 1000`.as(work);
    const rows = await this.db
      .selectFrom('costs')
      .leftJoin('mods', 'mods.id', 'costs.plugin')
      .select(['plugin', 'hidden', seconds('runs'), seconds('rooms'), seconds('checks'), seconds('carrying')])
      .where('day', '>=', firstDay(now))
      .groupBy(['plugin', 'hidden'])
      .orderBy(sql`sum(ms)`, 'desc')
      .limit(limit)
      .execute();
    return rows.map(({ plugin, hidden, ...seconds }) => ({
      id: plugin,
      published: hidden !== null,
      hidden: hidden === 1,
      seconds,
    }));
  }

  async sweep(now: number): Promise<void> {
    await this.db.deleteFrom('costs').where('day', '<', firstDay(now)).execute();
  }
}
