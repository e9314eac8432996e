// What a plugin declares, checked.
import * as check from '../check.ts';
import { HOOK_NAMES } from '../engine/plugins.ts';
import { checkRules } from '../engine/rules.ts';
import { checkDefinitions, type FullDefinition } from '../engine/shapes.ts';
import { BUILT_IN_ACTIONS } from '../engine/state.ts';
import { Refusal } from '../errors.ts';
import { checkDepth } from '../json.ts';
import { LIMITS } from '../limits.ts';
import type {
  ActionSettings,
  Json,
  MatchEvents,
  Options,
  Plugin,
  Role,
  Rules,
  Skin,
  StatStyle,
} from '../plugin-api.ts';
import { checkOptions } from './options.ts';
import type { Place } from './places.ts';
import { checkDropPoints, checkKicks, checkWhen, type Shortcuts } from './shortcuts.ts';
import { checkSkin } from './skin.ts';
import type { CompiledPlugin } from './source.ts';
import { parseName } from './variant.ts';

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

export type Credit = NonNullable<Plugin<Options>['remixOf']>;

export interface Manifest extends Shortcuts {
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
  actions: Record<string, ActionSettings>;
  ranking: Ranking | null;
  // These are left out unless the plugin has them.
  howTo?: string;
  remixOf?: Credit;
  /** The start of a hash, for each id in `use` that names a version. */
  versions?: Record<string, string>;
  stats?: Record<string, StatStyle>;
  /** The names of its services. */
  provides?: string[];
  needs?: string[];
  conflicts?: string[];
  skin?: Skin;
  /** The hooks that it has, and where each begins if that is known. A match hook is named as in 'match.judge'. */
  hooks: Record<string, Place | null>;
}

export interface LoadedPlugin extends CompiledPlugin {
  manifest: Manifest;
}

const FIELDS = [
  ...['id', 'name', 'description', 'author', 'version', 'playable', 'base', 'role', 'category'],
  ...['use', 'options', 'rules', 'pieces', 'actions', 'ranking'],
  ...['howTo', 'remixOf', 'stats', 'provides', 'needs', 'conflicts', 'skin', 'match'],
  ...['when', 'kicks', 'dropPoints'],
];

function checkId(value: unknown, field: string): string {
  return check.matching(value, field, /^[a-z\d-]{1,64}$/, '1 to 64 lower-case letters, digits and hyphens');
}

function checkUses(value: unknown): Pick<Manifest, 'use' | 'versions'> {
  const versions = new Map<string, string>();
  const checkName = (given: unknown, field: string): string => {
    const { name, version } = typeof given === 'string' ? parseName(given) : { name: given, version: undefined };
    const id = checkId(name, field);
    if (version && (versions.get(id) ?? version) !== version)
      check.refuse(field, `the same version of "${id}" as before it`, given);
    if (version) versions.set(id, version);
    return id;
  };
  const use = check.list(value, 'use', LIMITS.pluginsInStack, (each, field): [string, OptionValues] => {
    if (!Array.isArray(each)) return [checkName(each, field), {}];
    checkDepth(each[1], `${field}[1]`);
    return [checkName(each[0], `${field}[0]`), check.record(each[1] ?? {}, `${field}[1]`) as OptionValues];
  });
  return { use, ...(versions.size > 0 && { versions: Object.fromEntries(versions) }) };
}

type Checks<T> = { [K in keyof T]-?: (value: unknown, field: string) => T[K] };

/** Those of the fields that `given` has. */
function present<T>(given: Record<string, unknown>, prefix: string, checks: Checks<T>): T {
  const entries = Object.entries<(value: unknown, field: string) => unknown>(checks);
  return Object.fromEntries(
    entries.flatMap(([name, each]) => (given[name] === undefined ? [] : [[name, each(given[name], prefix + name)]])),
  ) as T;
}

const label = (value: unknown, field: string): string => check.text(value, field, 60);

function checkAction(value: unknown, field: string): ActionSettings {
  return present<ActionSettings>(check.record(value, field), `${field}.`, {
    label,
    key: (key, at) => check.matching(key, at, /^[A-Z][A-Za-z\d]{1,30}$/, 'a KeyboardEvent.code, such as "KeyB"'),
    repeat: check.boolean,
    hidden: check.boolean,
  });
}

export function checkCredit(value: unknown, field: string): Credit {
  const given = check.fields(value, field, ['id', 'hash', 'author']);
  return {
    id: checkId(given.id, `${field}.id`),
    ...present<Omit<Credit, 'id'>>(given, `${field}.`, {
      hash: (hash, at) => check.matching(hash, at, /^[\da-f]{8,64}$/, '8 to 64 digits of a hash'),
      author: (name, at) => check.text(name, at),
    }),
  };
}

