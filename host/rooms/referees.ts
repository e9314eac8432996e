// The threads that run rounds, as the HTTP thread sees them.
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { Refusal } from '../../core/errors.ts';
import { type Occupant, skillOf } from '../../core/match/bot-levels.ts';
import type { RoundSetup } from '../../core/match/referee.ts';
import { DIST } from '../package.ts';
import { type Costs, STACK_MB } from '../workers/scheduler.ts';
import type { Payer } from '../workers/shares.ts';
import { Watchdog } from '../workers/watchdog.ts';
import { type Order, type Report, voidRound } from './round.ts';
import type { Answer, Batch } from './rounds.ts';

/** What a thread takes on, in boards. A bot's thinking counts as several. */
const CAPACITY = 1000;
/** What a bot adds for each piece a second, by strength from 1. */
const BOT_WEIGHTS = [3, 4, 5, 15];
/** A full thread still takes this much from each address, up to half as much again, or one could keep all others out. */
const FEW = 50;

function weightOf(seat: Occupant): number {
  const skill = skillOf(seat);
  return 1 + (skill ? Math.ceil(skill.pace * BOT_WEIGHTS[skill.strength - 1]) : 0);
}

export type Spawn = (on: { answer(answer: Answer): void; error(error: Error): void }) => {
  post(batch: Batch): void;
  /** The round that it is in the middle of, or 0. */
  running(): number;
  end(): Promise<unknown>;
};

export const spawnThread: Spawn = (on) => {
  const running = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(join(DIST, 'referee.worker.js'), {
    execArgv: [],
    workerData: running,
    resourceLimits: { maxOldGenerationSizeMb: 1024, stackSizeMb: STACK_MB },
  });
  worker.on('message', on.answer).on('error', on.error);
  return { post: (batch) => worker.postMessage(batch), running: () => running[0], end: () => worker.terminate() };
};

export interface RefereeSettings {
  threads: number;
  spawn: Spawn;
  now(): number;
  /** Hears, for each answer, the longest that anything in it can have waited. */
  onLag(ms: number): void;
  onCosts(costs: Costs): void;
  onError(error: Error): void;
}

/** `lost` is for a round whose thread failed while it ran another. It has no record, and can be played again. */
export type News = Report | { lost: string };

class Thread {
  readonly rounds = new Map<number, { weight: number; payer: Payer; hear(news: News): void }>();
  orders: Batch['orders'] = [];
  private worker: ReturnType<Spawn> | undefined;
  private readonly watchdog = new Watchdog();
  private reached: number | undefined;
  private busy = false;

  constructor(private readonly settings: RefereeSettings) {}

  /** Of the rounds that `counts`. */
  load(counts = (_payer: Payer): boolean => true): number {
    let load = 0;
    for (const { weight, payer } of this.rounds.values()) if (counts(payer)) load += weight;
    return load;
  }

  /** A batch goes once the one before has been answered. */
  tick(): void {
    const now = this.settings.now();
    if (this.busy) {
      if (this.watchdog.isOverdue(now)) this.fail(new Error('it stopped answering'));
    } else if (this.rounds.size === 0) {
      this.reached = undefined;
    } else {
      this.busy = true;
      this.watchdog.reset();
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
      answer: (answer) => this.worker === worker && this.take(answer),
      error: (error) => this.worker === worker && this.fail(error),
    });
    return worker;
  }

  private take({ reports, reached, costs }: Answer): void {
    const { now, onLag, onCosts } = this.settings;
    this.busy = false;
    onLag(now() - (this.reached ?? reached));
    this.reached = reached;
    for (const each of costs) onCosts(each);
    for (const [id, report] of reports) this.tell(id, report);
  }

  private tell(id: number, news: News): void {
    const round = this.rounds.get(id);
    if ('record' in news || 'lost' in news) this.rounds.delete(id);
    round?.hear(news);
  }

  /** The next round starts a new worker. */
  private fail(error: Error): void {
    const culprit = this.worker?.running();
    const problem = `The server had to restart this match's referee: ${error.message}.`;
    this.settings.onError(error);
    void this.end();
    this.orders = [];
    this.busy = false;
    for (const id of [...this.rounds.keys()])
      this.tell(id, id === culprit ? { record: voidRound(problem) } : { lost: problem });
  }
}

export class Referees {
  private readonly threads: Thread[];
  private lastId = 0;

  constructor(private readonly settings: RefereeSettings) {
    this.threads = Array.from({ length: settings.threads }, () => new Thread(settings));
  }

  /** Returns the way to give the round orders. The last thing that `hear` hears is a record, or that it was lost. */
  open(setup: RoundSetup, payer: Payer, hear: (news: News) => void): (order: Order) => void {
    const thread = this.threadFor(payer);
    const weight = setup.seats.reduce((sum, seat) => sum + weightOf(seat), 0);
    const isModest = thread.load(({ address }) => address === payer.address) + weight <= FEW;
    if (thread.load() + weight > (isModest ? 1.5 : 1) * CAPACITY)
      throw new Refusal('busy', {}, 'The server is full of matches. Try again in a moment.');
    const id = ++this.lastId;
    thread.rounds.set(id, { weight, payer, hear });
    thread.orders.push([id, this.settings.now(), { type: 'open', setup, payer }]);
    return (order) => thread.orders.push([id, this.settings.now(), order]);
  }

  tick(): void {
    for (const thread of this.threads) thread.tick();
  }

  async close(): Promise<void> {
    await Promise.all(this.threads.map((thread) => thread.end()));
  }

  /** A person's rounds stay together, or they would get a share of every thread. */
  private threadFor(payer: Payer): Thread {
    const own = this.threads.find((thread) => thread.load(({ person }) => person === payer.person) > 0);
    return own ?? this.threads.reduce((best, each) => (each.load() < best.load() ? each : best));
  }
}
