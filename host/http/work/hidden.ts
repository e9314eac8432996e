// Hiding a mod stops the work that is being done for it, and no more is begun.
import { Refusal } from '../../../core/errors.ts';
import { isTemporary } from '../../store/errors.ts';
import { hiddenAmong } from '../../store/hidden.ts';
import type { Store } from '../../store/store.ts';
import type { Library } from '../library.ts';

type Plugins = readonly { id: string; hash: string }[];

export function isHidden(error: unknown): error is Refusal {
  return error instanceof Refusal && error.code === 'hidden';
}

function refusalFor(plugins: Plugins, hidden: ReadonlySet<string>): Refusal | undefined {
  const found = plugins.find(({ hash }) => hidden.has(hash));
  return found && new Refusal('hidden', { name: found.id }, `This server has hidden the mod "${found.id}".`);
}

export class HiddenMods {
  private readonly watched = new Set<{ plugins: Plugins; stop(why: Refusal): void }>();

  constructor(
    private readonly store: Store,
    private readonly library: Library,
  ) {}

  /** Throws a `Refusal` if one of them is hidden. */
  async check(plugins: Plugins): Promise<void> {
    const refusal = refusalFor(plugins, await this.among(plugins));
    if (refusal) throw refusal;
  }

  /** Calls `stop` when one of them is hidden, until the function that it returns is called. */
  watch(plugins: Plugins, stop: (why: Refusal) => void): () => void {
    const watcher = { plugins, stop };
    this.watched.add(watcher);
    return () => void this.watched.delete(watcher);
  }

  /** Does `work` unless one of them is hidden, and aborts its signal if one comes to be. */
  async guard<T>(plugins: Plugins, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const controller = new AbortController();
    const unwatch = this.watch(plugins, (why) => controller.abort(why));
    try {
      await this.check(plugins);
      return await work(controller.signal);
    } finally {
      unwatch();
    }
  }

  /** Call it once the library has read a change. */
  async look(): Promise<void> {
    const watched = [...this.watched];
    const hidden = await this.among(watched.flatMap(({ plugins }) => plugins));
    for (const watcher of watched) {
      const refusal = refusalFor(watcher.plugins, hidden);
      if (refusal && this.watched.delete(watcher)) watcher.stop(refusal);
    }
  }

  /** What is on offer needs no database. While that is away, rooms go on with older versions too. */
  private async among(plugins: Plugins): Promise<Set<string>> {
    const others = plugins.filter(({ id, hash }) => this.library.known.get(id)?.hash !== hash);
    return hiddenAmong(this.store.db, [...new Set(others.map(({ hash }) => hash))]).catch((error) => {
      if (isTemporary(error)) return new Set();
      throw error;
    });
  }
}
