// The databases' errors that the server acts on, by SQLite's codes and PostgreSQL's.
import { messageOf, Refusal, type Values } from '../../core/errors.ts';

/** How long a write waits for a lock that another holds. */
export const LOCK_WAIT_MS = 5000;

export function codeOf(error: unknown): string {
  return String((error as { code?: unknown } | undefined)?.code);
}

/** A quota or a limit on file size shows as a failed write, and not as a full disk. */
export function isDiskFull(error: unknown): boolean {
  return /^(SQLITE_FULL|SQLITE_IOERR(_WRITE|_SHMOPEN|_SHMSIZE|_TRUNCATE|_FSYNC)?|ENOSPC|EDQUOT|EFBIG|53100)$/.test(
    codeOf(error),
  );
}

export function isDuplicate(error: unknown): boolean {
  return /^(SQLITE_CONSTRAINT_(UNIQUE|PRIMARYKEY)|23505)$/.test(codeOf(error));
}

/** What was asked clashes with what is stored. Thrown inside a transaction, it undoes all of it. */
export class Conflict<Code extends string = string> extends Refusal<Code> {
  override name = 'Conflict';
}

/** PostgreSQL or Redis is away. What was asked may or may not have been done, and can be asked again. */
export class Unreachable extends Error {
  override name = 'Unreachable';
  readonly code = 'unreachable';
  readonly values: Values;

  constructor(service: 'database' | 'queue' | 'rooms', cause?: unknown) {
    super(`The server cannot reach its ${service} now. Try again in a moment.`, { cause });
    this.values = { service };
  }
}

/** The database answers, but takes no writes for now. What was asked was not done. */
export class Unwritable extends Error {
  override name = 'Unwritable';
  readonly code = 'unwritable';
  readonly values: Values;

  constructor(
    readonly because: 'locked' | 'read-only' | 'full',
    cause: unknown,
  ) {
    super(`The server's database is ${because} now, so this was not saved. Try again in a moment.`, { cause });
    this.values = { because };
  }
}

/** Storage failed in a way that passes: nothing is wrong with what was asked, so it is worth asking again later. */
export function isTemporary(error: unknown): boolean {
  return error instanceof Unreachable || error instanceof Unwritable || isDiskFull(error);
}

/** For the host, who is told what a player is not. */
export function reasonOf(error: unknown): string {
  const cause = error instanceof Unreachable || error instanceof Unwritable ? (error.cause ?? error) : error;
  return messageOf(cause) || codeOf(cause);
}
