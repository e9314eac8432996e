// `minosmith worker`. It needs neither the database nor the plugins, as a job holds all that it takes.

import { openLog, stopSignal } from '../http/process.ts';
import { Readiness } from '../http/readiness.ts';
import { withoutSecrets } from '../store/address.ts';
import { Threads } from '../workers/threads.ts';
import { startWorker } from './queue.ts';
import { Bus } from './redis.ts';

export async function work(settings: { redis: string; workers: number; logLevel: string }): Promise<void> {
  const log = openLog(settings.logLevel);
  const bus = await Bus.open(settings.redis);
  const readiness = new Readiness({ redis: () => bus.check() }, log);
  const threads = new Threads(settings.workers);
  const stop = await startWorker(bus, threads, log);
  const stopped = stopSignal();
  console.log(`Minosmith is verifying runs from ${withoutSecrets(settings.redis)}`);
  log.info({ signal: await stopped }, 'Stopping.');
  readiness.close();
  await stop();
  await threads.close();
  bus.close();
}
