// The site's store, on whichever database the settings name.
import { resolve } from 'node:path';
import type { Refusal } from '../../core/errors.ts';
import { checkAddress, withoutSecrets } from '../store/address.ts';
import { explain, openSqlite } from '../store/sqlite.ts';
import { Store } from '../store/store.ts';
import type { Probes } from './readiness.ts';
import type { Settings } from './site.ts';

export interface Database {
  store: Store;
  probes: Probes;
  close(): Promise<unknown>;
}

export function failedStart({ data, database }: Settings, error: unknown): Refusal {
  const place = database ? `at ${withoutSecrets(database)}` : `in ${resolve(data)}`;
  return explain(error, `start with the database ${place}`);
}

async function migrate(store: Store, settings: Settings): Promise<void> {
  try {
    await store.migrate();
  } catch (error) {
    await store.close();
    throw failedStart(settings, error);
  }
}

/** Its tables are up to date. While `isAway`, queries fail at once, as a silent server would keep each one waiting. */
export async function openDatabase(settings: Settings, isAway: () => boolean): Promise<Database> {
  const { data, database } = settings;
  if (!database) {
    const store = new Store(openSqlite(data));
    await migrate(store, settings);
    return { store, probes: {}, close: () => store.close() };
  }
  checkAddress('PostgreSQL', database);
  const { openPostgres } = await import('../store/postgres.ts');
  // Apart, as a migration may take longer than a request's query is allowed.
  const patient = new Store(openPostgres(database));
  await migrate(patient, settings);
  await patient.close();
  const store = new Store(openPostgres(database, { serving: true, connections: 9, isAway }));
  // With a connection of its own, so that a busy site is not taken for one whose database is away.
  const probe = new Store(openPostgres(database, { serving: true, connections: 1 }));
  return { store, probes: { database: () => probe.ping() }, close: () => Promise.all([store.close(), probe.close()]) };
}
