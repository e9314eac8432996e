// Whether the servers that this process depends on answer.
import type { Logger } from 'pino';
import { reasonOf } from '../store/errors.ts';
import { within } from './within.ts';

const EVERY_MS = 1000;
const SILENCE_MS = 3000;

/** By name. Each throws if its server is away. */
export type Probes = Record<string, () => Promise<unknown>>;

export class Readiness {
  private readonly failing = new Set<string>();
  /** However many ask at once, each server is asked once. */
  private readonly asking = new Map<string, Promise<void>>();
  private readonly timer: NodeJS.Timeout;
  private closed = false;

  constructor(
    private readonly probes: Probes,
    private readonly log: Logger,
  ) {
    this.timer = setInterval(() => this.check(), EVERY_MS).unref();
  }

  /** As of the last check. */
  get down(): string[] {
    return [...this.failing].sort();
  }

  async check(): Promise<string[]> {
    await Promise.all(Object.keys(this.probes).map((name) => this.asking.get(name) ?? this.ask(name)));
    return this.down;
  }

  close(): void {
    this.closed = true;
    clearInterval(this.timer);
  }

  private ask(name: string): Promise<void> {
    const asking = within(SILENCE_MS, this.probes[name]())
      .then(
        () => {
          if (this.failing.delete(name)) this.log.info({ service: name }, 'A service is back.');
        },
        (error) => {
          if (!this.failing.has(name) && !this.closed)
            this.log.error({ service: name, reason: reasonOf(error) }, 'Unready: a service is away.');
          this.failing.add(name);
        },
      )
      .finally(() => this.asking.delete(name));
    this.asking.set(name, asking);
    return asking;
  }
}
