// Sees each run through to its score, however long that takes. One that is not done within a second is stored first, so
// that it outlives its request and the process.

import { setTimeout as sleep } from 'node:timers/promises';
import type { WaitingReply } from '../../../core/api/scores.ts';
import { checkHandling } from '../../../core/engine/handling.ts';
import { RULES_VERSION } from '../../../core/engine/rules.ts';
import { errorFromData, errorToData, isExpected } from '../../../core/errors.ts';
import { notRanked } from '../../../core/timeline/bounds.ts';
import type { StoredBoard } from '../../store/boards.ts';
import { Conflict, isTemporary } from '../../store/errors.ts';
import type { StoredRun, StoredTicket } from '../../store/runs.ts';
import type { ReceivedRun } from '../../store/waiting.ts';
import { checkRoom, countsOf, Line } from '../../workers/line.ts';
import { Busy } from '../../workers/pool.ts';
import type { Payer } from '../../workers/shares.ts';
import { stopping } from '../../workers/threads.ts';
import type { Verifier } from '../../workers/verifier.ts';
import type { VerifiedRun } from '../../workers/verify-run.ts';
import type { Site } from '../site.ts';
import { Overdue, within } from '../within.ts';
import { isHidden } from './hidden.ts';
import { loadWithOptions } from './plugins.ts';

const STORE_AFTER_MS = 1000;
/** For the runs that another process took in and did not live to finish. */
const RESUME_EVERY_MS = 60_000;
const RETRY_MS = { first: 1000, outage: 5000, most: 600_000 };

type Parts = Pick<Site, 'settings' | 'log' | 'store' | 'library' | 'hidden' | 'ledger' | 'carrier'> & {
  verifier: Verifier;
};

type Verified = StoredRun & VerifiedRun;

interface Job {
  run: ReceivedRun;
  payer: Payer;
  progress: number | null;
  /** Set once it is being stored. */
  stored: Promise<void> | undefined;
  done: Promise<void>;
}

export function ticketUsed(): Conflict {
  return new Conflict('ticket-used', {}, 'That ticket has already been used for another run.');
}

function waitsForAnother(): Busy {
  return new Busy('An earlier run of yours is still being checked. Try again in a moment.');
}

function isDone(job: Job, ms: number): Promise<boolean> {
  return within(ms, job.done).then(
    () => true,
    (error) => (error instanceof Overdue ? false : Promise.reject(error)),
  );
}

export class WaitingRuns {
  /** Called for each run that this process gives its score. */
  onScore = (): void => {};

  /** By ticket. */
  private readonly jobs = new Map<string, Job>();
  private readonly line = new Line();
  private readonly closing = new AbortController();
  private readonly timer = setInterval(() => this.resume(), RESUME_EVERY_MS).unref();

  constructor(private readonly parts: Parts) {}

  /** Of the whole site: the runs that are being verified, or waiting to be. */
  async payers(): Promise<Payer[]> {
    const stored = await this.parts.store.waiting.list('waiting');
    const others = stored.filter(({ id }) => !this.jobs.has(id));
    return [
      ...[...this.jobs.values()].map(({ payer }) => payer),
      ...others.map(({ address, player }) => ({ address, person: player })),
    ];
  }

  /**
   * Returns nothing once the run has its score, and throws if it is refused. After `ms` it says how far the run is.
   * `checkNew` throws to refuse one that is not already waiting.
   */
  async take(
    ticket: StoredTicket,
    run: ReceivedRun,
    ms: number,
    checkNew: () => void,
  ): Promise<WaitingReply | undefined> {
    let job = await this.find(ticket, run.digest);
    if (!job) {
      checkNew();
      const payer = { address: run.address, person: ticket.player };
      const payers = await this.payers();
      job = this.jobs.get(ticket.id);
      const { queue, workers } = this.parts.settings;
      if (!job) checkRoom(countsOf(payers, payer), queue + workers, 'check this run');
      job ??= this.begin(ticket, run, false);
    }
    if (job.run.digest === run.digest) return this.wait(job, ms);
    // A game that is played on in one tab may have been sent as left from another.
    if (job.run.request.left || run.request.left) throw waitsForAnother();
    throw ticketUsed();
  }

