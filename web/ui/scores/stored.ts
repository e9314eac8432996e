// What ranked play keeps in the browser. Each record has a key of its own, so that two tabs never overwrite each other.
import type { RunRequest, Ticket } from '../../../core/api/scores.ts';

export interface SpareTicket extends Ticket {
  /** The id of the only player who can use it. */
  player: string;
}

export interface KeptRun {
  /** What it is kept under, if that is not its ticket. */
  key?: string;
  /** A game that is unfinished, from whose save another has begun. */
  builtOn?: boolean;
  endedAt: number;
  /** Its ticket's. */
  expiresAt: number;
  request: RunRequest;
}

const VERSION = 1;

type Fields = Record<string, unknown>;

export function has(value: unknown, types: Record<string, string>): boolean {
  return Object.entries(types).every(([name, type]) => typeof (value as Fields | null)?.[name] === type);
}

/** Records in a browser's storage, or in memory where that is full or forbidden. */
export class StoredItems<T> {
  private readonly unsaved = new Map<string, T>();

  constructor(
    private readonly prefix: string,
    private readonly isWhole: (value: Fields) => boolean,
    private readonly storage = (): Storage => localStorage,
  ) {}

  /** false if it will not outlast the page. */
  put(id: string, record: T): boolean {
    try {
      this.storage().setItem(this.prefix + id, JSON.stringify({ version: VERSION, ...record }));
      this.unsaved.delete(id);
      return true;
    } catch {
      this.unsaved.set(id, record);
      return false;
    }
  }

  remove(id: string): void {
    this.unsaved.delete(id);
    if (this.keys().includes(this.prefix + id)) this.storage().removeItem(this.prefix + id);
  }

  /** What cannot be read is left where it is: a newer version may have written it. */
  all(): T[] {
    const saved = this.keys().flatMap((key) => {
      // The copy in memory is the newer.
      if (this.unsaved.has(key.slice(this.prefix.length))) return [];
      try {
        const { version, ...record } = JSON.parse(this.storage().getItem(key) ?? '');
        return version === VERSION && this.isWhole(record) ? [record as T] : [];
      } catch {
        return [];
      }
    });
    return [...saved, ...this.unsaved.values()];
  }

  private keys(): string[] {
    try {
      return Object.keys(this.storage()).filter((key) => key.startsWith(this.prefix));
    } catch {
      return [];
    }
  }
}

/**
 * Two sites under one origin share their storage, and this tells their records apart. It is the site's path, or an
 * exported game's id: that outlasts a move to another path, which itch.io makes at every upload.
 */
export function storageRoot(): string {
  return import.meta.exported ? `@${document.documentElement.dataset.game}` : new URL('.', location.href).pathname;
}

export function storesAt(root: string): { tickets: StoredItems<SpareTicket>; runs: StoredItems<KeptRun> } {
  return {
    tickets: new StoredItems(`minosmith.ticket${root}:`, (value) =>
      has(value, { id: 'string', hash: 'string', player: 'string', seed: 'number', expiresAt: 'number' }),
    ),
    runs: new StoredItems(
      `minosmith.run${root}:`,
      (value) => has(value, { endedAt: 'number', expiresAt: 'number' }) && has(value.request, { ticket: 'string' }),
    ),
  };
}
