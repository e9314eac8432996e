// The threads that play strangers' games outside rooms. Each runs all of its tasks at once, in slices.
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { type ErrorData, errorFromData } from '../../core/errors.ts';
import type { Steps } from '../../core/steps.ts';
import { DIST } from '../package.ts';
import { Busy } from './pool.ts';
import { type Costs, STACK_MB } from './scheduler.ts';
import type { Payer } from './shares.ts';
import type { Tasks } from './tasks.ts';
import { Watchdog } from './watchdog.ts';

export type Order = { id: number; name: keyof Tasks; input: unknown; payer: Payer } | { cancel: number };
export type Outcome = { value: unknown } | { error: ErrorData };

export interface Report {
  id: number;
  progress: number;
  costs: Costs;
  outcome?: Outcome;
}

export interface Asking {
  payer: Payer;
  /** Stops the task, which then throws the signal's reason. */
  signal?: AbortSignal;
  /** From 0 to 1, about twice a second. */
  onProgress?(done: number): void;
  onCosts?(costs: Costs): void;
}

type ResultOf<Name extends keyof Tasks> = ReturnType<Tasks[Name]> extends Steps<infer Result> ? Result : never;

/** A thread that has yet to start counts as this many tasks, as its first game is many times slower. */
const COLD = 1.5;

class Thread {
  readonly tasks = new Map<number, Asking & { resolve(value: unknown): void; reject(error: unknown): void }>();
  private worker: Worker | undefined;
  private readonly watchdog = new Watchdog();

  get load(): number {
    return this.worker ? this.tasks.size : COLD;
  }

  post(order: Order): void {
    this.worker ??= this.spawn();
    this.worker.postMessage(order);
  }

  look(): void {
    if (this.tasks.size === 0) this.watchdog.reset();
    else if (this.watchdog.isOverdue(performance.now())) void this.end(new Error('A thread stopped answering.'));
  }

  /** The next task starts a new worker. */
  async end(error: Error): Promise<void> {
    const { worker } = this;
    this.worker = undefined;
    this.watchdog.reset();
    for (const { reject } of this.tasks.values()) reject(error);
    await worker?.terminate();
  }

  private spawn(): Worker {
    const worker = new Worker(join(DIST, 'tasks.worker.js'), {
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: 1024, stackSizeMb: STACK_MB },
    });
    worker.on('error', (error) => this.worker === worker && this.end(error));
    return worker.on('message', (reports: Report[]) => this.worker === worker && this.take(reports));
  }

  private take(reports: Report[]): void {
    this.watchdog.reset();
    for (const { id, progress, costs, outcome } of reports) {
      const task = this.tasks.get(id);
      task?.onCosts?.(costs);
      if (!outcome) task?.onProgress?.(progress);
      else if ('error' in outcome) task?.reject(errorFromData(outcome.error));
      else task?.resolve(outcome.value);
    }
  }
}

export class Threads {
  private readonly threads: Thread[];
  private readonly timer = setInterval(() => this.look(), 1000).unref();
  private lastId = 0;
  private closed = false;

  constructor(readonly count: number) {
    this.threads = Array.from({ length: count }, () => new Thread());
  }

  /** No clock ends a task. It throws a `Refusal` if the task does, `Busy` on closing, and an `Error` if its thread fails. */
  async run<Name extends keyof Tasks>(
    name: Name,
    input: Parameters<Tasks[Name]>[0],
    asking: Asking,
  ): Promise<ResultOf<Name>> {
    const { payer, signal } = asking;
    if (this.closed) throw stopping();
    signal?.throwIfAborted();
    const [id, thread] = [++this.lastId, this.threadFor(payer)];
    const cancel = (): void => {
      thread.post({ cancel: id });
      thread.tasks.get(id)?.reject(signal?.reason);
    };
    signal?.addEventListener('abort', cancel);
    try {
      return (await new Promise((resolve, reject) => {
        thread.tasks.set(id, { ...asking, resolve, reject });
        thread.post({ id, name, input, payer });
      })) as ResultOf<Name>;
    } finally {
      thread.tasks.delete(id);
      signal?.removeEventListener('abort', cancel);
    }
  }

  async close(): Promise<void> {
    this.closed = true;
    clearInterval(this.timer);
    await Promise.all(this.threads.map((thread) => thread.end(stopping())));
  }

  private look(): void {
    for (const thread of this.threads) thread.look();
  }

  /** A person's tasks stay together, or they would get a share of every thread. */
  private threadFor({ person }: Payer): Thread {
    const own = this.threads.find(({ tasks }) => [...tasks.values()].some(({ payer }) => payer.person === person));
    return own ?? this.threads.reduce((best, each) => (each.load < best.load ? each : best));
  }
}

export function stopping(): Busy {
  return new Busy('The server is shutting down. Try again in a moment.');
}