  /** The same for whichever run was last sent on the ticket, if any was. */
  async ask(ticket: StoredTicket, ms: number): Promise<WaitingReply | undefined> {
    const job = await this.find(ticket);
    return job && this.wait(job, ms);
  }

  /** Stores a run whose mod is hidden, unless its ticket has one waiting. */
  async putAside(run: ReceivedRun): Promise<void> {
    const { waiting } = this.parts.store;
    if ('run' in ((await waiting.find(run.request.ticket)) ?? {})) return;
    await waiting.add(run);
    await waiting.move(run.request.ticket, 'hidden');
  }

  /** Takes up the stored runs, and those whose mods are no longer hidden. */
  async resume(): Promise<void> {
    const { store, log, hidden } = this.parts;
    try {
      for (const { id, board } of await store.waiting.list('hidden')) {
        const plugins = (await store.boards.find(board))?.plugins ?? [];
        await hidden.check(plugins).then(
          () => store.waiting.move(id, 'waiting'),
          (error) => isHidden(error) || Promise.reject(error),
        );
      }
      for (const { id } of await store.waiting.list('waiting')) {
        const ticket = this.jobs.has(id) ? undefined : await store.runs.ticket(id);
        if (ticket) await this.find(ticket);
      }
    } catch (err) {
      if (!this.closing.signal.aborted) log.warn({ err }, 'The runs that are waiting cannot be read for now.');
    }
  }

  /** It waits for the runs that are being verified, so close the verifier too. */
  async close(): Promise<void> {
    clearInterval(this.timer);
    this.closing.abort();
    await Promise.allSettled([...this.jobs.values()].map(({ done }) => done));
  }

  /** Throws the refusal that is stored for the run. */
  private async find(ticket: StoredTicket, digest?: string): Promise<Job | undefined> {
    const found = this.jobs.has(ticket.id) ? undefined : await this.parts.store.waiting.find(ticket.id);
    if (found && 'refusal' in found && found.digest === (digest ?? found.digest)) throw errorFromData(found.refusal);
    return this.jobs.get(ticket.id) ?? (found && 'run' in found ? this.begin(ticket, found.run, true) : undefined);
  }

  private async wait(job: Job, ms: number): Promise<WaitingReply | undefined> {
    const first = Math.min(ms, STORE_AFTER_MS);
    if (await isDone(job, first)) return undefined;
    job.stored ??= this.parts.store.waiting.add(job.run).catch((error) => {
      job.stored = undefined;
      throw error;
    });
    await job.stored;
    return (await isDone(job, ms - first)) ? undefined : { waiting: true, progress: job.progress };
  }

  private begin(ticket: StoredTicket, run: ReceivedRun, isStored: boolean): Job {
    const payer = { address: run.address, person: ticket.player };
    const stored = isStored ? Promise.resolve() : undefined;
    const job: Job = { run, payer, progress: null, stored, done: Promise.resolve() };
    this.jobs.set(ticket.id, job);
    job.done = this.settle(job, ticket.board).finally(() => this.jobs.delete(ticket.id));
    job.done.catch(() => {});
    return job;
  }

