import { type ColumnDefinitionBuilder, type Kysely, sql } from 'kysely';

const needed = (column: ColumnDefinitionBuilder) => column.notNull();
const to = (target: string) => (column: ColumnDefinitionBuilder) => column.notNull().references(target);
const WEEK_MS = 7 * 24 * 3600 * 1000;
const FIRST_MONDAY = Date.UTC(1970, 0, 5);

/**
 * Enters each player's best that is missing: of all time, and of the last week that has a score. Only scores in the
 * player's own state count, as version 0.1 let a player take over a banned guest's.
 */
export async function fillStandings<T>(db: Kysely<T>): Promise<void> {
  const [{ latest }] = (await sql<{ latest: number | null }>`select max(played_at) as latest from boards`.execute(db))
    .rows;
  if (latest === null) return;
  const monday = FIRST_MONDAY + Math.floor((latest - FIRST_MONDAY) / WEEK_MS) * WEEK_MS;
  const periods = [
    ['all', sql`true`],
    [
      `week ${new Date(monday).toISOString().slice(0, 10)}`,
      sql`created_at >= ${monday} and created_at < ${monday + WEEK_MS}`,
    ],
  ] as const;
  for (const [period, isInPeriod] of periods)
    await sql`
      insert into standings (player, board, period, score, state, sort_key)
      select best.player, best.board, ${sql.lit(period)}, min(scores.id), min(best.state), best.sort_key
      from (
        select player, state, board, min(sort_key) as sort_key from scores
        where state = (select case when banned = 1 then 'banned' else 'listed' end from players where id = player)
          and ${isInPeriod}
        group by player, state, board
      ) as best
      join scores using (player, state, board, sort_key)
      where not exists (
        select 1 from standings as known
        where known.player = best.player and known.board = best.board and known.period = ${sql.lit(period)}
          and known.sort_key <= best.sort_key
      )
      group by best.player, best.board, best.sort_key
      on conflict (player, board, period) do update
        set score = excluded.score, state = excluded.state, sort_key = excluded.sort_key
        where excluded.sort_key < standings.sort_key`.execute(db);
}

export async function up(db: Kysely<unknown>): Promise<void> {
  const { schema } = db;
  const steps = [
    schema
      .createTable('dailies')
      .addColumn('date', 'text', (column) => column.notNull().primaryKey())
      .addColumn('board', 'text', to('boards.hash'))
      .addColumn('seed', 'double precision', needed),
    schema.createIndex('dailies_by_seed').on('dailies').columns(['board', 'seed']),
    schema
      .createTable('standings')
      .addColumn('player', 'text', to('players.id'))
      .addColumn('board', 'text', needed)
      .addColumn('period', 'text', needed)
      .addColumn('score', 'text', (column) => to('scores.id')(column).onDelete('cascade'))
      .addColumn('state', 'text', needed)
      .addColumn('sort_key', 'text', needed)
      .addPrimaryKeyConstraint('standings_key', ['player', 'board', 'period']),
    schema.createIndex('standings_by_rank').on('standings').columns(['board', 'period', 'state', 'sort_key']),
    schema.createIndex('standings_by_score').on('standings').column('score'),
  ];
  for (const step of steps) await step.execute();
  await fillStandings(db);
}
