// What the processes of one site share through Redis. Only --redis loads this folder.
import type { Logger } from 'pino';
import { localLimiter } from '../server/services/limiter.ts';
import type { Services } from '../server/services/services.ts';
import type { Settings } from '../server/site.ts';
import { SharedDirectory } from './directory.ts';
import { sharedLimiter } from './limiter.ts';
import { sharedNotices } from './notices.ts';
import { sharedVerifier } from './queue.ts';
import { Bus } from './redis.ts';
import { Relay } from './relay.ts';

export async function sharedServices(
  url: string,
  { workers, queue }: Settings,
  log: Logger,
  now: () => number,
): Promise<Services> {
  const bus = await Bus.open(url);
  const notices = await sharedNotices(bus, (err) => log.warn({ err }, 'A change could not be read yet.'));
  const verifier = sharedVerifier(bus, workers, queue, log);
  const directory = new SharedDirectory(bus);
  return {
    limiter: sharedLimiter(bus, localLimiter(now)),
    notices,
    verifier,
    directory,
    doorTo: (rooms) => Relay.open(bus, directory, rooms),
    probes: { redis: () => bus.check() },
    async close() {
      await Promise.all([verifier.close(), directory.close()]);
      bus.close();
    },
  };
}
