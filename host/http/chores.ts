// The writes that a server makes as it starts, and can serve without.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { isTemporary, reasonOf } from '../store/errors.ts';

const RETRY_MS = 1000;

export class Chores {
  /** In order. While there are any, new ones join them without a try. */
  private readonly postponed: (() => Promise<void>)[] = [];
  private closed = false;

  constructor(private readonly log: Logger) {}

  /** Does `chore` now, or else once the database takes writes. */
  async run(chore: () => Promise<void>): Promise<void> {
    if (this.postponed.length > 0) return void this.postponed.push(chore);
    try {
      await chore();
    } catch (error) {
      if (!isTemporary(error)) throw error;
      this.log.warn({ reason: reasonOf(error) }, 'Starting although the database takes no writes.');
      this.postponed.push(chore);
      void this.catchUp();
    }
  }

  close(): void {
    this.closed = true;
  }

  private async catchUp(): Promise<void> {
    while (this.postponed.length > 0 && !this.closed) {
      try {
        await this.postponed[0]();
        this.postponed.shift();
      } catch (err) {
        if (isTemporary(err)) await sleep(RETRY_MS, 0, { ref: false });
        else {
          if (!this.closed) this.log.error({ err }, 'A write that was put off at the start has failed.');
          this.postponed.shift();
        }
      }
    }
  }
}
