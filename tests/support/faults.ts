// What goes wrong with a server's storage, brought about without privileges.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import Database from 'libsql';
import { DATABASE_FILE } from '../../host/store/sqlite.ts';
import { needProgram } from './needs.ts';

/** Takes the write lock, as a host's `sqlite3` might. Returns what gives it back. */
export function lockDatabase(data: string): () => void {
  const other = new Database(join(data, DATABASE_FILE));
  other.exec('pragma busy_timeout = 60000; begin immediate');
  return () => {
    other.exec('rollback');
    other.close();
  };
}

export function needPrlimit(context): void {
  needProgram(context, ['prlimit'], 'Install util-linux to test a full disk.');
}

/** For `under`: the command may write no file past `bytes`, which it sees as a full disk. */
export const withRoom = (bytes: number): string[] => ['prlimit', `--fsize=${bytes}:`];

/** The same, for a process that is running. */
export function setRoom({ pid }: { pid?: number }, bytes: number | 'unlimited'): void {
  execFileSync('prlimit', ['--pid', String(pid), `--fsize=${bytes}:`]);
}
