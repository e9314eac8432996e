// Threads for work that fuel cannot bound, such as compiling: one job at a time, each under a time limit.
import { join } from 'node:path';
import workerpool from 'workerpool';
import { errorFromData, Refusal } from '../../core/errors.ts';
import { DIST } from '../package.ts';
import type { Answer, Jobs } from './jobs.ts';

/** There is no room for the job now, and there may be later. */
export class Busy extends Error {
  override name = 'Busy';
  readonly code = 'busy';
  readonly values = {};
}

export interface PoolSettings {
  /** What the jobs are, for messages: "check this run". */
  purpose: string;
  threads: number;
  /** How many jobs may wait for a thread. */
  queue: number;
}

export class Pool {
  private readonly pool: workerpool.Pool;
  private jobs = 0;
  private closed = false;

  constructor(private readonly settings: PoolSettings) {
    this.pool = workerpool.pool(join(DIST, 'jobs.worker.js'), {
      workerType: 'thread',
      maxWorkers: settings.threads,
      workerTerminateTimeout: 100,
      workerThreadOpts: { execArgv: [], resourceLimits: { maxOldGenerationSizeMb: 512 } },
    });
  }

  /** Jobs that are running or waiting. */
  get load(): number {
    return this.jobs;
  }

  /** Throws `Busy`, or a `Refusal` if the job does or outlasts `limitMs`, which counts from its start. */
  async run<Name extends keyof Jobs>(
    name: Name,
    input: Parameters<Jobs[Name]>[0],
    limitMs: number,
  ): Promise<ReturnType<Jobs[Name]>> {
    const { purpose, threads, queue } = this.settings;
    const busy = () => new Busy(`The server is too busy to ${purpose} now. Try again in a moment.`);
    if (this.closed || this.jobs >= threads + queue) throw busy();
    this.jobs++;
    try {
      const answer: Answer<ReturnType<Jobs[Name]>> = await this.pool.exec(name, [input]).timeout(limitMs);
      if ('refusal' in answer) throw errorFromData(answer.refusal);
      return answer.value;
    } catch (error) {
      if (this.closed) throw busy();
      if (error instanceof workerpool.Promise.TimeoutError)
        throw new Refusal(
          'too-slow',
          { seconds: Math.ceil(limitMs / 1000) },
          `It took too long to ${purpose}: the limit is ${Math.ceil(limitMs / 1000)} s.`,
        );
      if ((error as { cause?: { code?: string } }).cause?.code === 'ERR_WORKER_OUT_OF_MEMORY')
        throw new Refusal('out-of-memory', {}, `It took too much memory to ${purpose}.`);
      throw error;
    } finally {
      this.jobs--;
    }
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.pool.terminate(true);
  }
}
