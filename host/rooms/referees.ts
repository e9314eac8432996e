// The threads that run rounds, as the HTTP thread sees them.
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { Refusal } from '../../core/errors.ts';
import type { RoundSetup } from '../../core/match/referee.ts';
import { DIST } from '../package.ts';
import type { Order, Report } from './round.ts';
import { type Batch, type Reports, voidRound } from './rounds.ts';

/** Fuel stops a runaway long before this. */
const WATCHDOG_MS = 30_000;
/** What a thread takes on, in boards. A bot's thinking counts as several. */
const CAPACITY = 1000;
const BOT_WEIGHT = 10;

/** It answers each batch once. */
export type Spawn = (on: { reports(reports: Reports): void; error(error: Error): void }) => {
  post(batch: Batch): void;
  end(): Promise<unknown>;
};

export const spawnThread: Spawn = (on) => {
  const worker = new Worker(join(DIST, 'referee.worker.js'), {
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: 1024 },
  });
  worker.on('message', on.reports).on('error', on.error);
  return { post: (batch) => worker.postMessage(batch), end: () => worker.terminate() };
};

export interface RefereeSettings {
  threads: number;
  spawn: Spawn;
  now(): number;
  /** Hears, for each batch, the longest that anything in it can have waited. */
  onLag(ms: number): void;
  onError(error: Error): void;
}

class Thread {
  readonly rounds = new Map<number, { weight: number; hear(report: Report): void }>();
  orders: Batch['orders'] = [];
  load = 0;
  private worker: ReturnType<Spawn> | undefined;
  private postedAt: number | undefined;
  private since = 0;
  private busy = false;

  constructor(private readonly settings: RefereeSettings) {}

  /** One batch is under way at a time. */
  tick(): void {
    const now = this.settings.now();
    if (this.busy) {
      if (now - (this.postedAt ?? now) > WATCHDOG_MS) this.fail(new Error('it stopped answering'));
    } else if (this.rounds.size === 0) {
      this.postedAt = undefined;
    } else {
      this.since = this.postedAt ?? now;
      this.postedAt = now;
      this.busy = true;
      this.worker ??= this.spawn();
      this.worker.post({ now, orders: this.orders.splice(0) });
    }
  }

  async end(): Promise<void> {
    const { worker } = this;
    this.worker = undefined;
    await worker?.end();
  }

  private spawn(): ReturnType<Spawn> {
    const worker: ReturnType<Spawn> = this.settings.spawn({
      reports: (reports) => {
        if (this.worker !== worker) return;
        this.settings.onLag(this.settings.now() - this.since);
        this.take(reports);
      },
      error: (error) => this.worker === worker && this.fail(error),
    });
    return worker;
  }

  private take(reports: Reports): void {
    this.busy = false;
    for (const [id, report] of reports) {
      const round = this.rounds.get(id);
      if (round && 'record' in report) {
        this.rounds.delete(id);
        this.load -= round.weight;
      }
      round?.hear(report);
    }
  }

  /** The next round starts a new worker. */
  private fail(error: Error): void {
    this.settings.onError(error);
    void this.end();
    this.orders = [];
    const record = voidRound(`The server had to restart this match's referee: ${error.message}.`);
    this.take([...this.rounds.keys()].map((id) => [id, { record }]));
  }
}

export class Referees {
  private readonly threads: Thread[];
  private lastId = 0;

  constructor(private readonly settings: RefereeSettings) {
    this.threads = Array.from({ length: settings.threads }, () => new Thread(settings));
  }

  /** Returns the way to give the round orders. The last thing that `hear` hears is a record. */
  open(setup: RoundSetup, startsAt: number, hear: (report: Report) => void): (order: Order) => void {
    const thread = this.threads.reduce((best, each) => (each.load < best.load ? each : best));
    const weight = setup.seats.reduce((sum, { pace }) => sum + (pace === null ? 1 : BOT_WEIGHT), 0);
    if (thread.load + weight > CAPACITY)
      throw new Refusal('busy', {}, 'The server is full of matches. Try again in a moment.');
    const id = ++this.lastId;
    thread.load += weight;
    thread.rounds.set(id, { weight, hear });
    thread.orders.push([id, this.settings.now(), { type: 'open', setup, startsAt }]);
    return (order) => thread.orders.push([id, this.settings.now(), order]);
  }

  tick(): void {
    for (const thread of this.threads) thread.tick();
  }

  async close(): Promise<void> {
    await Promise.all(this.threads.map((thread) => thread.end()));
  }
}
