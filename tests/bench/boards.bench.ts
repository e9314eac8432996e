// Reading a leaderboard of a million rows, against one of a thousand.
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { ordered } from '../../host/store/keys.ts';
import { clientAt } from '../support/server-client.ts';
import { median, report } from './measure.ts';
import { timeGet, withServer } from './site.ts';

const ROUNDS = 9;
const REQUESTS = 100;
const PLAYERS = 10_000;
const SUMMARY = JSON.stringify({
  stats: { score: 123_456, lines: 100, pieces: 250, frames: 7500, level: 11 },
  result: { outcome: 'lost', reason: 'blocked' },
  paused: false,
});

const upTo = (count: number) => sql`with recursive n(i) as (select 1 union all select i + 1 from n where i < ${count})`;

/** Keys are random, as scores come in no order, so a page's rows lie all over the table. */
function fill(db, board: string, rows: number) {
  return sql`${upTo(rows)}
    insert into scores (id, board, player, state, sort_key, summary, coins, created_at)
    select printf('%s%020x', ${board.slice(0, 4)}, i), ${board}, 'p' || cast(1 + i % ${PLAYERS} as integer), 'listed',
      lower(hex(randomblob(20))), ${SUMMARY}, 0, i from n`.execute(db);
}

export default function run() {
  return withServer([], async (url, db) => {
    const client = clientAt(url);
    const [small, large] = [(await client.ticket('guideline+big')).hash, (await client.ticket('guideline')).hash];
    await sql`pragma cache_size = -1000000`.execute(db);
    await sql`${upTo(PLAYERS)}
      insert into players (id, name, name_key, coins, paid_until, banned, created_at)
      select 'p' || i, 'Player ' || i, 'player ' || i, 0, 0, 0, 0 from n`.execute(db);
    await fill(db, small, 1000);
    await fill(db, large, 1_000_000);
    await sql`pragma wal_checkpoint(truncate)`.execute(db);
    // Filling blocked this thread, which has yet to notice that its connection was closed.
    await sleep(100);

    for (const [name, query] of [
      ['the first 50 rows', ''],
      ['50 rows from the middle', `?after=500-${ordered(0)}`],
    ]) {
      const rounds = [];
      while (rounds.length <= ROUNDS) {
        const times = [[], []];
        for (let n = 0; n < 2 * REQUESTS; n++)
          times[n % 2].push(await timeGet(`${url}/api/boards/${n % 2 ? large : small}${query}`));
        rounds.push(times.map(median));
      }
      const { rows } = (await client.get(`/api/boards/${large}${query}`)).body;
      if (rows.length !== 50) throw new Error(`The page has ${rows.length} rows.`);
      rounds.shift();
      report(
        `${name} of 1,000`,
        rounds.map(([few]) => few),
        'ms',
      );
      report(
        'the same of 1,000,000',
        rounds.map(([few, many]) => many / few),
        'times that',
        { atMost: 2 },
      );
    }
  });
}
