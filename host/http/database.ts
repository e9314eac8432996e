// The site's store, on whichever database the settings name.
import { resolve } from 'node:path';
import type { Refusal } from '../../core/errors.ts';
import { checkAddress, withoutSecrets } from '../store/address.ts';
import { digest } from '../store/keys.ts';
import { connectSqlite, explain } from '../store/sqlite.ts';
import { Store } from '../store/store.ts';
import type { Probes } from './readiness.ts';
import type { Settings } from './site.ts';

export interface Database {
  store: Store;
  /** The same in every process of a site, and different for another site, even one that began as a copy. */
  id: string;
  probes: Probes;
  close(): Promise<unknown>;
}

export function failedStart({ data, database }: Settings, error: unknown): Refusal {
  const place = database ? `at ${withoutSecrets(database)}` : `in ${resolve(data)}`;
  return explain(error, `start with the database ${place}`);
}

/** Gives the database's id. */
async function migrate(store: Store, settings: Settings, name: string): Promise<string> {
  try {
    await store.migrate();
    return digest(`${await store.madeAt()} ${name}`).slice(0, 8);
  } catch (error) {
    await store.close();
    throw failedStart(settings, error);
  }
}

/** Its tables are up to date. While `isSilent`, queries fail at once, as each would otherwise be kept waiting. */
export async function openDatabase(settings: Settings, isSilent: () => boolean): Promise<Database> {
  const { data, database } = settings;
  if (!database) {
    const { db, probe } = connectSqlite(data);
    const store = new Store(db);
    const id = await migrate(store, settings, resolve(data));
    return { store, id, probes: { database: probe }, close: () => store.close() };
  }
  checkAddress('PostgreSQL', database);
  const { openPostgres, probePostgres } = await import('../store/postgres.ts');
  // Apart, as a migration may take longer than a request's query is allowed.
  const patient = new Store(openPostgres(database));
  // By its name alone, as processes may reach it by different addresses.
  const id = await migrate(patient, settings, withoutSecrets(database).replace(/.*\//, ''));
  await patient.close();
  const store = new Store(openPostgres(database, { serving: true, connections: 9, isSilent }));
  // With a connection of its own, so that a busy site is not taken for one whose database is away. It is renewed often,
  // as a change to the database's or the role's settings reaches only new connections.
  const probed = openPostgres(database, { serving: true, connections: 1, lifeSeconds: 5 });
  const close = () => Promise.all([store.close(), probed.destroy()]);
  return { store, id, probes: { database: () => probePostgres(probed) }, close };
}
