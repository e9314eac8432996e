// Stores finished matches. Unlike a run, a match has no sender who could try again, so it waits here for the database.
import type { Logger } from 'pino';
import { isTemporary } from '../store/errors.ts';
import type { Matches, MatchRow } from '../store/matches.ts';

const RETRY_MS = 1000;
const MOST_WAITING = 128 * 2 ** 20;

const sizeOf = ({ summary, detail }: MatchRow): number => summary.length + detail.length;

export class Archive {
  /** Oldest first. */
  private readonly waiting: { row: MatchRow; settle(id: string | null): void }[] = [];
  private size = 0;
  private writing: Promise<void> | undefined;
  private readonly timer = setInterval(() => this.flush(), RETRY_MS).unref();

  constructor(
    private readonly matches: Pick<Matches, 'add'>,
    private readonly log: Logger,
  ) {}

  get count(): number {
    return this.waiting.length;
  }

  /** Resolves to its id once it is stored, however long that takes, or to null if it never will be. */
  keep(row: MatchRow): Promise<string | null> {
    if (this.size + sizeOf(row) > MOST_WAITING) {
      this.log.error('A match is lost: 128 MB of others are already waiting for the database.');
      return Promise.resolve(null);
    }
    this.size += sizeOf(row);
    return new Promise((settle) => {
      this.waiting.push({ row, settle });
      void this.flush();
    });
  }

  /** Tries one last time. */
  async close(): Promise<void> {
    clearInterval(this.timer);
    await this.flush();
    if (this.count > 0) this.log.error({ matches: this.count }, 'Matches that waited for the database are lost.');
  }

  private flush(): Promise<void> {
    this.writing ??= this.write().finally(() => {
      this.writing = undefined;
    });
    return this.writing;
  }

  private async write(): Promise<void> {
    while (this.waiting.length > 0) {
      const [{ row, settle }] = this.waiting;
      try {
        await this.matches.add(row);
        settle(row.id);
      } catch (err) {
        if (isTemporary(err)) return;
        this.log.error({ err }, 'A match could not be stored.');
        settle(null);
      }
      this.waiting.shift();
      this.size -= sizeOf(row);
    }
  }
}
