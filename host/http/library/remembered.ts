// Stacking a variant takes a while, and every ticket and run asks for it.
import { idsLike, type Lookup } from '../../../core/stack/resolve.ts';

const MOST = { variants: 64, characters: 1000 };

/** Keeps what `work` gives for a variant, for as long as each id that it looked up means the same plugin. */
export function remembered<P, T>(
  work: (variant: string, known: Lookup<P>) => T,
): (variant: string, known: Lookup<P>) => T {
  const byLookup = new WeakMap<Lookup<P>, Map<string, { value: T; seen: [string, P | undefined][] }>>();
  return (variant, known) => {
    const kept = byLookup.get(known) ?? new Map<string, { value: T; seen: [string, P | undefined][] }>();
    const found = kept.get(variant);
    if (found?.seen.every(([id, plugin]) => known.get(id) === plugin)) return found.value;
    const seen = new Map<string, P | undefined>();
    const value = work(variant, {
      get: (id) => seen.set(id, known.get(id)).get(id),
      idsLike: (id) => idsLike(id, known),
    });
    if (kept.size >= MOST.variants) kept.clear();
    if (variant.length <= MOST.characters) byLookup.set(known, kept.set(variant, { value, seen: [...seen] }));
    return value;
  };
}
