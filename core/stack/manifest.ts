// What a plugin declares, checked.
import * as check from '../check.ts';
import { HOOK_NAMES } from '../engine/plugins.ts';
import { checkRules } from '../engine/rules.ts';
import { checkDefinitions, type FullDefinition } from '../engine/shapes.ts';
import { BUILT_IN_ACTIONS } from '../engine/state.ts';
import { Refusal } from '../errors.ts';
import { checkDepth } from '../json.ts';
import { LIMITS } from '../limits.ts';
import type { Json, Options, Plugin, Role, Rules } from '../plugin-api.ts';
import { checkOptions } from './options.ts';
import type { Place } from './places.ts';
import type { CompiledPlugin } from './source.ts';

/** In the order that their hooks run. */
export const ROLES = [
  'pieces',
  'randomizer',
  'rotation',
  'scoring',
  'speed',
  'goal',
] as const satisfies readonly Role[];

export type Ranking = NonNullable<Plugin<Options>['ranking']>;
export type OptionValues = Record<string, Json>;

export interface Manifest {
  id: string;
  name: string;
  description: string;
  author: string | null;
  version: string | null;
  playable: boolean;
  base: string | null;
  role: Role | null;
  category: string | null;
  use: [id: string, options: OptionValues][];
  options: Options;
  rules: Partial<Rules>;
  pieces: FullDefinition[];
  actions: Record<string, { label: string; key: string }>;
  ranking: Ranking | null;
  /** The hooks that it has, and where each begins if that is known. */
  hooks: Record<string, Place | null>;
}

export interface LoadedPlugin extends CompiledPlugin {
  manifest: Manifest;
}

const FIELDS = [
  ...['id', 'name', 'description', 'author', 'version', 'playable', 'base', 'role', 'category'],
  ...['use', 'options', 'rules', 'pieces', 'actions', 'ranking'],
];

function checkId(value: unknown, field: string): string {
  return check.matching(value, field, /^[a-z\d-]{1,64}$/, '1 to 64 lower-case letters, digits and hyphens');
}

function checkUse(value: unknown, field: string): [string, OptionValues] {
  if (!Array.isArray(value)) return [checkId(value, field), {}];
  checkDepth(value[1], `${field}[1]`);
  return [checkId(value[0], `${field}[0]`), check.record(value[1] ?? {}, `${field}[1]`) as OptionValues];
}

function checkActions(value: unknown): Manifest['actions'] {
  const actions = check.named(value, 'actions', LIMITS.actions, (each, field) => {
    const { label, key } = check.record(each, field);
    return {
      label: check.text(label, `${field}.label`, 60),
      key: check.matching(key, `${field}.key`, /^[A-Z][A-Za-z\d]{1,30}$/, 'a KeyboardEvent.code, such as "KeyB"'),
    };
  });
  const taken = BUILT_IN_ACTIONS.find((name) => name in actions);
  if (taken)
    throw new Refusal(
      'duplicate',
      { what: 'action', name: taken },
      `actions.${taken} is one of the engine's own. Give it another name.`,
      ['actions', taken],
    );
  return actions;
}

function checkRanking(value: unknown): Ranking {
  const { by, winnersOnly } = check.record(value, 'ranking');
  const order = check.list(by, 'ranking.by', 8, (each, field): Ranking['by'][number] => {
    if (!Array.isArray(each)) return check.refuse(field, "a pair such as ['score', 'high']", each);
    return [check.text(each[0], `${field}[0]`), check.oneOf(each[1], `${field}[1]`, ['high', 'low'])];
  });
  if (order.length === 0) check.refuse('ranking.by', 'a list of at least one stat', by);
  return { by: order, winnersOnly: check.boolean(winnersOnly ?? false, 'ranking.winnersOnly') };
}

function checkHooks(given: Record<string, unknown>, placeOf: (trace: string) => Place | undefined): Manifest['hooks'] {
  const hooks: Manifest['hooks'] = {};
  for (const [name, value] of Object.entries(given)) {
    if (FIELDS.includes(name)) continue;
    const isFunction = check.describeValue(value) === 'a function';
    check.known(name, isFunction ? 'hook' : 'field', isFunction ? HOOK_NAMES : [...FIELDS, ...HOOK_NAMES]);
    if (!isFunction) check.refuse(name, `a function, as in ${name}(event, game) { … }`, value);
    const { type, place } = value as { type?: unknown; place?: unknown };
    if (/^Async|Generator/.test(String(type))) {
      const what = String(type).startsWith('Async') ? 'async' : 'a generator';
      throw new Refusal(
        'async',
        { hook: name },
        `hook "${name}" cannot be ${what}. Use game.after(frames, callback) to act later.`,
        [what, name],
      );
    }
    hooks[name] = placeOf(String(place)) ?? null;
  }
  return hooks;
}

/** `placeOf` finds a function in the source from the place that QuickJS gives for it. */
export function checkManifest(value: unknown, placeOf: (trace: string) => Place | undefined): Manifest {
  if (!check.isRecord(value)) {
    const found = check.describeValue(value);
    const problem =
      found === 'undefined' ? 'there is no default export' : `the default export is ${found}, not a plugin`;
    throw new Refusal('no-definition', {}, `${problem}. Write: export default definePlugin({ id: 'my-plugin' });`, [
      'definePlugin(',
      'export default',
    ]);
  }
  const hooks = checkHooks(value, placeOf);
  const id = checkId(value.id, 'id');
  const text = (name: string, max?: number): string | null =>
    check.optional(value[name], name, (each) => check.text(each, name, max)) ?? null;
  return {
    id,
    name: text('name') || id,
    description: text('description', LIMITS.longText) ?? '',
    author: text('author'),
    version: text('version'),
    playable: check.boolean(value.playable ?? false, 'playable'),
    base: check.optional(value.base, 'base', checkId) ?? null,
    role: check.optional(value.role, 'role', (role) => check.oneOf(role, 'role', ROLES)) ?? null,
    category: text('category', 40),
    use: check.list(value.use ?? [], 'use', LIMITS.pluginsInStack, checkUse),
    options: checkOptions(value.options ?? {}),
    rules: checkRules(value.rules ?? {}),
    pieces: checkDefinitions(value.pieces ?? [], 'pieces'),
    actions: checkActions(value.actions ?? {}),
    ranking: check.optional(value.ranking, 'ranking', checkRanking) ?? null,
    hooks,
  };
}
