// Which version of each plugin a stack takes. It holds one of each.
import { Refusal } from '../errors.ts';
import type { Stackable } from './resolve.ts';
import { printName, type VariantPart } from './variant.ts';

/** `get` also takes `id@HASH`. One that knows a single version of each plugin need not understand that. */
interface Finder<P> {
  get(name: string): P | undefined;
}

interface Wish {
  version: string;
  /** The plugin that asks for it, or none for the variant's own name. */
  by?: string;
}

type Wishes = ReadonlyMap<string, Wish>;

interface Choice<P> {
  plugin: P | undefined;
  wish: Wish;
  /** What holds for the plugins under it. */
  above: Wishes;
  rival?: Wish;
}

/** A choice can lead to other plugins, and so to other choices. Real stacks settle in two passes. */
const MOST_PASSES = 8;
const MOST_VISITS = 1024;

export function findVersion<P extends { hash: string }>(id: string, version: string, known: Finder<P>): P | undefined {
  const offered = known.get(id);
  return offered?.hash.startsWith(version) ? offered : known.get(printName({ name: id, version }));
}

/** A pin from publishing gives way to a draft or to a plugin of the host's that has taken the id. */
function wishesOf({ manifest: { id: by, versions = {}, pins = {} } }: Stackable, known: Finder<Stackable>) {
  return Object.entries({ ...versions, ...pins }).flatMap(([id, version]): [string, Wish][] => {
    const offered = known.get(id);
    const isTaken = offered && offered.manifest.origin !== 'published' && offered.hash !== version;
    return isTaken && !Object.hasOwn(versions, id) ? [] : [[id, { version, by }]];
  });
}

function refusalOf(id: string, { wish, rival }: Choice<unknown>): Refusal {
  const nameOf = ({ version }: Wish): string => printName({ name: id, version: version.slice(0, 12) });
  const asks = (each: Wish): string => `${each.by ? `"${each.by}"` : 'The variant'} needs ${nameOf(each)}`;
  if (!rival)
    return new Refusal(
      'unknown-name',
      { kind: 'version', name: printName({ name: id, version: wish.version }) },
      `${asks(wish)}, and there is no such version here.`,
    );
  return new Refusal(
    'two-versions',
    { plugin: id, versions: [wish.version, rival.version] },
    `A stack holds one version of "${id}". ${asks(wish)}. ${asks(rival)}. To choose, name one of them yourself.`,
  );
}

/**
 * A plugin's wish holds for all that is under it, and the variant's for everything. Where an id is given with no wish,
 * it means the version that is wished for elsewhere, or else the one on offer. `onBase` is stacked on its `base`.
 */
export function settleVersions<P extends Stackable>(
  parts: readonly VariantPart[],
  known: Finder<P>,
  onBase?: P,
): (id: string) => P | undefined {
  let settled = new Map<string, Choice<P>>();
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const choices = new Map<string, Choice<P>>();
    const seen = new Set<P>();
    const choose = (id: string, wish: Wish, above: Wishes): Choice<P> => {
      const choice = { plugin: findVersion(id, wish.version, known), wish, above };
      const first = choices.get(id);
      if (!first || (first.plugin && !choice.plugin)) choices.set(id, choice);
      else if (first.plugin && first.plugin !== choice.plugin) first.rival = wish;
      return choice;
    };
    const visit = (id: string, wishes: Wishes): void => {
      const wish = wishes.get(id);
      const { plugin = known.get(id), above = wishes } = (wish ? choose(id, wish, wishes) : settled.get(id)) ?? {};
      if (!plugin || seen.has(plugin) || seen.size >= MOST_VISITS) return;
      seen.add(plugin);
      const own = wishesOf(plugin, known);
      const below = own.length > 0 ? new Map([...own, ...above]) : above;
      const { use, base } = plugin.manifest;
      for (const [used] of use) visit(used, below);
      if (base && plugin === onBase) visit(base, below);
    };
    const named = new Map<string, Wish>();
    for (const { name, version } of parts) if (version) named.set(name, choose(name, { version }, named).wish);
    for (const { name } of parts) visit(name, named);
    const isSame =
      choices.size === settled.size && [...choices].every(([id, { plugin }]) => settled.get(id)?.plugin === plugin);
    settled = choices;
    if (isSame) break;
  }
  return (id) => {
    const choice = settled.get(id);
    if (choice && (!choice.plugin || choice.rival)) throw refusalOf(id, choice);
    return choice?.plugin ?? known.get(id);
  };
}
