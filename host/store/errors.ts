// The databases' errors that the server acts on, by SQLite's codes and PostgreSQL's.

function codeOf(error: unknown): string {
  return String((error as { code?: unknown } | undefined)?.code);
}

/** A quota or a limit on file size shows as a failed write, and not as a full disk. */
export function isDiskFull(error: unknown): boolean {
  return /^(SQLITE_FULL|SQLITE_IOERR(_WRITE|_SHMSIZE|_TRUNCATE|_FSYNC)?|ENOSPC|EDQUOT|EFBIG|53100)$/.test(
    codeOf(error),
  );
}

export function isDuplicate(error: unknown): boolean {
  return /^(SQLITE_CONSTRAINT_(UNIQUE|PRIMARYKEY)|23505)$/.test(codeOf(error));
}

/** What was asked clashes with what is stored. Thrown inside a transaction, it undoes all of it. */
export class Conflict extends Error {
  override name = 'Conflict';
}
