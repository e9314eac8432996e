// Whether the services that this process depends on would take a write.
import type { Logger } from 'pino';
import { isDiskFull, reasonOf, Unwritable } from '../store/errors.ts';
import { Overdue, within } from './within.ts';

const EVERY_MS = 1000;
const SILENCE_MS = 3000;

/** By name. Each throws what a write to its service would. */
export type Probes = Record<string, () => Promise<unknown>>;

export type Trouble = 'away' | 'silent' | 'locked' | 'read-only' | 'full';

function troubleOf(error: unknown): Trouble {
  if (error instanceof Unwritable) return error.because;
  if (error instanceof Overdue) return 'silent';
  return isDiskFull(error) ? 'full' : 'away';
}

export class Readiness {
  private readonly failing = new Map<string, Trouble>();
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
    return [...this.failing.keys()].sort();
  }

  /** For each that is `down`. */
  get troubles(): Record<string, Trouble> {
    return Object.fromEntries(this.failing);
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
          const trouble = troubleOf(error);
          if (this.failing.get(name) !== trouble && !this.closed)
            this.log.error({ service: name, trouble, reason: reasonOf(error) }, `Unready: a service is ${trouble}.`);
          this.failing.set(name, trouble);
        },
      )
      .finally(() => this.asking.delete(name));
    this.asking.set(name, asking);
    return asking;
  }
}
