// Finds the boards whose rules have changed, and sees each one's runs across to today's.
// Every old board goes straight to today's, so a run that one edit broke comes back with the edit that mends it.
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { RULES_VERSION } from '../../../core/engine/rules.ts';
import { isExpected, messageOf, Refusal } from '../../../core/errors.ts';
import type { StoredBoard } from '../../store/boards.ts';
import { isTemporary } from '../../store/errors.ts';
import { newId } from '../../store/keys.ts';
import type { Store } from '../../store/store.ts';
import { Line } from '../../workers/line.ts';
import { Busy } from '../../workers/pool.ts';
import type { Payer } from '../../workers/shares.ts';
import type { Threads } from '../../workers/threads.ts';
import { hashOfVariant } from '../library/stacks.ts';
import type { Library } from '../library.ts';
import { type HiddenMods, isHidden } from '../work/hidden.ts';
import type { Ledger } from '../work/ledger.ts';
import { loadWithOptions } from '../work/plugins.ts';
import { type Play, type Route, step } from './step.ts';
import { type Successors, successorsOf } from './successors.ts';

/** For what another process took in and did not live to carry. */
const SURVEY_EVERY_MS = 10 * 60_000;
const BOARDS_AT_ONCE = 50;
const HOLD_MS = 5000;
const RETRY_MS = 1000;

interface Parts {
  store: Store;
  library: Library;
  log: Logger;
  threads: Threads;
  hidden: HiddenMods;
  ledger: Ledger;
}

export class Carrier {
  private readonly id = newId();
  /** By the two boards' hashes. `again` is set when a run may have come in since the last look. */
  private readonly routes = new Map<string, { again: boolean }>();
  private readonly atWork = new Set<Promise<unknown>>();
  private surveying = false;
  private surveyAgain = false;
  private timer: NodeJS.Timeout | undefined;
  private closed = false;

  private readonly line = new Line();
  private readonly store: Store;
  private readonly library: Library;
  private readonly log: Logger;

  constructor(private readonly parts: Parts) {
    ({ store: this.store, library: this.library, log: this.log } = parts);
  }

  /** Old boards that this process is carrying, or waiting to. */
  get load(): number {
    return this.routes.size;
  }

  get idle(): boolean {
    return !this.surveying && this.load === 0;
  }

  async open(): Promise<void> {
    await this.store.carries.retryUnsettled();
    this.library.onChange = () => this.survey();
    this.timer = setInterval(() => this.survey(), SURVEY_EVERY_MS).unref();
    this.survey();
  }

  async successorsOf(board: StoredBoard): Promise<Successors> {
    const named = await this.library.boardNames.named(board);
    if (this.isCurrent(named)) return { boards: [named] };
    return successorsOf(board, await this.library.boardNames.of(board), this.library.known);
  }

  /** Call it when `source` has a new run. */
  async look(source: StoredBoard): Promise<void> {
    // During an upgrade, a process that is still on the old version leaves the new boards alone.
    if (source.rulesVersion > RULES_VERSION) return;
    const { boards } = await this.successorsOf(source);
    const { variant } = await this.library.boardNames.named(source);
    if (variant !== source.variant) await this.store.boards.rename(source, variant);
    for (const target of boards) if (target.hash !== source.hash) await this.begin({ source, target });
  }

  /** It waits for the runs that are being played, so close the threads too. */
  async close(): Promise<void> {
    this.closed = true;
    clearInterval(this.timer);
    await Promise.allSettled(this.atWork);
    // If this fails, the holds lapse by themselves.
    if (this.load > 0) await this.store.carries.release(this.id).catch(() => {});
  }

  private isCurrent({ variant, hash }: StoredBoard): boolean {
    return hashOfVariant(variant, this.library.known) === hash;
  }

  private track<T>(work: Promise<T>): Promise<T> {
    this.atWork.add(work);
    return work.finally(() => this.atWork.delete(work));
  }

