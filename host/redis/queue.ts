// Verification through BullMQ. A worker only gives a verdict: the server that holds the request stores the score.
import { setTimeout as sleep } from 'node:timers/promises';
import { Queue, QueueEvents, Worker } from 'bullmq';
import type { Logger } from 'pino';
import { RULES_VERSION } from '../../core/engine/rules.ts';
import { type ErrorData, errorFromData, errorToData, isExpected } from '../../core/errors.ts';
import { Unreachable } from '../store/errors.ts';
import { digest } from '../store/keys.ts';
import { Busy } from '../workers/pool.ts';
import { type Lane, localVerifier, threadsByLane, type Verifier, watchdogMs } from '../workers/verifier.ts';
import type { RunJob, VerifiedRun } from '../workers/verify-run.ts';
import { type Bus, RETRY_MS } from './redis.ts';

const LANES: Lane[] = ['host', 'mods'];
/** Beyond a run's own time limit. It allows for a wait, and for a worker that dies. */
const PATIENCE_MS = 45_000;
const FINISH_MS = 1000;

/** During an upgrade, no worker gets a run that was played under newer rules than its own. */
const nameOf = (lane: Lane) => `runs-${RULES_VERSION}-${lane}`;
const busy = () => new Busy('The server is too busy to check this run now. Try again in a moment.');

/** For connections that wait on Redis, and go on waiting through a restart. */
function patient(bus: Bus) {
  const retryStrategy = () => (bus.closed ? null : RETRY_MS);
  return { prefix: bus.prefix, connection: { url: bus.url, maxRetriesPerRequest: null, retryStrategy } };
}

/** During an upgrade, the other side may be a version that knows `refusal` alone. */
type RunAnswer = { value: VerifiedRun } | { refusal: string; error?: ErrorData };

/** BullMQ's polite close waits for a Redis that may be away. */
async function closeSoon(parts: { close(): Promise<void> }[]): Promise<void> {
  await Promise.race([Promise.allSettled(parts.map((part) => part.close())), sleep(FINISH_MS, 0, { ref: false })]);
}

/** Takes runs from the queues until the function that it returns is called. */
export function startWorkers(bus: Bus, threads: number, log: Logger): () => Promise<void> {
  const verifier = localVerifier(threads, threads);
  const workers = LANES.map((lane) => {
    const check = async ({ id, data }: { id?: string; data: RunJob }): Promise<RunAnswer> => {
      log.debug({ id, lane }, 'Checking a run.');
      try {
        return { value: await verifier.verify(data, lane) };
      } catch (error) {
        if (isExpected(error)) return { refusal: error.message, error: errorToData(error) };
        throw error;
      }
    };
    return new Worker(nameOf(lane), check, {
      ...patient(bus),
      // The spare one is on its way to or from Redis, so that no thread waits for the network.
      concurrency: threadsByLane(threads)[lane] + 1,
      // A dead worker's runs go to another once their locks lapse.
      lockDuration: 8000,
      stalledInterval: 2000,
      maxStalledCount: 3,
      runRetryDelay: RETRY_MS,
    })
      .on('failed', (_, err) => log.warn({ err }, 'A run could not be checked.'))
      .on('error', (err) => log.debug({ err }, 'The queue failed.'));
  });
  return async () => {
    await closeSoon(workers);
    await verifier.close();
  };
}

/** Where a process hands in the runs of one lane, and waits for their verdicts. */
class RunQueue {
  readonly queue: Queue<RunJob>;
  readonly events: QueueEvents;
  /** Runs of this process that are not yet in the queue's count. */
  private joining = 0;
  private readonly waiters = new Set<{ id: string; settle(outcome: RunAnswer | Error): void }>();

  constructor(
    private readonly bus: Bus,
    lane: Lane,
    log: Logger,
  ) {
    const defaultJobOptions = { attempts: 3, removeOnComplete: true, removeOnFail: true };
    const onError = (err: unknown) => log.debug({ err }, 'The queue failed.');
    this.queue = new Queue<RunJob>(nameOf(lane), { connection: bus.redis, prefix: bus.prefix, defaultJobOptions });
    this.queue.on('error', onError);
    // From the start of the stream, or a verdict could fall before the first read.
    this.events = new QueueEvents(nameOf(lane), { ...patient(bus), lastEventId: '0-0' })
      .on('completed', ({ jobId, returnvalue }) => this.settle(returnvalue as unknown as RunAnswer, jobId))
      .on('failed', ({ jobId }) => this.settle(busy(), jobId))
      .on('error', onError);
    // Redis may come back without the queue. The sender still has the run.
    bus.on('down', () => this.settle(new Unreachable('queue')));
  }

  /** A run that is sent again, to any process, waits for the same job. */
  ask(job: RunJob, mostWaiting: number): Promise<RunAnswer> {
    return new Promise((resolve, reject) => {
      const settle = (outcome: RunAnswer | Error): void => {
        clearTimeout(timer);
        this.waiters.delete(waiter);
        if (outcome instanceof Error) reject(outcome);
        else resolve(outcome);
      };
      const timer = setTimeout(() => settle(busy()), watchdogMs(job) + PATIENCE_MS);
      const waiter = { id: `run-${digest(JSON.stringify(job))}`, settle };
      this.waiters.add(waiter);
      this.add(waiter.id, job, mostWaiting).then(
        (added) => added || settle(busy()),
        (error) => settle(new Unreachable('queue', error)),
      );
    });
  }

  /** Without an `id`, for all who wait. */
  settle(outcome: RunAnswer | Error, id?: string): void {
    for (const waiter of this.waiters) if (id === undefined || waiter.id === id) waiter.settle(outcome);
  }

  private async add(jobId: string, job: RunJob, mostWaiting: number): Promise<boolean> {
    const ahead = this.joining++;
    try {
      if (ahead + (await this.bus.promptly(this.queue.getWaitingCount())) >= mostWaiting) return false;
      await this.queue.add('verify', job, { jobId });
      return true;
    } finally {
      this.joining--;
    }
  }
}

/** With `threads`, this process is a worker too. */
export function redisVerifier(bus: Bus, threads: number, queue: number, log: Logger): Verifier {
  const queues = { host: new RunQueue(bus, 'host', log), mods: new RunQueue(bus, 'mods', log) };
  const all = Object.values(queues);
  const stopWorkers = threads > 0 ? startWorkers(bus, threads, log) : undefined;
  return {
    async verify(job, lane) {
      // Every run waits for a moment, even for an idle worker.
      const answer = await queues[lane].ask(job, Math.max(1, queue));
      if ('refusal' in answer) throw errorFromData(answer.error ?? { message: answer.refusal });
      return answer.value;
    },
    async load() {
      const counts = all.map(({ queue }) => queue.getJobCountByTypes('waiting', 'active'));
      return (await bus.promptly(Promise.all(counts)).catch(() => [Number.NaN])).reduce((sum, count) => sum + count);
    },
    async close() {
      for (const each of all) each.settle(busy());
      await Promise.all([stopWorkers?.(), closeSoon(all.flatMap(({ queue, events }) => [queue, events]))]);
    },
  };
}