  /** Only a refusal is final. After any other failure a stored run is tried again here, and any other by its sender. */
  private async settle(job: Job, hash: string): Promise<void> {
    const { store, log } = this.parts;
    const { signal } = this.closing;
    const { request, digest } = job.run;
    let verified: Verified | undefined;
    for (let failures = 0; ; failures++) {
      try {
        const board = await store.boards.find(hash);
        if (!board) return;
        if (!verified) await this.checkSaved(job, board);
        verified ??= await this.verify(job, board);
        if (verified) await this.record(job, board, verified);
        return;
      } catch (err) {
        if (!job.stored) throw err;
        if (isExpected(err)) {
          await job.stored;
          if (isHidden(err)) await store.waiting.move(request.ticket, 'hidden');
          else await store.waiting.refuse(request.ticket, digest, errorToData(err));
          throw err;
        }
        const passes = isTemporary(err) || err instanceof Busy;
        if (!passes) log.error({ err }, 'A run could not be checked, and will be tried again.');
        job.progress = null;
        const delay = Math.min(RETRY_MS.first * 2 ** failures, passes ? RETRY_MS.outage : RETRY_MS.most);
        await sleep(delay, 0, { signal }).catch(() => Promise.reject(stopping()));
      }
    }
  }

  /** What a run starts from must be what a verified run saved. That run may itself still be waiting. */
  private async checkSaved(job: Job, { plugins }: StoredBoard): Promise<void> {
    const { store } = this.parts;
    const { ticket: id, saved } = job.run.request;
    if (!saved) return;
    const jobs = [...this.jobs.values()];
    const isEarned = async (): Promise<boolean> => {
      const ticket = await store.runs.ticket(id);
      return !ticket || (await store.progress.unearned(ticket.player, saved)) === undefined;
    };
    if (Object.keys(saved).some((plugin) => !plugins.some((each) => each.id === plugin))) throw notRanked('padding');
    if (await isEarned()) return;
    const earlier = jobs.slice(0, jobs.indexOf(job)).filter(({ payer }) => payer.person === job.payer.person);
    await Promise.allSettled(earlier.map(({ done }) => done));
    const stored = await store.waiting.list('waiting');
    if (await isEarned()) return;
    const ahead = stored.slice(0, job.stored ? stored.findIndex((each) => each.id === id) : undefined);
    const isElsewhere = ahead.some((each) => each.player === job.payer.person && !this.jobs.has(each.id));
    throw isElsewhere || this.closing.signal.aborted ? waitsForAnother() : notRanked('saved');
  }

  /** Nothing, if another process has finished the run while it waited here. */
  private verify(job: Job, { hash, rulesVersion, plugins: pinned }: StoredBoard): Promise<Verified | undefined> {
    const { store, library, verifier, hidden, ledger } = this.parts;
    const { payer } = job;
    const { ticket: id, handling, saved, left, frames, log } = job.run.request;
    if (rulesVersion > RULES_VERSION) throw new Busy('The server is being upgraded. Try again in a moment.');
    const onProgress = (done: number): void => {
      job.progress = done;
    };
    return hidden.guard(pinned, (signal) =>
      this.line.take(payer, hash, async () => {
        if (this.closing.signal.aborted) throw stopping();
        const ticket = await store.runs.ticket(id);
        if (!ticket) return undefined;
        const played = { seed: ticket.seed, handling: checkHandling(handling), saved, frames, log };
        const plugins = await loadWithOptions(library, pinned);
        const asking = { payer, signal, onProgress, onCosts: ledger.for('runs') };
        return { ...played, ...(await verifier.verify({ hash, rulesVersion, plugins, left, ...played }, asking)) };
      }),
    );
  }

  /** The ticket is read again, as a guest's passes to the player whom they turn out to be. */
  private async record(job: Job, board: StoredBoard, run: Verified): Promise<void> {
    const { store, carrier, log } = this.parts;
    const { request, digest, receivedAt } = job.run;
    const ticket = await store.runs.ticket(request.ticket);
    if (ticket && request.left) {
      await store.progress.earn(ticket.player, run.saves);
      await job.stored?.then(() => store.waiting.remove(ticket.id, digest));
      return;
    }
    if (ticket && (await store.runs.record(ticket, board.ranking, run, digest, receivedAt))) this.onScore();
    // The rules may have changed since the ticket. If this fails, the next survey finds the run.
    await carrier.look(board).catch((err) => log.warn({ err }, 'A late run could not be carried over yet.'));
  }
}
