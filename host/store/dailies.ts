// Each day's challenge. Its tries are ordinary runs on its variant's board, which their seed keeps from being listed there.

import { addBoard, type StoredBoard } from './boards.ts';
import { prepared } from './prepared.ts';
import type { Db, Tables } from './tables.ts';

export type StoredDay = Tables['dailies'];

const findDate = prepared((db, { board, seed }: Omit<StoredDay, 'date'>) =>
  db.selectFrom('dailies').select('date').where('board', '=', board).where('seed', '=', seed),
);

/** The date of the challenge that has this game, if any has. */
export async function dateOfGame(db: Db, { board, seed }: Omit<StoredDay, 'date'>): Promise<string | undefined> {
  return (await findDate(db, { board, seed })).rows[0]?.date;
}

export class Dailies {
  constructor(private readonly db: Db) {}

  find(date: string): Promise<StoredDay | undefined> {
    return this.db.selectFrom('dailies').selectAll().where('date', '=', date).executeTakeFirst();
  }

  dateOf(game: Omit<StoredDay, 'date'>): Promise<string | undefined> {
    return dateOfGame(this.db, game);
  }

  /** The latest first. */
  before(date: string, limit: number): Promise<StoredDay[]> {
    const days = this.db.selectFrom('dailies').selectAll().where('date', '<', date);
    return days.orderBy('date', 'desc').limit(limit).execute();
  }

  /** Returns the day as it stands, which is another process's if that came first. */
  fix(date: string, board: StoredBoard, seed: number): Promise<StoredDay> {
    return this.db.transaction().execute(async (db) => {
      await addBoard(db, board);
      await db
        .insertInto('dailies')
        .values({ date, board: board.hash, seed })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
      return db.selectFrom('dailies').selectAll().where('date', '=', date).executeTakeFirstOrThrow();
    });
  }
}
