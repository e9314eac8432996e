// One connection to SQLite, lent to one query or transaction at a time. It never makes the thread wait for a lock.
import { setTimeout as sleep } from 'node:timers/promises';
import { type CompiledQuery, type DatabaseConnection, type Driver, type QueryResult, SelectQueryNode } from 'kysely';
import type Libsql from 'libsql';
import { codeOf, isDiskFull, LOCK_WAIT_MS, Unreachable, Unwritable } from './errors.ts';
import { attachToRead, detach, type Handle, isLocked, isReadOnly, openAsAble, openToWrite } from './sqlite-file.ts';

const KEPT_STATEMENTS = 200;
const LONGEST_PAUSE_MS = 50;
const PROBE = { bytes: 128 * 1024, waitMs: 1000 };

function classify(error: unknown): unknown {
  if (isLocked(error)) return new Unwritable('locked', error);
  if (isReadOnly(error)) return new Unwritable('read-only', error);
  return !isDiskFull(error) && codeOf(error).startsWith('SQLITE_IOERR') ? new Unreachable('database', error) : error;
}

function onlyReads({ query, sql }: CompiledQuery): boolean {
  return SelectQueryNode.is(query) || /^\s*(select|explain|pragma)\b/i.test(sql);
}

export class SqliteDriver implements Driver, DatabaseConnection {
  private handle: Handle;
  /** False while the file could be opened only to read. Each write then tries to open it again. */
  private writable: boolean;
  private readonly statements = new Map<string, { statement: Libsql.Statement<unknown[]>; givesRows: boolean }>();
  private lastTurn: Promise<void> = Promise.resolve();
  private endTurn = (): void => {};
  /** `failure` is what made SQLite roll it back. */
  private transaction: { bytes: number; failure?: unknown } | undefined;
  /** The size of the largest write that has found no room since the last good probe. */
  private refusedBytes = 0;
  private closed = false;

  constructor(private readonly file: string) {
    const { handle, schema } = openAsAble(file, openToWrite);
    this.handle = handle;
    this.writable = schema === 'main';
  }

  async init(): Promise<void> {}

  async acquireConnection(): Promise<DatabaseConnection> {
    const before = this.lastTurn;
    let end = (): void => {};
    this.lastTurn = new Promise((resolve) => {
      end = resolve;
    });
    await before;
    this.endTurn = end;
    return this;
  }

  async releaseConnection(): Promise<void> {
    this.endTurn();
  }

  beginTransaction(): Promise<void> {
    return this.whenUnlocked(() => this.begin());
  }

  async commitTransaction(): Promise<void> {
    this.inTransaction(() => this.handle.exec('commit'));
    this.transaction = undefined;
  }

  async rollbackTransaction(): Promise<void> {
    this.rollBack();
  }

  async executeQuery<Row>(query: CompiledQuery): Promise<QueryResult<Row>> {
    const { transaction } = this;
    if (transaction) {
      for (const value of query.parameters) if (typeof value === 'string') transaction.bytes += value.length;
      return this.inTransaction(() => this.run(query));
    }
    if (onlyReads(query)) return this.whenUnlocked(() => this.run(query));
    // libsql does not reset a statement that met a lock, and SQLite commits nothing while one is unfinished. So even a
    // lone write takes the lock before its statement runs.
    await this.beginTransaction();
    try {
      const result = await this.executeQuery<Row>(query);
      await this.commitTransaction();
      return result;
    } finally {
      this.rollBack();
    }
  }

  streamQuery(): never {
    throw new Error('A stream would keep the one connection from everyone else.');
  }

  /** Throws what a write would. Its row overflows the cache into the log, and is never committed or synced. */
  async probe(): Promise<void> {
    await this.acquireConnection();
    try {
      await this.whenUnlocked(() => this.begin(), PROBE.waitMs);
      const row = `'probe', 0, 0, '', zeroblob(${PROBE.bytes + this.refusedBytes})`;
      this.inTransaction(() => {
        try {
          this.handle.exec('pragma cache_size = 1');
          this.handle.exec(`insert into matches (id, listed, created_at, summary, detail) values (${row})`);
        } finally {
          this.handle.exec('pragma cache_size = -2000');
        }
      });
      this.refusedBytes = 0;
    } finally {
      this.rollBack();
      this.endTurn();
    }
  }

  async destroy(): Promise<void> {
    await this.acquireConnection();
    this.closed = true;
    this.statements.clear();
    try {
      // Statements that await collection keep the connection open, so closing alone may leave the log unmerged.
      if (this.writable) this.handle.exec('pragma wal_checkpoint(truncate)');
      else detach(this.handle);
    } catch {
      // The log is merged at the next start.
    }
    this.handle.close();
    this.endTurn();
  }

  /** While another process holds the lock, others have the connection between tries, so reads go on. */
  private async whenUnlocked<T>(attempt: () => T, waitMs = LOCK_WAIT_MS): Promise<T> {
    const deadline = performance.now() + waitMs;
    for (let pauseMs = 1; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
      if (this.closed) throw new Unreachable('database');
      try {
        return attempt();
      } catch (error) {
        if (!isLocked(error) || performance.now() >= deadline) throw classify(error);
      }
      this.endTurn();
      await sleep(pauseMs);
      await this.acquireConnection();
    }
  }

  /** The write lock is taken at once, so that another process means a wait and never a failure half way. */
  private begin(): void {
    if (!this.writable) this.reopen();
    this.handle.exec('begin immediate');
    this.transaction = { bytes: 0 };
  }

  private inTransaction<T>(work: () => T): T {
    const { transaction = { bytes: 0 } } = this;
    // A caller that went on after the failure would otherwise commit the rest of its work alone.
    if (transaction.failure) throw transaction.failure;
    try {
      return work();
    } catch (cause) {
      const error = classify(cause);
      if (isDiskFull(error)) this.refusedBytes = Math.max(this.refusedBytes, transaction.bytes);
      if (!this.handle.inTransaction) transaction.failure = error;
      throw error;
    }
  }

  private rollBack(): void {
    const { transaction } = this;
    this.transaction = undefined;
    // A full disk rolls back by itself, and a second rollback's error would hide the first.
    if (transaction && this.handle.inTransaction) this.handle.exec('rollback');
  }

  private reopen(): void {
    const reader = this.handle;
    this.statements.clear();
    detach(reader);
    try {
      this.handle = openToWrite(this.file, 0);
    } catch (error) {
      attachToRead(reader, this.file);
      throw error;
    }
    this.writable = true;
    reader.close();
  }

  private prepare(sql: string): { statement: Libsql.Statement<unknown[]>; givesRows: boolean } {
    if (this.statements.size >= KEPT_STATEMENTS) this.statements.clear();
    const statement = this.handle.prepare(sql);
    const kept = { statement, givesRows: statement.reader };
    this.statements.set(sql, kept);
    return kept;
  }

  private run<Row>({ sql, parameters }: CompiledQuery): QueryResult<Row> {
    const { statement, givesRows } = this.statements.get(sql) ?? this.prepare(sql);
    if (givesRows) return { rows: statement.all(parameters) as Row[] };
    return { rows: [], numAffectedRows: BigInt(statement.run(parameters).changes) };
  }
}
