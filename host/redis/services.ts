// What the processes of one site share through Redis. Only --redis loads this folder.

import type { Logger } from 'pino';
import { localLimiter } from '../http/limiter.ts';
import type { Services } from '../http/services.ts';
import type { Settings } from '../http/site.ts';
import type { Threads } from '../workers/threads.ts';
import { RedisDirectory } from './directory.ts';
import { redisLimiter } from './limiter.ts';
import { redisNotices } from './notices.ts';
import { redisVerifier, startWorker } from './queue.ts';
import { Bus } from './redis.ts';
import { Relay } from './relay.ts';

export async function redisServices(
  url: string,
  { workers }: Settings,
  log: Logger,
  now: () => number,
  threads: Threads,
): Promise<Services> {
  const bus = await Bus.open(url);
  const notices = await redisNotices(bus, (err) => log.warn({ err }, 'A change could not be read yet.'));
  const verifier = redisVerifier(bus, log);
  const stopWorking = workers > 0 ? await startWorker(bus, threads, log) : undefined;
  const directory = new RedisDirectory(bus);
  return {
    limiter: redisLimiter(bus, localLimiter(now)),
    notices,
    verifier,
    directory,
    gatewayTo: (rooms) => Relay.open(bus, directory, rooms),
    probes: { redis: () => bus.check() },
    async close() {
      await Promise.all([stopWorking?.(), verifier.close(), directory.close()]);
      bus.close();
    },
  };
}
