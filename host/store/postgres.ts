// All that is particular to PostgreSQL.
import {
  ColumnDefinitionNode,
  type DataTypeNode,
  Kysely,
  PostgresDialect,
  type PostgresPoolClient,
  PostgresQueryCompiler,
} from 'kysely';
import pg from 'pg';
import { Unreachable } from './errors.ts';
import type { Db, Tables } from './tables.ts';

/** Lost connections, no free connection, shutdowns, a standby after a failover, and a deadlock's loser. */
const PASSING = /^(08...|53300|57P0.|25006|40P01)$/;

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
  const lasting = error instanceof pg.DatabaseError && !PASSING.test(String(error.code));
  return lasting ? error : new Unreachable('database', error);
}

/** A connection that has failed is never lent again. */
async function borrow(pool: pg.Pool): Promise<PostgresPoolClient> {
  const client = await pool.connect().catch((error) => {
    throw new Unreachable('database', error);
  });
  let broken: Unreachable | undefined;
  const query = async (text: string, values: unknown[]) => {
    if (broken) throw broken;
    return client.query(text, values).catch((cause) => {
      const error = classify(cause);
      if (error instanceof Unreachable) broken = error;
      throw error;
    });
  };
  return { query, release: () => client.release(broken) } as unknown as PostgresPoolClient;
}

/** As it shows in pg_stat_activity. */
export const SERVER_NAME = 'minosmith serve';

/** A database that has vanished never answers, and would hold every connection long after its standby took over. */
const SERVING = { application_name: SERVER_NAME, query_timeout: 30_000 };

/** Connects at the first query, and again whenever it must. Unless it is `serving`, a query may take any time. */
export function openPostgres(
  url: string,
  { serving = false, connections = 10, isAway = (): boolean => false } = {},
): Db {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    max: connections,
    ...(serving ? SERVING : { application_name: 'minosmith' }),
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 5000,
    types,
  });
  // A dropped connection fails its next query. Unheard, its error would end the process.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  const connect = () => (isAway() ? Promise.reject(new Unreachable('database')) : borrow(pool));
  return new Kysely<Tables>({ dialect: new Dialect({ pool: { connect, end: () => pool.end() } }) });
}