  /** Waits out a database that is away or full. */
  private async persist(work: () => Promise<void>): Promise<void> {
    for (let failures = 0; !this.closed; failures++) {
      try {
        return await work();
      } catch (err) {
        if (failures === 0 && !this.closed) this.log.warn({ err }, 'Old leaderboards cannot be carried over for now.');
        await sleep(RETRY_MS * Math.min(2 ** failures, 30), 0, { ref: false });
      }
    }
  }

  private survey(): void {
    this.surveyAgain = true;
    if (this.surveying) return;
    this.surveying = true;
    void (async () => {
      while (this.surveyAgain && !this.closed) {
        this.surveyAgain = false;
        await this.persist(() => this.track(this.lookAtAll()));
      }
      this.surveying = false;
    })();
  }

  private async lookAtAll(): Promise<void> {
    for (let after = ''; !this.closed; ) {
      const boards = await this.store.boards.every(BOARDS_AT_ONCE, after);
      for (const board of boards) {
        if (this.closed) return;
        await this.look(board);
        await setImmediate();
        after = board.hash;
      }
      if (boards.length < BOARDS_AT_ONCE) return;
    }
  }

  private async begin(route: Route): Promise<void> {
    const key = `${route.source.hash} ${route.target.hash}`;
    if (!(await this.store.carries.open({ source: route.source.hash, target: route.target.hash }))) return;
    const known = this.routes.get(key);
    const state = known ?? { again: true };
    state.again = true;
    if (known) return;
    this.routes.set(key, state);
    void this.persist(async () => {
      do {
        state.again = false;
        await this.follow(route);
      } while (state.again);
      this.routes.delete(key);
    });
  }

  /** Until it is done, or the plugins have changed again. What is left then waits, in case they change back. */
  private async follow(route: Route): Promise<void> {
    const payer = this.payerOf(route);
    for (;;) {
      const outcome = await this.line.take(payer, '', () => this.track(this.turn(route, this.playFor(route, payer))));
      if (outcome === 'over') return;
      if (outcome === 'held') await sleep(RETRY_MS, 0, { ref: false });
    }
  }

  private async turn(route: Route, play: Play): Promise<'over' | 'held' | 'more'> {
    const { carries } = this.store;
    const hashes = { source: route.source.hash, target: route.target.hash };
    if (this.closed || !this.isCurrent(route.target) || !(await carries.open(hashes))) return 'over';
    const hold = () => carries.hold(hashes, this.id, Date.now(), HOLD_MS);
    const carry = await hold();
    if (!carry) return 'held';
    const renewing = setInterval(() => hold().catch(() => {}), HOLD_MS / 2);
    await step(this.store, route, carry, play).finally(() => clearInterval(renewing));
    return 'more';
  }

  /** A run that breaks a thread must not stand in the way of those behind it. */
  private playFor({ target: { hash, rulesVersion, plugins: pinned } }: Route, payer: Payer): Play {
    const { threads, hidden, ledger } = this.parts;
    return (run) =>
      hidden
        .guard(pinned, async (signal) => {
          const job = { hash, rulesVersion, plugins: await loadWithOptions(this.library, pinned), ...run };
          return threads.run('rerun', job, { payer, signal, onCosts: ledger.for('carrying') });
        })
        .catch((error) => {
          if (isHidden(error)) throw new Busy(error.message);
          if (isExpected(error) || error instanceof Busy || isTemporary(error)) throw error;
          throw new Refusal('internal', {}, `The server failed to play it: ${messageOf(error)}`);
        });
  }

  /** The authors whose mods changed pay for the time. If none did, those whose mods are in the stack, or the host. */
  private payerOf({ source, target }: Route): Payer {
    const mods = target.plugins.filter(({ id }) => !this.library.own.has(id));
    const changed = mods.filter(({ hash }) => !source.plugins.some((old) => old.hash === hash));
    const authors = new Set((changed.length > 0 ? changed : mods).map(({ id }) => this.library.authorOf(id)));
    const address = mods.length > 0 ? 'carrying mods' : 'carrying';
    return { address, person: ['carrying', ...[...authors].sort()].join(' '), background: true };
  }
}
