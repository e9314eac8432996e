// Threads for work that nobody waits for, shared out fairly. All of the carrying's use of threads goes through here.
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { errorToData, isExpected, Refusal } from '../../core/errors.ts';
import { Busy, Pool } from './pool.ts';
import { type Lane, watchdogMs } from './verifier.ts';
import type { Rerun, RunJob } from './verify-run.ts';

const LONGEST_REST_MS = 5000;

/** Who pays for a turn, and which of their tasks it serves. */
export interface Share {
  lane: Lane;
  owner: string;
  task: string;
}

export type Turn<T> = (play: (job: RunJob) => Promise<Rerun>) => Promise<T>;

/** Milliseconds used. One who was away comes back level with those at work, and so cannot save up. */
class Usage {
  private readonly used = new Map<string, number>();
  private floor = 0;

  of(name: string): number {
    return Math.max(this.floor, this.used.get(name) ?? 0);
  }

  charge(name: string, ms: number): void {
    this.floor = this.of(name);
    this.used.set(name, this.floor + ms);
  }
}

/** One thread. The owner who has used least goes next, with the task that has used least. */
class FairThread {
  readonly pool = new Pool({ purpose: 'play this run again', threads: 1, queue: 0 });
  private readonly waiting: (Share & { run(): Promise<void> })[] = [];
  private readonly owners = new Usage();
  private readonly tasks = new Map<string, Usage>();
  private working = false;

  constructor(private readonly rest: (workedMs: number) => Promise<void>) {}

  take<T>(share: Share, turn: Turn<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ ...share, run: () => turn((job) => this.play(job)).then(resolve, reject) });
      if (!this.working) void this.work();
    });
  }

  /** A run that breaks the thread must not stand in the way of those behind it. */
  private play(job: RunJob): Promise<Rerun> {
    return this.pool.run('rerun', job, watchdogMs(job)).catch((error) => {
      if (isExpected(error) || error instanceof Busy) throw error;
      throw new Refusal('internal', {}, `The server failed to play it: ${errorToData(error).message}`);
    });
  }

  private tasksOf(owner: string): Usage {
    const usage = this.tasks.get(owner) ?? new Usage();
    this.tasks.set(owner, usage);
    return usage;
  }

  private async work(): Promise<void> {
    this.working = true;
    while (this.waiting.length > 0) {
      const { owner } = this.waiting.reduce((a, b) => (this.owners.of(b.owner) < this.owners.of(a.owner) ? b : a));
      const tasks = this.tasksOf(owner);
      const own = this.waiting.filter((each) => each.owner === owner);
      const next = own.reduce((a, b) => (tasks.of(b.task) < tasks.of(a.task) ? b : a));
      this.waiting.splice(this.waiting.indexOf(next), 1);
      const start = performance.now();
      await next.run();
      const ms = performance.now() - start;
      this.owners.charge(owner, ms);
      tasks.charge(next.task, ms);
      await this.rest(ms);
    }
    this.working = false;
  }
}

/** A thread for each lane, so that no mod can hold up the host's own boards. */
export class Background {
  private readonly threads: Record<Lane, FairThread>;

  /** While `isWanted` says that players are waiting for the processor, a thread rests three times as long as it works. */
  constructor(isWanted: () => Promise<boolean>) {
    const rest = async (workedMs: number): Promise<void> => {
      if (await isWanted()) await sleep(Math.min(3 * workedMs, LONGEST_REST_MS), 0, { ref: false });
      // The last turn's task gets its chance to ask for another.
      await setImmediate();
    };
    this.threads = { host: new FairThread(rest), mods: new FairThread(rest) };
  }

  /** Waits for its turn, which should be short: one run, or a few quick ones. */
  take<T>(share: Share, turn: Turn<T>): Promise<T> {
    return this.threads[share.lane].take(share, turn);
  }

  async close(): Promise<void> {
    await Promise.all(Object.values(this.threads).map(({ pool }) => pool.close()));
  }
}
