// Opening SQLite's file, even on a disk that takes no writes.
import { accessSync, constants, existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import type Libsql from 'libsql';
import { messageOf, Refusal } from '../../core/errors.ts';
import { codeOf, isDiskFull, LOCK_WAIT_MS } from './errors.ts';

export type Handle = Libsql.Database;

/** SQLite's primary result codes. libsql has no name for some of the extended ones, such as a read-only folder's. */
const CODES = { permission: 3, busy: 5, locked: 6, readOnly: 8, cannotOpen: 14, lockRace: 15 };

function primaryCodeOf(error: unknown): number {
  return Number((error as { rawCode?: unknown } | undefined)?.rawCode) & 0xff;
}

export function isLocked(error: unknown): boolean {
  return [CODES.busy, CODES.locked, CODES.lockRace].includes(primaryCodeOf(error));
}

export function isReadOnly(error: unknown): boolean {
  const bySqlite = [CODES.readOnly, CODES.permission, CODES.cannotOpen].includes(primaryCodeOf(error));
  return bySqlite || /^(EACCES|EPERM|EROFS)$/.test(codeOf(error));
}

/** Loaded at first use, so that a site on PostgreSQL runs where it has no build. */
function libsql(): typeof Libsql {
  try {
    return createRequire(import.meta.url)('libsql');
  } catch (error) {
    const platform = `${process.platform}-${process.arch}`;
    throw new Refusal(
      'unsupported',
      { by: 'libsql', platform },
      `libsql, the SQLite library, does not load on ${platform} (${messageOf(error).split('\n')[0]}). ` +
        'Install again on this machine, without --omit=optional, or use PostgreSQL with --database.',
    );
  }
}

/** Throws what a write would, unless that is only another's lock. */
function tryWrite(handle: Handle): void {
  try {
    handle.exec('begin; pragma user_version = 0');
  } catch (error) {
    if (!isLocked(error)) throw error;
  } finally {
    if (handle.inTransaction) handle.exec('rollback');
  }
}

/** A commit is on the disk before it returns. After `waitMs` for the opening, nothing waits for a lock. */
export function openToWrite(file: string, waitMs = LOCK_WAIT_MS): Handle {
  // SQLite would give its log the file's permissions, and keep them when the host has mended the file's.
  if (existsSync(file)) accessSync(file, constants.W_OK);
  const handle = new (libsql())(file);
  try {
    handle.exec(`pragma busy_timeout = ${waitMs}; pragma journal_mode = wal; pragma busy_timeout = 0`);
    handle.exec('pragma synchronous = full; pragma fullfsync = on; pragma foreign_keys = on');
    tryWrite(handle);
    return handle;
  } catch (error) {
    handle.close();
    throw error;
  }
}

/**
 * The usual way to read needs 32 KB of disk for an index of the log. This way keeps that in memory. The file is
 * attached as `site`, because detaching closes it at once, while libsql's `close` waits for the garbage collector.
 */
export function attachToRead(handle: Handle, file: string): void {
  // Where not even an empty log could be made, nobody is writing.
  const way = existsSync(`${file}-wal`) ? 'readonly_shm' : 'immutable';
  handle.exec(`attach '${pathToFileURL(file).href.replaceAll("'", '%27')}?mode=ro&${way}=1' as site`);
}

export function detach(handle: Handle): void {
  if (handle.prepare("select 1 from pragma_database_list where name = 'site'").all().length > 0)
    handle.exec('detach site');
}

/** Unlike `openToWrite`, it leaves the file's journal mode as it is. */
export function openToCopy(file: string): Handle {
  const handle = new (libsql())(file);
  try {
    handle.exec(`pragma busy_timeout = ${LOCK_WAIT_MS}; select count(*) from sqlite_schema`);
    return handle;
  } catch (error) {
    handle.close();
    throw error;
  }
}

/** `schema` is `site` if `open` could not write what it had to, and the file is attached to read. */
export function openAsAble(file: string, open: (file: string) => Handle): { handle: Handle; schema: 'main' | 'site' } {
  try {
    return { handle: open(file), schema: 'main' };
  } catch (error) {
    if (!existsSync(file) || !(isDiskFull(error) || isReadOnly(error))) throw error;
    const handle = new (libsql())(':memory:');
    attachToRead(handle, file);
    return { handle, schema: 'site' };
  }
}
