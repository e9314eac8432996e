// A connection's commands are carried out in order, though some wait for the database or for a thread.
import { Refusal } from '../../core/errors.ts';

const MOST_WAITING = 100;

/** Returns a promise only if it has to wait. */
export type Step = () => void | Promise<void>;

export class CommandQueue {
  private waiting: { step: Step; subject?: string }[] = [];
  private busy = false;

  constructor(private readonly onError: (error: unknown) => void) {}

  /** It takes the place of a waiting step with the same `subject`, which it would only undo. */
  add(step: Step, subject?: string): void {
    if (subject !== undefined) this.waiting = this.waiting.filter((each) => each.subject !== subject);
    if (this.waiting.length >= MOST_WAITING)
      throw new Refusal('too-often', { what: 'commands' }, `Too many commands: ${MOST_WAITING} are still waiting.`);
    this.waiting.push({ step, subject });
    if (!this.busy) void this.drain();
  }

  private async drain(): Promise<void> {
    this.busy = true;
    for (let next = this.waiting.shift(); next; next = this.waiting.shift()) {
      try {
        const pending = next.step();
        if (pending) await pending;
      } catch (error) {
        this.onError(error);
      }
    }
    this.busy = false;
  }
}
