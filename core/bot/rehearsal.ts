// A rehearsal of a game, and the count of what it has cost.
import type { Effect } from '../engine/effects.ts';
import { gauge } from '../sandbox/gauge.ts';
import type { SavedSession, Session } from '../timeline/session.ts';

/** The host's own work in units of fuel: for each byte of the sandbox that is put back, and that is saved. */
const WORK = { entering: 0.03, saving: 0.15 };

export class Rehearsal {
  /** The effects since the last `enter`. */
  readonly heard: Effect[] = [];
  /** `isSpent` is true once `spent` has reached it. */
  limit = Infinity;
  /** Hears each effect as it happens. */
  onEffect: ((effect: Effect) => void) | undefined;
  start!: SavedSession;
  asksHints = true;
  private closed = 0;
  private enteredAt: number;

  private constructor(readonly session: Session) {
    this.enteredAt = session.work;
  }

  /** Afterwards the game is as it was. */
  static open<T>(session: Session, work: (rehearsal: Rehearsal) => T): T {
    const rehearsal = new Rehearsal(session);
    const listener = (effect: Effect): void => {
      rehearsal.heard.push(effect);
      rehearsal.onEffect?.(effect);
    };
    return session.rehearse((start) => work(Object.assign(rehearsal, { start })), listener);
  }

  /** In units of fuel. */
  get spent(): number {
    return this.closed + this.session.work - this.enteredAt;
  }

  get isSpent(): boolean {
    return this.spent >= this.limit;
  }

  /** Counts work of the bot's own. */
  charge(fuel: number): void {
    this.closed += fuel;
    gauge.listener?.(fuel, '');
  }

  enter(moment: SavedSession): Session {
    const { session } = this;
    this.closed = this.spent;
    session.restore(moment);
    this.enteredAt = session.work;
    this.heard.length = 0;
    this.charge(WORK.entering * session.size);
    return session;
  }

  save(): SavedSession {
    this.charge(WORK.saving * this.session.size);
    return this.session.save();
  }

  /** What the plugins say of the position. A fault in their hint is thrown, as no replay could show it. */
  hint(underway: boolean): number | undefined {
    const { state } = this.session;
    return state.result || !this.asksHints ? undefined : state.plugins.hint(underway);
  }
}
