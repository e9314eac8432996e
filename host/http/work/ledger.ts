// Adds up what each plugin costs this process, and stores that now and then.
import type { Work } from '../../../core/api/admin.ts';
import type { Store } from '../../store/store.ts';
import type { Costs } from '../../workers/scheduler.ts';

const STORE_EVERY_MS = 30_000;

export class Ledger {
  private unstored = new Map<string, { plugin: string; work: Work; ms: number }>();
  private readonly timer = setInterval(() => this.flush(), STORE_EVERY_MS).unref();

  constructor(
    private readonly store: Store,
    private readonly now: () => number,
  ) {}

  for(work: Work): (costs: Costs) => void {
    return (costs) => {
      for (const [plugin, ms] of Object.entries(costs)) this.add(plugin, work, ms);
    };
  }

  /** What cannot be stored now waits for the next time. */
  async flush(): Promise<void> {
    const costs = [...this.unstored.values()];
    if (costs.length === 0) return;
    this.unstored = new Map();
    await this.store.costs.add(costs, this.now()).catch(() => {
      for (const { plugin, work, ms } of costs) this.add(plugin, work, ms);
    });
  }

  close(): Promise<void> {
    clearInterval(this.timer);
    return this.flush();
  }

  private add(plugin: string, work: Work, ms: number): void {
    const key = `${plugin} ${work}`;
    this.unstored.set(key, { plugin, work, ms: ms + (this.unstored.get(key)?.ms ?? 0) });
  }
}
