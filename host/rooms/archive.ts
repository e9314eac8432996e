// Stores finished matches. Unlike a run, a match has no sender who could try again, so it waits in a file for the
// database. A match has its id from the start, so storing it twice, as after a crash, changes nothing.
import type { Logger } from 'pino';
import { isTemporary, reasonOf } from '../store/errors.ts';
import type { Matches, MatchRow } from '../store/matches.ts';
import type { Spool } from '../store/spool.ts';

const RETRY_MS = 1000;
/** A database that is well takes a match sooner, and no file is written. */
const PROMPT_MS = 200;
const MOST_IN_MEMORY = 128 * 2 ** 20;

interface Waiting {
  /** Until it is in a file. */
  row?: MatchRow;
  warned?: boolean;
  stored?: boolean;
  settle(id: string | null): void;
}

/** Runs `work` once at a time. A call that comes during a run shares the next. */
function inTurn(work: () => Promise<void>): () => Promise<void> {
  let last = Promise.resolve();
  let next: Promise<void> | undefined;
  return () => {
    next ??= last.then(() => {
      next = undefined;
      return work();
    });
    last = next;
    return next;
  };
}

export class Archive {
  /** By id, oldest first. */
  private readonly waiting = new Map<string, Waiting>();
  private readonly store = inTurn(() => this.storeAll());
  private readonly secure = inTurn(() => this.secureAll());
  private readonly timer = setInterval(() => void this.retry(), RETRY_MS).unref();
  /** Files that failed for good and could not be renamed. */
  private readonly refused = new Set<string>();
  private sparesWanted: boolean;
  private closed = false;

  /** `sharesDisk` says that the database is on the spool's disk, so that both fill at once. */
  constructor(
    private readonly matches: Pick<Matches, 'add'>,
    private readonly spool: Spool,
    private readonly log: Logger,
    private readonly sharesDisk = false,
  ) {
    this.sparesWanted = sharesDisk;
  }

  get count(): number {
    return this.waiting.size;
  }

  /** Takes up what an earlier process left, without waiting for the database. */
  async open(): Promise<void> {
    await this.look();
    void this.store();
  }

  /** Resolves to its id once it is stored, however long that takes, or to null if it never will be. */
  keep(row: MatchRow): Promise<string | null> {
    const late = setTimeout(this.secure, PROMPT_MS);
    return new Promise<string | null>((settle) => {
      this.waiting.set(row.id, { row, settle });
      void this.store();
    }).finally(() => clearTimeout(late));
  }

  /** Files come first, as the process may be ended while it waits for the database. */
  async close(): Promise<void> {
    clearInterval(this.timer);
    await this.secure();
    const inMemory = () => [...this.waiting.values()].filter(({ row }) => row).length;
    if (inMemory() > 0) await this.store();
    this.closed = true;
    if (inMemory() > 0) this.log.error({ matches: inMemory() }, 'Matches that waited for the database are lost.');
    else if (this.count > 0)
      this.log.warn({ matches: this.count, folder: this.spool.folder }, 'Matches wait in files for the next start.');
  }

  private async retry(): Promise<void> {
    await Promise.all([this.look(), this.secure()]);
    await this.store();
  }

  /** Also finds the files of another process, which may have died. A folder that cannot be used shows in `secure`. */
  private async look(): Promise<void> {
    for (const id of await this.spool.ids().catch(() => []))
      if (!this.waiting.has(id) && !this.refused.has(id)) this.waiting.set(id, { settle() {} });
    if (!this.sparesWanted || this.count > 0) return;
    this.sparesWanted = await this.spool.reserve().then(
      () => false,
      () => true,
    );
  }

  private async secureAll(): Promise<void> {
    let held = 0;
    for (const [id, entry] of this.waiting) {
      const { row } = entry;
      if (!row) continue;
      try {
        await this.spool.write(row);
        entry.row = undefined;
        this.sparesWanted = this.sharesDisk;
        // The database may have answered meanwhile, when there was no file yet to remove.
        if (entry.stored) await this.spool.remove(id);
      } catch (error) {
        held += row.summary.length + row.detail.length;
        if (held > MOST_IN_MEMORY) {
          this.log.error('A match is lost: 128 MB of others are already waiting in memory.');
          this.finish(id, null);
        } else if (!entry.warned) {
          const facts = { folder: this.spool.folder, reason: reasonOf(error) };
          this.log.error(facts, 'A match waits only in memory, as its file cannot be written.');
          entry.warned = true;
        }
      }
    }
  }

  private async storeAll(): Promise<void> {
    for (const [id, entry] of this.waiting) {
      try {
        const row = entry.row ?? (await this.spool.read(id));
        if (row) await this.matches.add(row);
      } catch (err) {
        // The database is closed next, which is no fault of the matches that are still in files.
        if (isTemporary(err) || this.closed) return void this.secure();
        this.log.error({ err, id }, 'A match could not be stored.');
        await this.secure();
        await this.spool.setAside(id).catch(() => this.refused.add(id));
        this.finish(id, null);
        continue;
      }
      entry.stored = true;
      // A file that stays is found again, and does no harm.
      await this.spool.remove(id).catch(() => {});
      this.finish(id, id);
    }
  }

  private finish(id: string, outcome: string | null): void {
    this.waiting.get(id)?.settle(outcome);
    this.waiting.delete(id);
  }
}
