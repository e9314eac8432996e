// All the rounds on one thread. Time comes only with each batch, in order with the inputs, so a stall of this
// thread makes no player's inputs late.
import { isExpected, messageOf } from '../../core/errors.ts';
import type { RoundRecord, RoundSetup } from '../../core/match/referee.ts';
import type { Sandbox } from '../../core/sandbox/machine.ts';
import { type Costs, Scheduler, type Task } from '../workers/scheduler.ts';
import type { Payer } from '../workers/shares.ts';
import { type Order, type Report, Round, voidRound } from './round.ts';

const COSTS_EVERY_MS = 2000;

export interface Batch {
  now: number;
  orders: [round: number, at: number, order: Order | { type: 'open'; setup: RoundSetup; payer: Payer }][];
}

export interface Answer {
  reports: [round: number, report: Report][];
  /** The time that every round has caught up with. */
  reached: number;
  costs: Costs[];
}

/** How a thread's rounds meet the HTTP thread. */
export interface Port {
  /** A batch that came while they were at work. */
  receive(): Batch | undefined;
  post(answer: Answer): void;
  /** Holds the id of the round that is running, or 0. It can be read while the thread hangs. */
  running: Int32Array;
}

export class Rounds {
  private readonly open = new Map<number, { round: Round; task: Task }>();
  private readonly scheduler: Scheduler;
  private readonly reports: Answer['reports'] = [];
  private readonly costs: Costs[] = [];
  private first: Batch | undefined;
  private owesAnswer = false;
  private now = 0;
  private costsAt = 0;

  /** `stopwatch` gives milliseconds, and measures only the work done. */
  constructor(
    private readonly sandbox: Sandbox,
    stopwatch: () => number,
    private readonly port: Port,
  ) {
    this.scheduler = new Scheduler(stopwatch, () => {
      this.answer();
      const batch = this.first ?? port.receive();
      this.first = undefined;
      if (batch) this.take(batch);
    });
  }

  /** Until every round has caught up. It answers after each slice, so that no round waits for another. */
  run(batch: Batch): void {
    this.first = batch;
    this.scheduler.run();
    this.answer();
  }

  private take({ now, orders }: Batch): void {
    const before = this.now;
    this.now = now;
    this.owesAnswer = true;
    for (const [id, at, order] of orders) {
      if (order.type === 'open') {
        const round = new Round(order.setup, (report) => this.reports.push([id, report]));
        this.open.set(id, { round, task: this.scheduler.start(order.payer, (task) => this.play(id, round, task)) });
      } else this.open.get(id)?.round.orders.push([at, order]);
    }
    for (const { round, task } of this.open.values()) {
      if (round.sleepsUntil === undefined || (now < round.sleepsUntil && round.orders.length === 0)) continue;
      round.wake(before);
      this.scheduler.wake(task);
    }
  }

  private answer(): void {
    if (!this.owesAnswer && this.reports.length === 0) return;
    this.owesAnswer = false;
    let reached = this.now;
    for (const { round } of this.open.values())
      if (round.sleepsUntil === undefined) reached = Math.min(reached, round.reached);
    if (this.now >= this.costsAt) {
      this.costsAt = this.now + COSTS_EVERY_MS;
      for (const { task } of this.open.values()) this.costs.push(task.takeCosts());
    }
    this.port.post({ reports: this.reports.splice(0), reached, costs: this.costs.splice(0) });
  }

  /** Whatever goes wrong ends one round only. */
  private *play(id: number, round: Round, task: Task): Generator<unknown> {
    const { running } = this.port;
    const steps = round.play(this.sandbox, () => this.now);
    let record: RoundRecord | undefined;
    while (!record) {
      const under = running[0];
      let pause: unknown;
      running[0] = id;
      try {
        const step = steps.next();
        if (step.done) record = step.value;
        else pause = step.value;
      } catch (error) {
        record = voidRound(
          isExpected(error) ? error.message : `The server failed to run this match: ${messageOf(error)}`,
        );
      }
      running[0] = under;
      if (!record) yield pause;
    }
    this.scheduler.settle();
    this.costs.push(task.takeCosts());
    this.open.delete(id);
    this.reports.push([id, { record }]);
  }
}
