// The names of stored boards. Minosmith 0.1 stored whatever was typed first, so they are worked out from the stack.
import { LRUCache } from 'lru-cache';
import { catalogueOfListings } from '../../../core/stack/listing.ts';
import { namesOf } from '../../../core/stack/name.ts';
import type { StoredBoard } from '../../store/boards.ts';
import type { Plugins } from '../../store/plugins.ts';
import { type Known, withoutAdvice } from './stacks.ts';

const KEPT_CHARACTERS = 2 * 2 ** 20;

export class BoardNames {
  private readonly kept = new LRUCache<string, string[]>({
    maxSize: KEPT_CHARACTERS,
    sizeCalculation: (names, hash) => hash.length + names.join().length,
  });

  constructor(
    private readonly known: Known,
    private readonly plugins: Plugins,
  ) {}

  /** The names that meant `board` with its plugins as they were, the best first. */
  async of(board: StoredBoard): Promise<string[]> {
    const kept = this.kept.get(board.hash);
    if (kept) return kept;
    const today = new Map(board.plugins.map(({ id }) => [id, this.known.get(id)]));
    const changed = board.plugins.filter(({ id, hash }) => today.get(id)?.hash !== hash);
    const old = catalogueOfListings(await this.plugins.listings(changed.map(({ hash }) => hash)));
    const then = withoutAdvice((id) => old.get(id) ?? today.get(id) ?? this.known.get(id));
    const entries = board.plugins.flatMap(({ id, hash, options }) => {
      const plugin = then.get(id);
      return plugin?.hash === hash ? [{ plugin, options }] : [];
    });
    const names = entries.length === board.plugins.length ? namesOf(entries, then) : [];
    if (names.length === 0) return [board.variant];
    this.kept.set(board.hash, names);
    return names;
  }

  async named(board: StoredBoard): Promise<StoredBoard> {
    return { ...board, variant: (await this.of(board))[0] };
  }
}
