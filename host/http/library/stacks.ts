// What a variant's name means on this site today.

import { isExpected, Refusal } from '../../../core/errors.ts';
import type { Listing } from '../../../core/stack/listing.ts';
import { namesOf } from '../../../core/stack/name.ts';
import { idsLike, type Lookup, resolveVariant, type Stack, type Stackable } from '../../../core/stack/resolve.ts';
import { statStylesOf, stylesField } from '../../../core/stack/stats.ts';
import { parseVariant, printVariant } from '../../../core/stack/variant.ts';
import type { StoredBoard } from '../../store/boards.ts';
import { remembered } from './remembered.ts';

export type Known = Lookup<{ hash: string; manifest: Listing }>;

/** For where a refusal is never read, so that none looks for a likelier name. */
export function withoutAdvice<P>(get: (id: string) => P | undefined): Lookup<P> {
  return { get, idsLike: () => [] };
}

/** Stacking hashes every option's value in one piece, on the thread that answers requests. */
const OPTION_BYTES = 2 ** 20;
const weights = new WeakMap<object, number>();

function weightOf({ manifest }: Stackable): number {
  if (!('origin' in manifest && manifest.origin === 'published')) return 0;
  const weight = weights.get(manifest) ?? JSON.stringify([manifest.options, manifest.use]).length;
  weights.set(manifest, weight);
  return weight;
}

/** As `resolveVariant`, but it refuses mods whose options together are too large to rank or referee. */
export function resolveAffordably<P extends Stackable>(variant: string, known: Lookup<P>): Stack<P> {
  const met = new Set<P>();
  let bytes = 0;
  const get = (id: string): P | undefined => {
    const plugin = known.get(id);
    if (!plugin || met.has(plugin)) return plugin;
    met.add(plugin);
    bytes += weightOf(plugin);
    if (bytes <= OPTION_BYTES) return plugin;
    throw new Refusal(
      'over-limit',
      { what: 'option-bytes', limit: OPTION_BYTES },
      'These mods declare over 1 MB of options together, which is more than this server ranks or referees. Use fewer.',
    );
  };
  return resolveVariant(variant, { get, idsLike: (id) => idsLike(id, known) });
}

const boardOf = remembered((variant, known: Known): StoredBoard => {
  const { hash, ranking, rulesVersion, entries } = resolveAffordably(variant, known);
  const plugins = entries.map(({ plugin: { hash, manifest }, options }) => ({
    id: manifest.id,
    name: manifest.name,
    hash,
    options,
  }));
  const [name = printVariant(parseVariant(variant))] = namesOf(entries, known);
  const styles = stylesField(statStylesOf({ entries }), [...ranking.by.map(([stat]) => stat), 'score']);
  return { hash, variant: name, ranking, ...styles, plugins, rulesVersion };
});

/** The board that `variant` names today. Its own name comes from its stack, whatever was typed. */
export function boardFor(known: Known, variant: string): StoredBoard {
  return boardOf(variant, known);
}

/** Undefined for a variant that no longer stacks. */
export const hashOfVariant: (variant: string, known: Lookup<Stackable>) => string | undefined = remembered(
  (variant, known) => {
    try {
      return resolveAffordably(
        variant,
        withoutAdvice((id) => known.get(id)),
      ).hash;
    } catch (error) {
      if (isExpected(error)) return undefined;
      throw error;
    }
  },
);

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
