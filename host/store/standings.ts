// Keeping each player's one row on a leaderboard. Each function runs in a transaction that holds the player's row.

import { DAY_MS, endOf, mondayOf, type Period, WEEK_MS, weekOf } from './periods.ts';
import { prepared } from './prepared.ts';
import type { Db, Tables } from './tables.ts';

type ScoreRow = Pick<Tables['scores'], 'id' | 'board' | 'player' | 'state' | 'sort_key' | 'created_at'>;

const KEY = ['player', 'board', 'period'] as const;

const isDay = (period: Period): boolean => period.startsWith('day ');

const putIfBetter = prepared((db, standing: Tables['standings']) =>
  db
    .insertInto('standings')
    .values(standing)
    .onConflict((conflict) =>
      conflict
        .columns(KEY)
        .doUpdateSet((eb) => ({
          score: eb.ref('excluded.score'),
          state: eb.ref('excluded.state'),
          sort_key: eb.ref('excluded.sort_key'),
        }))
        .whereRef('excluded.sort_key', '<', 'standings.sort_key'),
    ),
);

function standingOf({ id, board, player, state, sort_key }: ScoreRow, period: Period): Tables['standings'] {
  return { player, board, period, score: id, state, sort_key };
}

/** For a score that is listed, or would be but for a ban. */
export async function enterScore(db: Db, score: ScoreRow): Promise<void> {
  for (const period of ['all', weekOf(score.created_at)] as const) await putIfBetter(db, standingOf(score, period));
}

/** A try that was begun before midnight, or kept offline, has one more day in which to arrive. */
export function isLate(date: string, at: number): boolean {
  return at >= endOf(date) + DAY_MS;
}

/** When the player's try at that day arrived, if one has. */
export async function triedAt(db: Db, date: string, { player, board }: ScoreRow): Promise<number | undefined> {
  const first = await db
    .selectFrom('standings')
    .innerJoin('scores', 'scores.id', 'standings.score')
    .select('created_at')
    .where('standings.player', '=', player)
    .where('standings.board', '=', board)
    .where('period', '=', `day ${date}`)
    .executeTakeFirst();
  return first?.created_at;
}

/** The try that arrived first stands, even if another process verified a later one sooner. `tried` is from `triedAt`. */
export async function enterTry(db: Db, date: string, score: ScoreRow, tried = Infinity): Promise<void> {
  if (isLate(date, score.created_at) || tried <= score.created_at) return;
  const standing = standingOf(score, `day ${date}`);
  await db
    .insertInto('standings')
    .values(standing)
    .onConflict((conflict) => conflict.columns(KEY).doUpdateSet(standing))
    .execute();
}

/** The player's next best takes the place of a score that has been removed. A day's try stays used. */
export async function withdrawScore(db: Db, id: string): Promise<void> {
  const standings = await db
    .selectFrom('standings')
    .innerJoin('scores', 'scores.id', 'standings.score')
    .select(['standings.player', 'standings.board', 'period', 'standings.state', 'created_at'])
    .where('score', '=', id)
    .execute();
  if (standings.some(({ period }) => isDay(period))) {
    await db.updateTable('standings').set({ state: 'removed' }).where('score', '=', id).execute();
    return;
  }
  await db.deleteFrom('standings').where('score', '=', id).execute();
  for (const { player, board, period, state, created_at } of standings) {
    const monday = mondayOf(created_at);
    const next = await db
      .selectFrom('scores')
      .selectAll()
      .where('player', '=', player)
      .where('state', '=', state)
      .where('board', '=', board)
      .$if(period !== 'all', (all) => all.where('created_at', '>=', monday).where('created_at', '<', monday + WEEK_MS))
      .orderBy('sort_key')
      .limit(1)
      .executeTakeFirst();
    if (next) await putIfBetter(db, standingOf(next, period));
  }
}

/** Bests whose score is no longer in the same state. One statement, so it needs no transaction. */
export async function dropStaleStandings(db: Db): Promise<void> {
  await db
    .deleteFrom('standings')
    .where('period', 'not like', 'day %')
    .where('state', '!=', (eb) =>
      eb.selectFrom('scores').select('scores.state').whereRef('scores.id', '=', 'standings.score'),
    )
    .execute();
}

/** The better of two bests stands. Of two tries at one day the player's own does, or each guest would be another try. */
export async function passStandings(db: Db, guest: string, player: string): Promise<void> {
  for (const row of await db.deleteFrom('standings').where('player', '=', guest).returningAll().execute()) {
    const standing = { ...row, player };
    if (!isDay(row.period)) await putIfBetter(db, standing);
    else
      await db
        .insertInto('standings')
        .values(standing)
        .onConflict((conflict) => conflict.doNothing())
        .execute();
  }
}
