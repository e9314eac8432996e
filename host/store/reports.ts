// Reported lines of chat, which are the only ones that are stored.
import type { Report } from '../../core/api/reports.ts';
import { ordered } from './keys.ts';
import { guestRow } from './players.ts';
import type { Db } from './tables.ts';

const LIFE_MS = 90 * 24 * 3600 * 1000;

/** Who said a line, as ids of players. */
export interface Author {
  /** Undefined for a stranger. */
  player?: string;
  /** Made from their browser's secret. A stranger who is reported becomes this guest, who can be banned like any other. */
  standIn: string;
}

export interface ReportedLine {
  id: string;
  name: string;
  text: string;
  author: Author;
}

export class Reports {
  constructor(private readonly db: Db) {}

  /** Safe to repeat when its answer was lost. */
  add({ id, name, text, author: { player, standIn } }: ReportedLine, now: number): Promise<void> {
    return this.db.transaction().execute(async (db) => {
      // They may have deleted their identity since they came into the room.
      const players = db.selectFrom('players').select('id').where('deleted', '=', 0);
      const known = player && (await players.where('id', '=', player).executeTakeFirst());
      if (!known)
        await db
          .insertInto('players')
          .values(guestRow(standIn, now))
          .onConflict((conflict) => conflict.doNothing())
          .execute();
      const author = known ? known.id : standIn;
      await db
        .insertInto('reports')
        .values({ id, author, name, text, times: 1, sort_key: ordered(now) + id, created_at: now })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    });
  }

  /** Counts one more reporter. A report that has been dismissed stays so. */
  async second(id: string): Promise<void> {
    const update = this.db.updateTable('reports').set((eb) => ({ times: eb('times', '+', 1) }));
    await update.where('id', '=', id).execute();
  }

  async isBanned({ player, standIn }: Author): Promise<boolean> {
    const rows = this.db
      .selectFrom('players')
      .select('banned')
      .where('id', 'in', [standIn, player ?? standIn]);
    return (await rows.execute()).some(({ banned }) => banned === 1);
  }

  /** The newest first. `after` is the key of the last on the page before. */
  async page(limit: number, after?: string): Promise<{ report: Report; key: string }[]> {
    const all = this.db
      .selectFrom('reports')
      .innerJoin('players', 'players.id', 'reports.author')
      .selectAll('reports')
      .select(['players.name as player_name', 'players.banned'])
      .orderBy('sort_key', 'desc')
      .limit(limit);
    const rows = await (after === undefined ? all : all.where('sort_key', '<', after)).execute();
    return rows.map(({ id, text, name, times, ...row }) => {
      const author = { id: row.author, name: row.player_name, banned: row.banned === 1 };
      return { report: { id, text, name, author, times, createdAt: row.created_at }, key: row.sort_key };
    });
  }

  /** False if there is no such report. */
  async dismiss(id: string): Promise<boolean> {
    return (await this.db.deleteFrom('reports').where('id', '=', id).executeTakeFirst()).numDeletedRows > 0n;
  }

  async sweep(now: number): Promise<void> {
    await this.db
      .deleteFrom('reports')
      .where('sort_key', '<', ordered(now - LIFE_MS))
      .execute();
  }
}
