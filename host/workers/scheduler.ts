// Shares one thread between tasks, in slices of fuel. Whoever has used least goes next.
//
// A task pauses between its steps. But one step, such as a frame or the opening of a board, may burn fuel for seconds,
// and WebAssembly cannot be put down. So the gauge interrupts it after each slice, and others take their turns on top of it.
import { gauge } from '../../core/sandbox/gauge.ts';
import { type Payer, Share } from './shares.ts';

const SLICE = 2_000_000;
/** The host's own work burns no fuel, so a turn costs at least this for each millisecond. */
export const FUEL_A_MS = 250_000;
/** A step that burns little is still interrupted after this long. */
const LONGEST_MS = 50;
const BACKGROUND_COST = 8;
/** How many steps may lie on top of each other: of any tasks, and with those that are known to be quick. */
const DEPTH = { any: 6, quick: 12 };
/** For a thread that has a scheduler. The deepest recursion that QuickJS allows takes under 1 MB. */
export const STACK_MB: number = DEPTH.quick + 4;

/** A task yields this to sleep until it is woken. */
export const SLEEP = Symbol('sleep');

/** Milliseconds by plugin id. */
export type Costs = Record<string, number>;

export class Task {
  /** What it has had of the thread. */
  fuel = 0;
  ms = 0;
  /** In its fastest slice, which a busy machine has slowed least. */
  msAFuel = 1 / FUEL_A_MS;
  /** The fuel of its latest step, and of its longest. */
  lastStep: number | undefined;
  longestStep: number | undefined;
  running = false;
  ended = false;
  readonly steps: Iterator<unknown>;
  private timed = false;
  private readonly costs = new Map<string, number>();

  constructor(
    readonly payer: Payer,
    readonly share: Share,
    work: (task: Task) => Iterator<unknown>,
  ) {
    this.steps = work(this);
  }

  /** `burnt` is the fuel by plugin. */
  pay(fuel: number, ms: number, burnt: ReadonlyMap<string, number>): void {
    this.fuel += fuel;
    this.ms += ms;
    if (fuel >= SLICE) {
      this.msAFuel = Math.min(this.timed ? this.msAFuel : Infinity, ms / fuel);
      this.timed = true;
    }
    for (const [id, part] of burnt) this.costs.set(id, (this.costs.get(id) ?? 0) + (ms * part) / fuel);
    const cost = Math.max(fuel, ms * FUEL_A_MS);
    this.share.charge(this.payer.background ? BACKGROUND_COST * cost : cost);
  }

  /** Since the last call. */
  takeCosts(): Costs {
    const costs = Object.fromEntries(this.costs);
    this.costs.clear();
    return costs;
  }
}

interface Turn {
  task: Task;
  depth: number;
  /** What has yet to be paid for: the time since this, and the fuel. */
  since: number;
  fuel: number;
  burnt: Map<string, number>;
  /** The fuel of the step under way, and how much of that was burnt when it was last interrupted. */
  step: number;
  interruptedAt: number;
}

export class Scheduler {
  private readonly shares = new Share();
  private readonly ready = new Set<Task>();
  private turn: Turn | undefined;

  /** `between` is called between slices, and when all sleep. It may start, wake and cancel tasks, and must not throw. */
  constructor(
    private readonly stopwatch: () => number,
    private readonly between: () => void,
  ) {}

  /** Its steps must not throw, as the error would come up through another task's plugin. */
  start(payer: Payer, work: (task: Task) => Iterator<unknown>): Task {
    const task = new Task(payer, this.shares.open(payer), work);
    this.ready.add(task);
    return task;
  }

  wake(task: Task): void {
    if (!task.running && !task.ended) this.ready.add(task);
  }

  /** One that is in the middle of a step finishes that. */
  cancel(task: Task): void {
    if (task.ended) return;
    task.ended = true;
    if (!task.running) this.remove(task);
  }

  /** Until every task has ended or sleeps. */
  run(): void {
    gauge.listener = (fuel, plugin) => this.burn(fuel, plugin);
    this.giveTurns(undefined);
    gauge.listener = undefined;
  }

  /** Brings the accounts of the task that is running up to date. */
  settle(): void {
    const { turn } = this;
    if (!turn) return;
    const now = this.stopwatch();
    turn.task.pay(turn.fuel, now - turn.since, turn.burnt);
    turn.since = now;
    turn.fuel = 0;
    turn.burnt.clear();
  }

  private burn(fuel: number, plugin: string): void {
    const { turn } = this;
    if (!turn || fuel === 0) return;
    turn.fuel += fuel;
    turn.step += fuel;
    if (plugin) turn.burnt.set(plugin, (turn.burnt.get(plugin) ?? 0) + fuel);
    if (turn.step - turn.interruptedAt < SLICE && this.stopwatch() - turn.since < LONGEST_MS) return;
    this.settle();
    this.turn = undefined;
    this.giveTurns(turn);
    this.turn = turn;
    turn.interruptedAt = turn.step;
    turn.since = this.stopwatch();
  }

  /** The step underneath cannot go on until the one on top ends, so that should be the shorter of the two. */
  private mayInterrupt({ share, lastStep = SLICE, longestStep = SLICE }: Task, { task, depth, step }: Turn): boolean {
    // A light step that a busy machine has held up must not wait for a task that may take seconds.
    if (step < SLICE && longestStep >= SLICE) return false;
    const fits = lastStep < SLICE ? depth < DEPTH.quick : depth < DEPTH.any && lastStep <= step;
    return fits && Share.compare(share, task.share) < 0;
  }

  private giveTurns(under: Turn | undefined): void {
    for (;;) {
      this.between();
      const due = [...this.ready].filter((task) => !under || this.mayInterrupt(task, under));
      if (due.length === 0) return;
      // Most turns are far shorter than a slice, so one sorting serves many.
      let spent = 0;
      for (const task of due.sort((a, b) => Share.compare(a.share, b.share))) {
        if (this.ready.has(task)) spent += this.giveTurn(task, (under?.depth ?? 0) + 1);
        if (spent >= SLICE) break;
      }
    }
  }

  /** Returns what it cost: a whole slice, unless the task ended or went to sleep. */
  private giveTurn(task: Task, depth: number): number {
    const began = { fuel: task.fuel, ms: task.ms };
    const turn: Turn = { task, depth, since: this.stopwatch(), fuel: 0, burnt: new Map(), step: 0, interruptedAt: 0 };
    const cost = (): number =>
      Math.max(task.fuel + turn.fuel - began.fuel, (task.ms + this.stopwatch() - turn.since - began.ms) * FUEL_A_MS);
    this.ready.delete(task);
    task.share.serve();
    task.running = true;
    this.turn = turn;
    let [sleeps, spent] = [false, 0];
    while (!task.ended && !sleeps && spent < SLICE) {
      turn.step = turn.interruptedAt = 0;
      const { done = false, value } = task.steps.next();
      task.ended ||= done;
      sleeps = value === SLEEP;
      if (turn.step > 0) {
        task.lastStep = turn.step;
        task.longestStep = Math.max(task.longestStep ?? 0, turn.step);
      }
      spent = cost();
    }
    this.settle();
    this.turn = undefined;
    task.running = false;
    if (task.ended) this.remove(task);
    else if (!sleeps) this.ready.add(task);
    return spent;
  }

  private remove(task: Task): void {
    this.ready.delete(task);
    task.share.close();
    task.steps.return?.();
  }
}
