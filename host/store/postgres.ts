// All that is particular to PostgreSQL.
import {
  ColumnDefinitionNode,
  type DataTypeNode,
  Kysely,
  PostgresDialect,
  type PostgresPoolClient,
  PostgresQueryCompiler,
  sql,
} from 'kysely';
import pg from 'pg';
import { codeOf, LOCK_WAIT_MS, Unreachable, Unwritable } from './errors.ts';
import type { Db, Tables } from './tables.ts';

/** Lost connections, a want of memory or connections, cancels and shutdowns, disk errors, and a conflict's loser. */
const PASSING = /^(08...|53[023]00|57...|58030|40001|40P01)$/;

/** Keys and names must sort byte by byte, as in SQLite, whatever language the database was made for. */
class Compiler extends PostgresQueryCompiler {
  protected override visitDataType(node: DataTypeNode): void {
    super.visitDataType(node);
    if (node.dataType === 'text' && this.parentNode && ColumnDefinitionNode.is(this.parentNode))
      this.append(' collate "C"');
  }
}

class Dialect extends PostgresDialect {
  override createQueryCompiler(): Compiler {
    return new Compiler();
  }
}

/** An error that the database did not send is the connection's. */
function classify(error: unknown): unknown {
  if (!(error instanceof pg.DatabaseError) || PASSING.test(codeOf(error))) return new Unreachable('database', error);
  if (error.code === '25006') return new Unwritable('read-only', error);
  return error.code === '55P03' ? new Unwritable('locked', error) : error;
}

/** A connection that has failed is never lent again. */
async function borrow(pool: pg.Pool): Promise<PostgresPoolClient> {
  const client = await pool.connect().catch((error) => {
    throw new Unreachable('database', error);
  });
  let broken: unknown;
  const query = async (text: string, values: unknown[]) => {
    if (broken) throw broken;
    const result = await client.query(text, values).catch((cause) => {
      const error = classify(cause);
      // A read-only one may be to a standby, and the next to the new primary.
      if (error instanceof Unreachable || codeOf(cause) === '25006') broken = error;
      throw error;
    });
    // After a failed statement, PostgreSQL takes a commit for a rollback, and reports no error.
    if (text === 'commit' && result.command !== 'COMMIT') throw new Error('The transaction was rolled back.');
    return result;
  };
  return { query, release: () => client.release(Boolean(broken)) } as unknown as PostgresPoolClient;
}

/** As it shows in pg_stat_activity. */
export const SERVER_NAME = 'minosmith serve';

/** A database that has vanished never answers, and would hold every connection long after its standby took over. */
const SERVING = { application_name: SERVER_NAME, query_timeout: 30_000 };

/** A commit is on the disk before it returns, whatever the database's default. */
const SYNCED =
  "select set_config('synchronous_commit', 'on', false) where current_setting('synchronous_commit') = 'off'";

/** Those that players write to. */
const PROBED: (keyof Tables)[] = ['players', 'secrets', 'tickets', 'scores', 'runs', 'mods', 'holdings', 'matches'];

/** Throws what a write would, and leaves nothing behind: no row, and nothing in the log. */
export async function probePostgres(db: Db): Promise<void> {
  const probing = db.transaction().execute(async (probe) => {
    // Shorter than the second after which PostgreSQL would break a deadlock at a migration's cost.
    await sql`set local lock_timeout = 500; set local work_mem = 64`.execute(probe);
    await sql.raw(PROBED.map((table) => `delete from ${table} where false`).join(';')).execute(probe);
    // These rows overflow that memory into a temporary file, which a full disk refuses.
    await sql`select count(*) from generate_series(1, 5000)`.execute(probe);
  });
  // A `temp_file_limit` of 0 refuses that file too, and no write.
  await probing.catch((error) => (codeOf(error) === '53400' ? undefined : Promise.reject(error)));
}

/** Connects at the first query, and again whenever it must. Unless it is `serving`, a query may take any time. */
export function openPostgres(
  url: string,
  { serving = false, connections = 10, lifeSeconds = 0, isSilent = (): boolean => false } = {},
): Db {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    max: connections,
    maxLifetimeSeconds: lifeSeconds,
    // Writes that waited long for a lock would take every connection from the reads.
    onConnect: (client) => client.query(`${SYNCED}; set lock_timeout = ${serving ? LOCK_WAIT_MS : 0}`),
    ...(serving ? SERVING : { application_name: 'minosmith' }),
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 5000,
    types,
  });
  // A dropped connection fails its next query. Unheard, its error would end the process.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  const connect = () => (isSilent() ? Promise.reject(new Unreachable('database')) : borrow(pool));
  return new Kysely<Tables>({ dialect: new Dialect({ pool: { connect, end: () => pool.end() } }) });
}
