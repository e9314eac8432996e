// Quick play's queues. They are rows, so that every process has the same ones and a restart loses none.
import { sql } from 'kysely';
import { Conflict } from './errors.ts';
import type { Db, Tables } from './tables.ts';

export type SearchRow = Tables['searches'];

/** Longer than any match, during which its row must stay. */
const KEPT_MS = 2 * 3600 * 1000;
const MOST_COMPARED = 50;

export class Searches {
  constructor(private readonly db: Db) {}

  of(player: string): Promise<SearchRow | undefined> {
    return this.db.selectFrom('searches').selectAll().where('player', '=', player).executeTakeFirst();
  }

  /** It replaces the player's last search, but takes over its room, so that nobody has two matches at once. */
  begin(search: Omit<SearchRow, 'room'>): Promise<unknown> {
    return this.db
      .insertInto('searches')
      .values({ ...search, room: null })
      .onConflict((conflict) => conflict.column('player').doUpdateSet(search))
      .execute();
  }

  renew({ player }: SearchRow, now: number): Promise<unknown> {
    return this.db.updateTable('searches').set({ seen_at: now }).where('player', '=', player).execute();
  }

  /** Puts it back in its queue, unless it has another room by now. */
  reopen({ player, room }: SearchRow): Promise<unknown> {
    const update = this.db.updateTable('searches').set({ room: null });
    return update.where('player', '=', player).where('room', '=', room).execute();
  }

  /** One that has a room stays. */
  cancel(player: string, id: string): Promise<unknown> {
    const removal = this.db.deleteFrom('searches').where('player', '=', player).where('id', '=', id);
    return removal.where('room', 'is', null).execute();
  }

  /** Other players' searches that were seen after `since`, the nearest in skill first. */
  near({ player, queue, mu }: SearchRow, since: number): Promise<SearchRow[]> {
    const others = this.waiting(queue, since).selectAll().where('player', '!=', player);
    return others.orderBy(sql`abs(mu - ${mu})`).orderBy('created_at').limit(MOST_COMPARED).execute();
  }

  async count(queue: string, since: number): Promise<number> {
    const query = this.waiting(queue, since).select((eb) => eb.fn.countAll<number>().as('count'));
    return (await query.executeTakeFirstOrThrow()).count;
  }

  /** Gives the room to all of them or, if one has been paired, replaced or cancelled meanwhile, to none. */
  async assign(searches: SearchRow[], room: string): Promise<boolean> {
    const assigning = this.db.transaction().execute(async (db) => {
      // In one order everywhere, so that two processes never wait for each other.
      for (const { player, id } of searches.toSorted((a, b) => a.player.localeCompare(b.player))) {
        const update = db.updateTable('searches').set({ room }).where('player', '=', player).where('id', '=', id);
        const { numUpdatedRows } = await update.where('room', 'is', null).executeTakeFirst();
        if (numUpdatedRows === 0n) throw new Conflict('not-now', { action: 'pair' }, 'That search is over.');
      }
      return true;
    });
    return assigning.catch((error) => (error instanceof Conflict ? false : Promise.reject(error)));
  }

  sweep(now: number): Promise<unknown> {
    return this.db
      .deleteFrom('searches')
      .where('seen_at', '<', now - KEPT_MS)
      .execute();
  }

  private waiting(queue: string, since: number) {
    return this.db
      .selectFrom('searches')
      .where('queue', '=', queue)
      .where('room', 'is', null)
      .where('seen_at', '>', since);
  }
}
