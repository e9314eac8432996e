// Running a site until it is told to stop.
import type { Server } from 'node:http';
import { createApp } from './app.ts';
import { listen } from './listen.ts';
import { openLog, stopSignal } from './process.ts';
import type { OpenServices } from './services.ts';
import { openSite, type Settings } from './site.ts';

const GRACE_MS = 3500;

/** Takes no new requests, and gives those under way a moment to finish. */
async function drain(server: Server): Promise<void> {
  const idle = setInterval(() => server.closeIdleConnections(), 50);
  const late = setTimeout(() => server.closeAllConnections(), GRACE_MS);
  await new Promise((resolve) => server.close(resolve));
  clearInterval(idle);
  clearTimeout(late);
}

export async function serve(
  settings: Settings & { host: string; port: number; logLevel: string },
  openServices?: OpenServices,
): Promise<void> {
  const log = openLog(settings.logLevel);
  const site = await openSite(settings, log, Date.now, openServices);
  try {
    const { server, url } = await listen(createApp(site), settings.host, settings.port);
    const stopped = stopSignal();
    console.log(`Minosmith is at ${url}`);
    if (settings.adminToken && settings.adminToken.length < 16)
      log.warn('The admin token is short enough to guess. Make one with: openssl rand -hex 24');
    if (settings.redis && !settings.database)
      log.warn('With --redis and no --database, every process must run on this machine with the same --data.');
    log.info({ signal: await stopped }, 'Stopping.');
    await Promise.all([site.gateway.close(), drain(server as Server)]);
  } finally {
    await site.close();
  }
}
