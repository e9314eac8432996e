// What the routes depend on, put together.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Logger } from 'pino';
import type { Publishing } from '../../core/api/site.ts';
import { Refusal } from '../../core/errors.ts';
import { openRooms } from '../rooms/open.ts';
import type { Rooms } from '../rooms/rooms.ts';
import { explain, openSqlite } from '../store/sqlite.ts';
import { Store } from '../store/store.ts';
import { Pool } from '../workers/pool.ts';
import { Library } from './library.ts';
import { Metrics } from './metrics.ts';
import { type Limiter, localLimiter } from './services/limiter.ts';
import { localNotices, type Notices } from './services/notices.ts';
import { localVerifier, type Verifier } from './services/verifier.ts';
import { STARTER_PIECES } from './starter-pieces.ts';

/** docs/hosting.md explains each. */
export interface Settings {
  data: string;
  plugins?: string;
  publishing: Publishing;
  shop: 'on' | 'off';
  adminToken?: string;
  trustProxy: number;
  rateLimit: number;
  workers: number;
  queue: number;
  checkSeconds: number;
}

export interface Site {
  settings: Settings;
  log: Logger;
  now: () => number;
  store: Store;
  library: Library;
  limiter: Limiter;
  notices: Notices;
  verifier: Verifier;
  /** Threads of their own, so that a runaway upload delays only other uploads. */
  checker: Pool;
  packer: Pool;
  metrics: Metrics;
  rooms: Rooms;
  close(): Promise<void>;
}

const SWEEP_EVERY_MS = 6 * 3600 * 1000;

export async function openSite(settings: Settings, log: Logger, now: () => number = Date.now): Promise<Site> {
  const { data, plugins } = settings;
  if (plugins !== undefined && !statSync(plugins, { throwIfNoEntry: false })?.isDirectory())
    throw new Refusal(`There is no folder at ${resolve(plugins)}.`);
  const store = new Store(openSqlite(data));
  const library = new Library(resolve(plugins ?? 'plugins'), store, log);
  const verifier = localVerifier(settings.workers, settings.queue);
  const checker = new Pool({ purpose: 'check this plugin', threads: 1, queue: 16 });
  const packer = new Pool({ purpose: 'write this replay', threads: 1, queue: 64 });
  const notices = localNotices();
  notices.listen('mods', () => library.readMods());
  const sweep = () => store.runs.sweep(now()).catch((err) => log.error({ err }, 'Old tickets could not be removed.'));
  const sweeper = setInterval(sweep, SWEEP_EVERY_MS);
  const close = async () => {
    clearInterval(sweeper);
    await Promise.all([library.close(), verifier.close(), checker.close(), packer.close()]);
    await store.close();
  };
  try {
    await store.migrate();
    await store.shop.stock(STARTER_PIECES);
    await library.open();
  } catch (error) {
    await close();
    throw explain(error, `start with the database in ${resolve(data)}`);
  }
  await sweep();
  const metrics = new Metrics(verifier, checker, library);
  const limiter = localLimiter(now);
  const parts = { settings, log, now, store, library, limiter, notices, verifier, checker, packer, metrics };
  const rooms = openRooms(parts);
  return { ...parts, rooms, close: () => rooms.close().then(close) };
}
