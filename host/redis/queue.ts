// Verification through BullMQ. A worker only gives a verdict: the server that holds the run stores the score.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Job, Queue, QueueEvents, Worker } from 'bullmq';
import type { Logger } from 'pino';
import { RULES_VERSION } from '../../core/engine/rules.ts';
import { type ErrorData, errorFromData, errorToData, isExpected } from '../../core/errors.ts';
import { Unreachable } from '../store/errors.ts';
import { digest } from '../store/keys.ts';
import type { Costs } from '../workers/scheduler.ts';
import type { Payer } from '../workers/shares.ts';
import { type Asking, stopping, type Threads } from '../workers/threads.ts';
import type { Verifier } from '../workers/verifier.ts';
import type { RunJob, VerifiedRun } from '../workers/verify-run.ts';
import { type Bus, RETRY_MS } from './redis.ts';

/** During an upgrade, no worker gets a run that was played under newer rules than its own. */
const QUEUE = `runs-${RULES_VERSION}`;
/** The first release's servers fill these, and its workers, which give up on a long run, never see the one above. */
const OLD_QUEUES = ['runs-1-host', 'runs-1-mods'];
/** A thread shares itself between its runs, so a worker takes many, and a light one does not wait for the heavy. */
const RUNS_A_THREAD = 64;
/** In case its job or its verdict has gone astray. */
const ASK_AGAIN_MS = 30_000;
const FINISH_MS = 1000;

type QueuedRun = RunJob & { payer?: Payer };

/** The first release's servers read `refusal` alone. */
type RunAnswer = ({ value: VerifiedRun } | { refusal: string; error: ErrorData }) & { costs: Costs };

/** For connections that wait on Redis, and go on waiting through a restart. */
function patient(bus: Bus) {
  const retryStrategy = () => (bus.closed ? null : RETRY_MS);
  return { prefix: bus.prefix, connection: { url: bus.url, maxRetriesPerRequest: null, retryStrategy } };
}

/** BullMQ's polite close waits for a Redis that may be away. */
async function closeSoon(parts: { close(): Promise<void> }[]): Promise<void> {
  await Promise.race([Promise.allSettled(parts.map((part) => part.close())), sleep(FINISH_MS, 0, { ref: false })]);
}

/** Takes runs from the queue until the function that it returns is called. */
export async function startWorker(bus: Bus, threads: Threads, log: Logger): Promise<() => Promise<void>> {
  const atWork = new Map<string, AbortController>();
  await bus.listen('stop-run', (text) => {
    const { id, why }: { id: string; why: ErrorData } = JSON.parse(text);
    atWork.get(id)?.abort(errorFromData(why));
  });
  const check = async (job: Job<QueuedRun>): Promise<RunAnswer> => {
    const { id = '', data } = job;
    const [controller, costs] = [new AbortController(), new Map<string, number>()];
    const asking: Asking = {
      payer: data.payer ?? { address: '', person: id },
      signal: controller.signal,
      onProgress: (done) => void job.updateProgress(done).catch(() => {}),
      onCosts(more) {
        for (const [plugin, ms] of Object.entries(more)) costs.set(plugin, ms + (costs.get(plugin) ?? 0));
      },
    };
    log.debug({ id }, 'Checking a run.');
    atWork.set(id, controller);
    try {
      return { value: await threads.run('verifyRun', data, asking), costs: Object.fromEntries(costs) };
    } catch (error) {
      if (!isExpected(error)) throw error;
      return { refusal: error.message, error: errorToData(error), costs: Object.fromEntries(costs) };
    } finally {
      atWork.delete(id);
    }
  };
  const workers = [QUEUE, ...OLD_QUEUES].map((name) =>
    new Worker(name, check, {
      ...patient(bus),
      concurrency: RUNS_A_THREAD * threads.count,
      // A dead worker's runs go to another once their locks lapse.
      lockDuration: 8000,
      stalledInterval: 2000,
      maxStalledCount: 3,
      runRetryDelay: RETRY_MS,
    })
      .on('failed', (_, err) => log.warn({ err }, 'A run could not be checked.'))
      .on('error', (err) => log.debug({ err }, 'The queue failed.')),
  );
  return () => closeSoon(workers);
}

/** Where a process hands in runs, and waits for their verdicts. A run that several processes hold is one job. */
export function redisVerifier(bus: Bus, log: Logger): Verifier & { close(): Promise<void> } {
  const waiters = new Set<Asking & { id: string; settle(outcome: RunAnswer | Error): void }>();
  const waitersFor = (id?: string) => [...waiters].filter((waiter) => id === undefined || waiter.id === id);
  const settle = (outcome: RunAnswer | Error, id?: string): void => {
    for (const waiter of waitersFor(id)) waiter.settle(outcome);
  };
  const onError = (err: unknown) => log.debug({ err }, 'The queue failed.');
  const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
  const queue = new Queue<QueuedRun>(QUEUE, { connection: bus.redis, prefix: bus.prefix, defaultJobOptions });
  queue.on('error', onError);
  // From the start of the stream, or a verdict could fall before the first read.
  const events = new QueueEvents(QUEUE, { ...patient(bus), lastEventId: '0-0' })
    .on('progress', ({ jobId, data }) => {
      for (const waiter of waitersFor(jobId)) waiter.onProgress?.(Number(data));
    })
    .on('completed', ({ jobId, returnvalue }) => settle(returnvalue as unknown as RunAnswer, jobId))
    .on('failed', ({ jobId, failedReason }) => settle(new Error(`A worker failed: ${failedReason}`), jobId))
    .on('error', onError);
  // Redis may come back without the queue.
  bus.on('down', () => settle(new Unreachable('queue')));

  async function verify(job: RunJob, asking: Asking): Promise<VerifiedRun> {
    const { payer, signal } = asking;
    signal?.throwIfAborted();
    const id = `run-${digest(JSON.stringify({ ...job, plugins: undefined }))}`;
    const add = (): void =>
      void bus
        .promptly(queue.add('verify', { ...job, payer }, { jobId: id }))
        .catch((error) => settle(new Unreachable('queue', error), id));
    const stop = (): void => {
      queue.remove(id).catch(() => {});
      bus.send('stop-run', JSON.stringify({ id, why: errorToData(signal?.reason) })).catch(() => {});
      settle(signal?.reason, id);
    };
    const outcome = await new Promise<RunAnswer | Error>((resolve) => {
      const timer = setInterval(add, ASK_AGAIN_MS);
      const waiter = {
        ...asking,
        id,
        settle(outcome: RunAnswer | Error): void {
          clearInterval(timer);
          signal?.removeEventListener('abort', stop);
          waiters.delete(waiter);
          resolve(outcome);
        },
      };
      waiters.add(waiter);
      signal?.addEventListener('abort', stop);
      add();
    });
    if (outcome instanceof Error) throw outcome;
    asking.onCosts?.(outcome.costs);
    if ('refusal' in outcome) throw errorFromData(outcome.error);
    return outcome.value;
  }

  return {
    verify,
    close() {
      settle(stopping());
      return closeSoon([queue, events]);
    },
  };
}
