// How far each old board has been carried to a new one. Any process may take the work up where another left it.
import type { Db, Tables } from './tables.ts';

export type StoredCarry = Tables['carries'];
type Route = Pick<StoredCarry, 'source' | 'target'>;

export class Carries {
  constructor(private readonly db: Db) {}

  /**
   * Whether there is work to do. A score that leaves its table is taken off `seen`, so a board that has more than the last
   * pass saw has had a late run, and gets another pass.
   */
  async open({ source, target }: Route): Promise<boolean> {
    const before = await this.find({ source, target });
    if (before && before.place !== null) return true;
    const counts = await this.db
      .selectFrom('scores')
      .select((eb) => ['state', eb.fn.countAll<number>().as('count')])
      .where('board', '=', source)
      .groupBy('state')
      .execute();
    const seen = counts.reduce((sum, { count }) => sum + count, 0);
    if (seen === (before?.seen ?? 0)) return false;
    const total = counts.find(({ state }) => state === 'listed')?.count ?? 0;
    const pass = { seen, place: '', total, carried: 0, stayed: 0 };
    await this.db
      .insertInto('carries')
      .values({ source, target, ...pass, holder: '', held_until: 0 })
      .onConflict((conflict) =>
        conflict.columns(['source', 'target']).doUpdateSet(pass).where('carries.place', 'is', null),
      )
      .execute();
    return true;
  }

  find({ source, target }: Route): Promise<StoredCarry | undefined> {
    const carries = this.db.selectFrom('carries').selectAll();
    return carries.where('source', '=', source).where('target', '=', target).executeTakeFirst();
  }

  /** Undefined while another process holds it. Holding only saves work: a run that is carried twice is listed once. */
  hold(route: Route, holder: string, now: number, forMs: number): Promise<StoredCarry | undefined> {
    return this.update(route)
      .set({ holder, held_until: now + forMs })
      .where((eb) => eb.or([eb('holder', '=', holder), eb('held_until', '<', now)]))
      .returningAll()
      .executeTakeFirst();
  }

  /** A `place` of null ends the pass. Nothing happens if another process has moved on from `from` first. */
  async advance(from: StoredCarry, to: Pick<StoredCarry, 'place' | 'carried' | 'stayed'>): Promise<void> {
    await this.update(from)
      .set(to.place === null ? { ...to, total: to.carried + to.stayed, held_until: 0 } : to)
      .where('place', '=', from.place)
      .where('seen', '=', from.seen)
      .execute();
  }

  async release(holder: string): Promise<void> {
    await this.db.updateTable('carries').set({ held_until: 0 }).where('holder', '=', holder).execute();
  }

  /** Null when nothing is on its way to `target`. A run that stands on several old boards counts for each. */
  async waitingFor(target: string): Promise<number | null> {
    const carries = this.db.selectFrom('carries').select(['total', 'carried', 'stayed']);
    const rows = await carries.where('target', '=', target).where('place', 'is not', null).execute();
    if (rows.length === 0) return null;
    return rows.reduce((sum, { total, carried, stayed }) => sum + Math.max(0, total - carried - stayed), 0);
  }

  /** Runs that stayed only for want of time or memory get another try. */
  retryUnsettled(): Promise<void> {
    return this.db.transaction().execute(async (db) => {
      const targets = db.selectFrom('stays').select('target').where('final', '=', 0);
      await db.updateTable('carries').set({ seen: 0 }).where('target', 'in', targets).execute();
      await db.deleteFrom('stays').where('final', '=', 0).execute();
    });
  }

  private update({ source, target }: Route) {
    return this.db.updateTable('carries').where('source', '=', source).where('target', '=', target);
  }
}
