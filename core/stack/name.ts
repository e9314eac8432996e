// From a stack back to a variant's name. Many texts mean one stack, and all of them come back as the same name.
import { isExpected } from '../errors.ts';
import { type Lookup, resolveEntries, type Stackable, type StackEntry } from './resolve.ts';
import { printVariant, type VariantPart } from './variant.ts';

type Entries = readonly StackEntry<Stackable>[];

const bare = (name: string): VariantPart => ({ name, options: {} });

/** The fewest plugins to name so that, with those that they use, all come in the stack's order. */
function leadersOf(entries: Entries): string[] {
  const manifests = entries.map(({ plugin }) => plugin.manifest);
  const places = new Map(manifests.map(({ id }, place) => [id, place]));
  const uses = manifests.map(({ use }) => use.flatMap(([id]) => places.get(id) ?? []));
  const brings = (leader: number, first: number): boolean => {
    let next = first;
    const visit = (place: number): boolean =>
      place < next || (uses[place].every((used) => used < place && visit(used)) && place === next++);
    return visit(leader);
  };
  const leaders: string[] = [];
  for (let first = 0; first < manifests.length; ) {
    const leader = manifests.findLastIndex((_, place) => place === first || brings(place, first));
    leaders.push(manifests[leader].id);
    first = leader + 1;
  }
  return leaders;
}

/** What `parts` come to, if that is the plugins of `entries` in their order. */
function alike(parts: VariantPart[], entries: Entries, known: Lookup<Stackable>): Entries | undefined {
  try {
    const found = resolveEntries(parts, known);
    const isSame =
      found.length === entries.length && found.every((each, i) => each.plugin.hash === entries[i].plugin.hash);
    return isSame ? found : undefined;
  } catch (error) {
    if (isExpected(error)) return undefined;
    throw error;
  }
}

/** The options of `wanted` that `found` does not have, by plugin. */
function differences(found: Entries, wanted: Entries): VariantPart[] {
  return wanted.flatMap(({ plugin, options }, i) => {
    const other = Object.entries(options).filter(([key, value]) => {
      const there = found[i].options[key];
      return value !== there && JSON.stringify(value) !== JSON.stringify(there);
    });
    return other.length > 0 ? [{ name: plugin.manifest.id, options: Object.fromEntries(other) }] : [];
  });
}

function withOptions(parts: VariantPart[], entries: Entries, known: Lookup<Stackable>): VariantPart[] | undefined {
  const plain = alike(parts, entries, known);
  if (!plain) return undefined;
  const wanted = differences(plain, entries);
  if (wanted.length === 0) return parts;
  const inPlace = parts.map((part, i) =>
    parts.findLastIndex(({ name }) => name === part.name) === i
      ? (wanted.find(({ name }) => name === part.name) ?? part)
      : part,
  );
  const others = wanted.filter((part) => !inPlace.includes(part));
  // A later plugin's `use` may set the same option, and then only naming the plugin again has the last word.
  return [
    [...inPlace, ...others],
    [...parts, ...wanted],
  ].find((candidate) => {
    const found = alike(candidate, entries, known);
    return found && differences(found, entries).length === 0;
  });
}

/**
 * The names that resolve to exactly `entries`, made of their own plugins. First is what a player would call it: a game
 * that stands on its own base goes without it, and then the name with the base comes second. There is none if the
 * stack owes its shape to a plugin that is not in it.
 */
export function namesOf(entries: Entries, known: Lookup<Stackable>): string[] {
  let parts = leadersOf(entries).map(bare);
  if (!alike(parts, entries, known)) {
    // A plugin that comes before its rival keeps its role by being named again.
    const again = entries.flatMap(({ plugin: { manifest } }) => (manifest.role ? [bare(manifest.id)] : []));
    parts = [...parts, ...again];
    for (const part of again) {
      const shorter = parts.filter((other) => other !== part);
      if (alike(shorter, entries, known)) parts = shorter;
    }
  }
  const second = parts.length > 1 ? known.get(parts[1].name)?.manifest : undefined;
  const spell = (spelling: VariantPart[]): string[] => {
    const whole = withOptions(spelling, entries, known);
    return whole ? [printVariant(whole)] : [];
  };
  const withBase = spell(parts);
  const standsAlone = second && (withBase.length === 0 || (second.playable && second.base === parts[0].name));
  return standsAlone ? [...spell(parts.slice(1)), ...withBase] : withBase;
}
