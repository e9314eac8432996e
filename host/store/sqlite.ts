// All that is particular to SQLite.
import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Kysely, SqliteAdapter, type SqliteDatabase, SqliteDialect, type SqliteStatement } from 'kysely';
import Database from 'libsql';
import { Refusal } from '../../core/errors.ts';
import { isDiskFull, reasonOf } from './errors.ts';
import type { Db, Tables } from './tables.ts';

export const DATABASE_FILE = 'minosmith.db';
const KEPT_STATEMENTS = 200;

/** Kysely runs SQLite's migrations outside a transaction unless told otherwise, and a crash would leave half of one. */
class AtomicAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

class Dialect extends SqliteDialect {
  override createAdapter(): SqliteAdapter {
    return new AtomicAdapter();
  }
}

/** Kysely lends its one connection to one query or transaction at a time, so they never interleave. */
function forKysely(database: Database.Database): SqliteDatabase {
  const statements = new Map<string, SqliteStatement>();
  const plain = (run: () => unknown): SqliteStatement => ({
    reader: false,
    all: () => [],
    iterate: () => [].values(),
    run() {
      run();
      return { changes: 0, lastInsertRowid: 0 };
    },
  });
  return {
    close() {
      statements.clear();
      try {
        // Statements that await collection keep the connection open, so closing alone may leave the log unmerged.
        database.exec('pragma wal_checkpoint(truncate)');
      } catch {
        // The log is merged at the next start.
      }
      database.close();
    },
    prepare(sql) {
      // The write lock is taken at once, so that another process means a wait and never a failure half way.
      if (sql === 'begin') return plain(() => database.exec('begin immediate'));
      if (sql === 'commit') return plain(() => database.exec(sql));
      // A full disk rolls back by itself, and a second rollback's error would hide the first.
      if (sql === 'rollback') return plain(() => database.inTransaction && database.exec(sql));
      if (statements.size >= KEPT_STATEMENTS) statements.clear();
      const statement = statements.get(sql) ?? (database.prepare(sql) as unknown as SqliteStatement);
      statements.set(sql, statement);
      return statement;
    },
  };
}

export function explain(error: unknown, doing: string): Refusal {
  const advice = isDiskFull(error) ? 'the disk is full or cannot be written. Free some space, and try again. ' : '';
  return new Refusal(
    'database-failed',
    {},
    `Cannot ${doing}: ${advice ? `${advice}(${reasonOf(error)})` : reasonOf(error)}`,
  );
}

/** Creates the folder and the file if need be. A commit is on the disk before it returns. */
export function openSqlite(folder: string): Db {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const database = new Database(resolve(folder, DATABASE_FILE));
    database.exec(
      'pragma busy_timeout = 5000; pragma journal_mode = wal; pragma synchronous = full; pragma foreign_keys = on',
    );
    return new Kysely<Tables>({ dialect: new Dialect({ database: forKysely(database) }) });
  } catch (error) {
    throw explain(error, `open the database in ${resolve(folder)}`);
  }
}

/** A consistent copy, which a running server need not stop for. `file` appears whole or not at all. */
export function backUp(folder: string, file: string): void {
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
    const database = new Database(source);
    database.exec('pragma busy_timeout = 5000');
    database.prepare('vacuum into ?').run([partial]);
    database.close();
    const handle = openSync(partial, 'r+');
    fsyncSync(handle);
    closeSync(handle);
    renameSync(partial, file);
  } catch (error) {
    if (existsSync(partial)) rmSync(partial);
    throw explain(error, `write the backup ${file}`);
  }
}
