import { isExpected } from '../../core/errors.ts';
import { namedBoard } from './boards.ts';
import type { Site } from './site.ts';

/** Gives the host's featured variants that can be played now. One may name a mod that is hidden, or not yet published. */
export function featuredOn(site: Site): () => Promise<string[]> {
  const { settings, library, log } = site;
  let last: { revision: string; variants: Promise<string[]> } | undefined;
  const warned = new Set<string>();
  async function playable(variant: string): Promise<string[]> {
    try {
      await namedBoard(site, variant);
      warned.delete(variant);
      return [variant];
    } catch (error) {
      if (!isExpected(error)) last = undefined;
      else if (!warned.has(variant)) log.warn({ variant, reason: error.message }, 'A featured variant is left out.');
      warned.add(variant);
      return [];
    }
  }
  return () => {
    const { revision } = library.known;
    if (last?.revision !== revision)
      last = { revision, variants: Promise.all((settings.featured ?? []).map(playable)).then((each) => each.flat()) };
    return last.variants;
  };
}
