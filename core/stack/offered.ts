// Which of a stack's options are worth a field in a form.
import { DEFAULT_RULES } from '../engine/rules.ts';
import type { Option, Rules } from '../plugin-api.ts';
import type { Manifest } from './manifest.ts';
import type { StackEntry } from './resolve.ts';

type Entry = StackEntry<{ manifest: Pick<Manifest, 'id' | 'role' | 'rules' | 'options'> }>;

/** By plugin id. Every option still resolves, offered or not. */
export function offeredOptions(entries: readonly Entry[]): Map<string, [name: string, option: Option][]> {
  const rules: Rules = Object.assign({ ...DEFAULT_RULES }, ...entries.map(({ plugin }) => plugin.manifest.rules));
  const all = entries.flatMap(({ plugin: { manifest }, options }) =>
    Object.entries(manifest.options).map(([name, option]) => {
      const isSet = options[name] !== option.default;
      // A value that was given outranks a default, and a plugin without a role has the last word in `setup`.
      return { id: manifest.id, name, option, isSet, rank: 2 * Number(isSet) + Number(!manifest.role) };
    }),
  );
  const ranked = all.toSorted((a, b) => a.rank - b.rank);
  const offered = all.filter((each) => {
    const { subject, onlyWith } = each.option;
    if (onlyWith && !each.isSet && (!rules[onlyWith] || rules[onlyWith] === 'off')) return false;
    return subject === undefined || each === ranked.findLast(({ option }) => option.subject === subject);
  });
  return new Map(
    entries.map(({ plugin: { manifest } }) => [
      manifest.id,
      offered.filter(({ id }) => id === manifest.id).map(({ name, option }) => [name, option]),
    ]),
  );
}