function checkStatStyle(value: unknown, field: string): StatStyle {
  const given = check.fields(value, field, ['label', 'format', 'names', 'hidden']);
  return present<StatStyle>(given, `${field}.`, {
    label,
    format: (format, at) => check.oneOf(format, at, ['number', 'time', 'percent']),
    names: (names, at) => check.list(names, at, LIMITS.statNames, label),
    hidden: check.boolean,
  });
}

function checkStatStyles(value: unknown, field: string): Record<string, StatStyle> {
  const entries = check.list(
    Object.entries(check.record(value, field)),
    field,
    LIMITS.stats,
    (each) => each as [string, unknown],
  );
  return Object.fromEntries(
    entries.map(([name, style]) => [check.text(name, `a name in ${field}`), checkStatStyle(style, `${field}.${name}`)]),
  );
}

function checkServiceNames(value: unknown, field: string): string[] {
  return check.list(value, field, LIMITS.pluginsInStack, (name, at) => check.text(name, at, 64));
}

function checkProvides(value: unknown, field: string): string[] {
  const factories = check.record(value, field);
  for (const [name, factory] of Object.entries(factories))
    if (check.describeValue(factory) !== 'a function')
      check.refuse(`${field}.${name}`, 'a function that makes the service, as in (game) => ({ … })', factory);
  return checkServiceNames(Object.keys(factories), field);
}

/** Every action of a stack, the built-in ones first. */
export function actionsOf(manifests: readonly Pick<Manifest, 'actions'>[]): string[] {
  return [...new Set([...BUILT_IN_ACTIONS, ...manifests.flatMap(({ actions }) => Object.keys(actions))])];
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

type PlaceOf = (trace: string) => Place | undefined;

const MATCH_HOOKS = ['start', 'route', 'ended', 'judge'] as const satisfies readonly (keyof MatchEvents)[];
const isFunction = (value: unknown): boolean => check.describeValue(value) === 'a function';

export function hasMatchHooks({ hooks }: Pick<Manifest, 'hooks'>): boolean {
  return MATCH_HOOKS.some((name) => `match.${name}` in hooks);
}

/** `second` is the usual name of its second parameter. */
function checkHook(value: unknown, name: string, second: 'game' | 'match', placeOf: PlaceOf): Place | null {
  if (!isFunction(value)) check.refuse(name, `a function, as in ${name}(event, ${second}) { … }`, value);
  const { type, place } = value as { type?: unknown; place?: unknown };
  if (/^Async|Generator/.test(String(type))) {
    const what = String(type).startsWith('Async') ? 'async' : 'a generator';
    throw new Refusal(
      'async',
      { hook: name },
      `hook "${name}" cannot be ${what}. Use ${second}.after(frames, callback) to act later.`,
      [what, name],
    );
  }
  return placeOf(String(place)) ?? null;
}

function checkHooks(given: Record<string, unknown>, placeOf: PlaceOf): Manifest['hooks'] {
  const hooks: Manifest['hooks'] = {};
  for (const [name, value] of Object.entries(given)) {
    if (FIELDS.includes(name)) continue;
    check.known(
      name,
      isFunction(value) ? 'hook' : 'field',
      isFunction(value) ? HOOK_NAMES : [...FIELDS, ...HOOK_NAMES],
    );
    hooks[name] = checkHook(value, name, 'game', placeOf);
  }
  if (isFunction(given.match))
    check.refuse('match', 'an object of hooks, as in match: { judge(event, match) { … } }', given.match);
  for (const [name, value] of Object.entries(check.record(given.match ?? {}, 'match'))) {
    check.known(name, 'match hook', MATCH_HOOKS);
    hooks[`match.${name}`] = checkHook(value, name, 'match', placeOf);
  }
  return hooks;
}

/** `placeOf` finds a function in the source from the place that QuickJS gives for it. */
export function checkManifest(value: unknown, placeOf: PlaceOf): Manifest {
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
    ...checkUses(value.use ?? []),
    options: checkOptions(value.options ?? {}),
    rules: checkRules(value.rules ?? {}),
    pieces: checkDefinitions(value.pieces ?? [], 'pieces'),
    actions: check.named(value.actions ?? {}, 'actions', LIMITS.actions, checkAction),
    ranking: check.optional(value.ranking, 'ranking', checkRanking) ?? null,
    ...present<Pick<Manifest, 'howTo' | 'remixOf' | 'stats' | 'provides' | 'needs' | 'conflicts'>>(value, '', {
      howTo: (line, field) => check.text(line, field),
      remixOf: checkCredit,
      stats: checkStatStyles,
      provides: checkProvides,
      needs: checkServiceNames,
      conflicts: checkServiceNames,
    }),
    ...present<Shortcuts>(value, '', {
      when: (when) => checkWhen(when, hooks),
      kicks: checkKicks,
      dropPoints: checkDropPoints,
    }),
    ...(value.skin !== undefined && { skin: checkSkin(value) }),
    hooks,
  };
}
