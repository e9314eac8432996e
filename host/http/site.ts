// What the routes depend on, put together.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Logger } from 'pino';
import type { Publishing } from '../../core/api/site.ts';
import { Refusal } from '../../core/errors.ts';
import { Archive } from '../rooms/archive.ts';
import type { Rooms } from '../rooms/rooms.ts';
import { Spool } from '../store/spool.ts';
import type { Store } from '../store/store.ts';
import { Pool } from '../workers/pool.ts';
import { Threads } from '../workers/threads.ts';
import { Chores } from './chores.ts';
import { failedStart, openDatabase } from './database.ts';
import { Library } from './library.ts';
import type { Limiter } from './limiter.ts';
import { Metrics } from './metrics.ts';
import type { Notices } from './notices.ts';
import { openRooms } from './open-rooms.ts';
import { Readiness } from './readiness.ts';
import { type Gateway, localServices, type OpenServices } from './services.ts';
import { SocketCap } from './socket-cap.ts';
import { STARTER_PIECES } from './starter-pieces.ts';
import { closeWork, createWork, type Work } from './work/work.ts';

type Switch = 'on' | 'off';

/** docs/hosting.md explains each. */
export interface Settings {
  data: string;
  database?: string;
  redis?: string;
  plugins?: string;
  siteName: string;
  welcome?: string;
  featured?: string[];
  publishing: Publishing;
  shop: Switch;
  /** Empty when it is off. */
  quickPlay: string[];
  ratings: Switch;
  /** Empty when it is off. With none given, the server finds games itself. */
  daily?: string[];
  profiles: Switch;
  chat: Switch;
  races: Switch;
  unfurl: Switch;
  adminToken?: string;
  trustProxy: number;
  rateLimit: number;
  workers: number;
  queue: number;
  checkSeconds: number;
  heaviest: number;
  sockets: number;
  keepMatches?: number;
}

export interface Site extends Work {
  settings: Settings;
  /** Tells this site from others on the machine. */
  id: string;
  log: Logger;
  now: () => number;
  store: Store;
  library: Library;
  limiter: Limiter;
  notices: Notices;
  packer: Pool;
  metrics: Metrics;
  readiness: Readiness;
  /** Those that live in this process. */
  rooms: Rooms;
  gateway: Gateway;
  sockets: SocketCap;
  close(): Promise<void>;
}

const SWEEP_EVERY_MS = 6 * 3600 * 1000;

export async function openSite(
  settings: Settings,
  log: Logger,
  now: () => number,
  openServices: OpenServices = localServices,
): Promise<Site> {
  const { plugins, adminToken } = settings;
  if (adminToken && !/^[!-~]([ -~]*[!-~])?$/.test(adminToken))
    throw new Refusal(
      'wrong-value',
      { field: '--admin-token' },
      'The admin token goes in a header, so it must be printable ASCII with no space at either end.',
    );
  if (plugins !== undefined && !statSync(plugins, { throwIfNoEntry: false })?.isDirectory())
    throw new Refusal('not-found', { what: 'folder', name: plugins }, `There is no folder at ${resolve(plugins)}.`);
  const threads = new Threads(Math.max(1, settings.workers));
  const services = await openServices(settings, log, now, threads);
  const { limiter, notices, verifier } = services;
  let readiness: Readiness | undefined;
  const isSilent = () => readiness?.troubles.database === 'silent';
  const database = await openDatabase(settings, isSilent).catch(async (error) => {
    await Promise.all([services.close(), threads.close()]);
    throw error;
  });
  const { store, id } = database;
  // Sites on PostgreSQL may have one data folder, and must not take each other's matches.
  const spool = new Spool(resolve(settings.data, settings.database ? `site-${id}` : ''));
  const archive = new Archive(store.matches, spool, log, !settings.database);
  const chores = new Chores(log);
  const library = new Library(resolve(plugins ?? 'plugins'), store, log);
  const work = createWork({ settings, log, now, store, library, threads, verifier });
  const { carrier, hidden, waitingRuns } = work;
  const packer = new Pool({ purpose: 'write this file', threads: 1, queue: 64 });
  const sweep = () =>
    store.sweep(now(), settings.keepMatches).catch((err) => log.error({ err }, 'Old rows could not be removed.'));
  const sweeper = setInterval(sweep, SWEEP_EVERY_MS);
  const closeParts = async () => {
    clearInterval(sweeper);
    chores.close();
    await closeWork(work, () => Promise.all([services.close(), threads.close(), library.close()]));
    await Promise.all([packer.close(), archive.close()]);
    await database.close();
  };
  try {
    await chores.run(() => store.shop.stock(STARTER_PIECES));
    notices.listen('mods', async (about) => {
      await library.readMods(about);
      await hidden.look();
      void waitingRuns.resume();
    });
    await library.open();
    await chores.run(() => carrier.open());
    await archive.open();
  } catch (error) {
    await closeParts();
    throw failedStart(settings, error);
  }
  await chores.run(sweep);
  if (settings.database) store.catchUp().catch((err) => log.warn({ err }, "Players' bests could not be checked."));
  const metrics = new Metrics(work, library);
  void waitingRuns.resume();
  readiness = new Readiness({ ...services.probes, ...database.probes }, log);
  await readiness.check();
  metrics.gauge('minosmith_ready', '0 while a write would fail.', () => Number(readiness.down.length === 0));
  metrics.gauge('minosmith_carrying_boards', 'Old leaderboards being carried to new ones.', () => carrier.load);
  const parts = { ...work, settings, id, log, now, store, library, limiter, notices, packer, metrics, readiness };
  const rooms = openRooms(parts, services.directory, archive);
  const gateway = await services.gatewayTo(rooms);
  const sockets = new SocketCap(settings);
  metrics.gauge('minosmith_sockets', 'WebSockets that are open.', () => sockets.count);
  const close = async () => {
    readiness.close();
    await gateway.close();
    await closeParts();
  };
  return { ...parts, rooms, gateway, sockets, close };
}
