// A site's database in SQLite, and its backup.
import { closeSync, existsSync, mkdirSync, openSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Kysely, SqliteAdapter, SqliteIntrospector, SqliteQueryCompiler } from 'kysely';
import { Refusal } from '../../core/errors.ts';
import { putInPlace } from './durable.ts';
import { isDiskFull, reasonOf } from './errors.ts';
import { SqliteDriver } from './sqlite-driver.ts';
import { openAsAble, openToCopy } from './sqlite-file.ts';
import type { Db, Tables } from './tables.ts';

export const DATABASE_FILE = 'minosmith.db';

/** Kysely runs SQLite's migrations outside a transaction unless told otherwise, and a crash would leave half of one. */
class AtomicAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

export function explain(error: unknown, doing: string): Refusal {
  const advice = isDiskFull(error) ? 'the disk is full or cannot be written. Free some space, and try again. ' : '';
  return new Refusal(
    'database-failed',
    {},
    `Cannot ${doing}: ${advice ? `${advice}(${reasonOf(error)})` : reasonOf(error)}`,
  );
}

/** Creates the folder and the file if need be. `probe` throws what a write would. */
export function connectSqlite(folder: string): { db: Db; probe(): Promise<void> } {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const driver = new SqliteDriver(resolve(folder, DATABASE_FILE));
    const db = new Kysely<Tables>({
      dialect: {
        createDriver: () => driver,
        createAdapter: () => new AtomicAdapter(),
        createQueryCompiler: () => new SqliteQueryCompiler(),
        createIntrospector: (each) => new SqliteIntrospector(each),
      },
    });
    return { db, probe: () => driver.probe() };
  } catch (error) {
    throw explain(error, `open the database in ${resolve(folder)}`);
  }
}

export function openSqlite(folder: string): Db {
  return connectSqlite(folder).db;
}

/** A consistent copy, which a running server need not stop for. `file` appears whole or not at all. */
export async function backUp(folder: string, file: string): Promise<void> {
  const source = resolve(folder, DATABASE_FILE);
  if (!existsSync(source))
    throw new Refusal(
      'not-found',
      { what: 'database', name: source },
      `There is no database at ${source}. Name the server's folder with --data.`,
    );
  if (resolve(file).startsWith(source))
    throw new Refusal(
      'not-allowed',
      { action: 'overwrite-database' },
      'A backup cannot take the place of the database itself.',
    );
  const partial = join(dirname(resolve(file)), `.backup-${process.pid}.partial`);
  try {
    mkdirSync(dirname(partial), { recursive: true });
    closeSync(openSync(partial, 'w', 0o600));
    const { handle, schema } = openAsAble(source, openToCopy);
    handle.exec(`vacuum ${schema} into '${partial.replaceAll("'", "''")}'`);
    handle.close();
    await putInPlace(partial, file);
  } catch (error) {
    if (existsSync(partial)) rmSync(partial);
    throw explain(error, `write the backup ${file}`);
  }
}
