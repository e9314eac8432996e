// A whole site from SQLite to PostgreSQL, and back again as a backup.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql } from 'kysely';
import { Refusal } from '../../core/errors.ts';
import { checkAddress, withoutSecrets } from './address.ts';
import {
  type Census,
  censusOf,
  copyTables,
  differences,
  postgresReader,
  type Reader,
  sqliteReader,
  type Table,
  tablesOf,
} from './copy.ts';
import { openPostgres, SERVER_NAME } from './postgres.ts';
import { backUp, DATABASE_FILE, explain, openSqlite } from './sqlite.ts';
import { Store } from './store.ts';
import type { Db } from './tables.ts';

/** A server fills these before anyone has played. */
const STOCKED = ['plugins', 'assets', 'asset_parts', 'plugin_assets', 'pieces', 'costs'];

export interface Move {
  /** `outgrown`: this site was moved before, and has since been played on PostgreSQL. */
  outcome: 'copied' | 'same' | 'outgrown';
  census: Census;
}

/** Runs `work` with an up-to-date SQLite database in a temporary folder, which `fill` may first put there. */
async function withBoth<T>(
  url: string,
  doing: string,
  fill: (folder: string) => Promise<void>,
  work: (sqlite: Db, postgres: Db, folder: string) => Promise<T>,
): Promise<T> {
  checkAddress('PostgreSQL', url);
  const folder = mkdtempSync(join(tmpdir(), 'minosmith-'));
  const postgres = openPostgres(url);
  let sqlite: Db | undefined;
  try {
    await fill(folder);
    sqlite = openSqlite(folder);
    await new Store(sqlite).migrate();
    return await work(sqlite, postgres, folder);
  } catch (error) {
    throw explain(error, `${doing} ${withoutSecrets(url)}`);
  } finally {
    await Promise.all([sqlite?.destroy(), postgres.destroy()]);
    rmSync(folder, { recursive: true, force: true });
  }
}

async function requireCopy(tables: Table[], original: Census, copy: Reader): Promise<void> {
  const wrong = differences(original, await censusOf(tables, copy));
  if (wrong.length > 0)
    throw new Refusal(
      'damaged',
      { what: 'copy', tables: wrong },
      `the copy of ${wrong.join(', ')} came out different, so none was kept.`,
    );
}

/** Ids are random, so two sites never share a player. */
async function sharePlayers(source: Db, target: Db): Promise<boolean> {
  const some = await target.selectFrom('players').select('id').orderBy('created_at', 'desc').limit(500).execute();
  if (some.length === 0) return true;
  const ids = some.map(({ id }) => id);
  return Boolean(await source.selectFrom('players').select('id').where('id', 'in', ids).executeTakeFirst());
}

async function moveWithin(source: Db, target: Db): Promise<Move> {
  const tables = await tablesOf(source);
  const census = await censusOf(tables, sqliteReader(source));
  await sql`lock table ${sql.join(tables.map(({ name }) => sql.id(name)))} in exclusive mode`.execute(target);
  const found = await censusOf(tables, postgresReader(target));
  if (differences(census, found).length === 0) return { outcome: 'same', census };

  // What the last move left here shows whether anything has been written since.
  await sql`create table if not exists last_move (census text not null)`.execute(target);
  const [last] = (await sql<{ census: string }>`select census from last_move`.execute(target)).rows;
  // Standings follow from the scores, and an upgrade since then may have filled them.
  const isAsMoved = (other: Census) =>
    last !== undefined && differences(JSON.parse(last.census), other).every((name) => name === 'standings');
  if (!Object.entries(found).every(([name, { rows }]) => rows === 0 || STOCKED.includes(name))) {
    if (isAsMoved(census)) return { outcome: 'outgrown', census };
    if (!(await sharePlayers(source, target)))
      throw new Refusal(
        'database-not-empty',
        {},
        'it holds a different site, which was left as it is. Name an empty database.',
      );
    if (!isAsMoved(found))
      throw new Refusal(
        'database-not-empty',
        {},
        'it holds changes that the folder lacks, and was left as it is. Name an empty database.',
      );
  }
  const servers = await sql`select 1 from pg_stat_activity
    where datname = current_database() and application_name = ${SERVER_NAME}`.execute(target);
  if (servers.rows.length > 0) throw new Refusal('database-in-use', {}, 'a server is using it. Stop that first.');

  await copyTables(tables, sqliteReader(source), target);
  await requireCopy(tables, census, postgresReader(target));
  await sql`delete from last_move`.execute(target);
  await sql`insert into last_move values (${JSON.stringify(census)})`.execute(target);
  return { outcome: 'copied', census };
}

/** All or nothing. It works from a snapshot, and never changes `folder`. */
export function moveSite(folder: string, url: string): Promise<Move> {
  const snapshot = (scratch: string) => backUp(folder, join(scratch, DATABASE_FILE));
  return withBoth(url, 'move the site to', snapshot, async (sqlite, postgres) => {
    await new Store(postgres).migrate();
    return postgres.transaction().execute((target) => moveWithin(sqlite, target));
  });
}

async function migrationsOf(db: Db): Promise<string> {
  const tables = await db.introspection.getTables({ withInternalKyselyTables: true });
  if (!tables.some(({ name }) => name === 'kysely_migration'))
    throw new Refusal('not-found', { what: 'site' }, 'it holds no site.');
  return JSON.stringify((await sql`select name from kysely_migration order by name`.execute(db)).rows);
}

/** Writes the same SQLite file that a backup of a data folder is, as of one moment. */
export function backUpPostgres(url: string, file: string): Promise<void> {
  const nothing = async () => {};
  return withBoth(url, 'back up', nothing, async (sqlite, postgres, scratch) => {
    const tables = await tablesOf(sqlite);
    const snapshot = postgres.transaction().setIsolationLevel('repeatable read').setAccessMode('read only');
    await snapshot.execute(async (source) => {
      if ((await migrationsOf(source)) !== (await migrationsOf(sqlite)))
        throw new Refusal(
          'other-version',
          { what: 'database' },
          "it was written by another version of Minosmith. Use the server's own.",
        );
      const read = postgresReader(source);
      await sqlite.transaction().execute((target) => copyTables(tables, read, target));
      await requireCopy(tables, await censusOf(tables, read), sqliteReader(sqlite));
    });
    await backUp(scratch, file);
  });
}
