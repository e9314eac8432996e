// What a variant's name means on this site today.
import { isExpected } from '../../../core/errors.ts';
import type { Listing } from '../../../core/stack/listing.ts';
import { namesOf } from '../../../core/stack/name.ts';
import { type Lookup, resolveVariant, type Stackable } from '../../../core/stack/resolve.ts';
import { parseVariant, printVariant } from '../../../core/stack/variant.ts';
import type { StoredBoard } from '../../store/boards.ts';

export type Known = Lookup<{ hash: string; manifest: Listing }>;

/** For where a refusal is never read, so that none looks for a likelier name. */
export function withoutAdvice<P>(get: (id: string) => P | undefined): Lookup<P> {
  return { get, idsLike: () => [] };
}

/** The board that `variant` names today. Its own name comes from its stack, whatever was typed. */
export function boardFor(known: Known, variant: string): StoredBoard {
  const { hash, ranking, rulesVersion, entries } = resolveVariant(variant, known);
  const plugins = entries.map(({ plugin: { hash, manifest }, options }) => ({
    id: manifest.id,
    name: manifest.name,
    hash,
    options,
  }));
  const [name = printVariant(parseVariant(variant))] = namesOf(entries, known);
  return { hash, variant: name, ranking, plugins, rulesVersion };
}

/** Undefined for a variant that no longer stacks. */
export function hashOfVariant(variant: string, known: Lookup<Stackable>): string | undefined {
  try {
    return resolveVariant(
      variant,
      withoutAdvice((id) => known.get(id)),
    ).hash;
  } catch (error) {
    if (isExpected(error)) return undefined;
    throw error;
  }
}

/** Whether it is one of the host's games, alone or with one of the host's goals, with every option at its default. */
export function earnsCoins({ hash, plugins }: StoredBoard, own: ReadonlyMap<string, Stackable>): boolean {
  if (plugins.some((plugin) => own.get(plugin.id)?.hash !== plugin.hash)) return false;
  const manifests = plugins.flatMap(({ id }) => own.get(id)?.manifest ?? []);
  const goal = manifests.find(({ role }) => role === 'goal');
  const variants = manifests.flatMap(({ id, playable }) =>
    playable ? [id, ...(goal ? [`${id}+${goal.id}`] : [])] : [],
  );
  return variants.some((variant) => hashOfVariant(variant, own) === hash);
}
