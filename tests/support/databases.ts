import { afterAll } from 'vitest';
import { needServers, startPostgres } from './services.ts';

let starting: ReturnType<typeof startPostgres> | undefined;
afterAll(async () => (await starting)?.close());

/** The address of an empty database, on a PostgreSQL that lasts as long as the test file. */
export async function newDatabase(context?): Promise<string> {
  if (context) needServers(context, 'postgresql');
  starting ??= startPostgres();
  return (await starting).newDatabase();
}
