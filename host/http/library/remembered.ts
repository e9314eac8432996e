// Stacking a variant takes a while, and every ticket and run asks for it.
import { LRUCache } from 'lru-cache';
import { idsLike, type Lookup } from '../../../core/stack/resolve.ts';

const MOST = { variants: 64, characters: 1000 };

/** Keeps what `work` gives for a variant, for as long as each id that it looked up means the same plugin. */
export function remembered<P, T>(
  work: (variant: string, known: Lookup<P>) => T,
): (variant: string, known: Lookup<P>) => T {
  type Kept = LRUCache<string, { value: T; seen: [string, P | undefined][] }>;
  const byLookup = new WeakMap<Lookup<P>, Kept>();
  return (variant, known) => {
    const kept: Kept = byLookup.get(known) ?? new LRUCache({ max: MOST.variants });
    const found = kept.get(variant);
    if (found?.seen.every(([id, plugin]) => known.get(id) === plugin)) return found.value;
    const seen = new Map<string, P | undefined>();
    const value = work(variant, {
      get: (id) => seen.set(id, known.get(id)).get(id),
      idsLike: (id) => idsLike(id, known),
    });
    if (variant.length <= MOST.characters) byLookup.set(known, kept.set(variant, { value, seen: [...seen] }));
    return value;
  };
}
