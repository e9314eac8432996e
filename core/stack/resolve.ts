// From a variant's name to the list of plugins that a game runs.

import * as check from '../check.ts';
import { RULES_VERSION } from '../engine/rules.ts';
import { type Cause, causeOf, PluginFault, Refusal } from '../errors.ts';
import { sortKeys } from '../json.ts';
import { LIMITS } from '../limits.ts';
import type { Json } from '../plugin-api.ts';
import { suggest } from '../suggest.ts';
import type { LoadedPlugin, Manifest, OptionValues, Ranking } from './manifest.ts';
import { checkOptionValue } from './options.ts';
import { findWords, locate } from './places.ts';
import { checkTogether } from './services.ts';
import { type CompiledModule, hashText, type PluginSource } from './source.ts';
import { isPath, parseVariant, type VariantPart, variantIn } from './variant.ts';
import { settleVersions } from './versions.ts';

/** Stacking needs no code, so a lobby can do it from a list of manifests. */
export interface Stackable {
  hash: string;
  manifest: Pick<
    Manifest,
    | 'id'
    | 'playable'
    | 'base'
    | 'role'
    | 'use'
    | 'options'
    | 'ranking'
    | 'stats'
    | 'provides'
    | 'needs'
    | 'conflicts'
    | 'skin'
    | 'versions'
  > & {
    /** These two are a server's. See `SiteListing`. */
    origin?: string;
    pins?: Record<string, string>;
  };
  source?: PluginSource;
  modules?: CompiledModule[];
}

export interface StackEntry<P = LoadedPlugin> {
  plugin: P;
  /** Every option, with defaults filled in. */
  options: OptionValues;
}

export interface Stack<P = LoadedPlugin> {
  variant: string;
  /** Covers the plugins' hashes, all option values and the rules version. */
  hash: string;
  /** The engine's behaviour that its games run under. */
  rulesVersion: number;
  entries: StackEntry<P>[];
  ranking: Ranking;
  /** The last skin that the variant names or uses. It is shown to a player who has picked none. */
  skin?: NonNullable<Manifest['skin']>;
}

/** The plugins by id. One that holds too many to go through gives `idsLike`: those that a mistyped id may mean. */
export type Lookup<P> = { get(id: string): P | undefined } & (
  | { keys(): Iterable<string> }
  | { idsLike(id: string): Iterable<string> }
);

type Use = readonly [id: string, options: OptionValues];

interface Mention {
  options: OptionValues;
  /** The plugin whose `use` this is, or none for the variant's own name. */
  by: Stackable | undefined;
}

/** A mistake in a plugin's `use` is shown at its line. */
function mistake(by: Stackable | undefined, { code, values, reason }: Cause, near: string[]): Error {
  if (!by?.source)
    return new Refusal(
      code,
      values,
      by ? `In plugin "${by.manifest.id}": ${reason}` : reason[0].toUpperCase() + reason.slice(1),
    );
  const place = findWords(by.modules ?? [], ['use', ...near]);
  return new PluginFault({ kind: 'error', code, values, reason, plugin: by.manifest.id, ...locate(by.source, place) });
}

export function idsLike(id: string, known: Lookup<unknown>): Iterable<string> {
  return 'idsLike' in known ? known.idsLike(id) : known.keys();
}

function noSuchPlugin(name: string, shown: string, known: Lookup<unknown>): Cause {
  const reason = `there is no plugin named ${shown}.${suggest(name, idsLike(name, known))}`;
  return { code: 'unknown-name', values: { kind: 'plugin', name }, reason };
}

/** Depth-first, each plugin once at its first place, skipping `removed` and so whatever only they use. */
function expand<P extends Stackable>(uses: readonly Use[], known: Lookup<P>, removed: ReadonlySet<P>) {
  const mentions = new Map<P, Mention[]>();
  /** Of two plugins with one role, the higher rank stays. Naming a plugin again in the variant raises it. */
  const ranks = new Map<P, number>();
  let rank = 0;
  const visit = ([id, options]: Use, users: P[]): void => {
    const by = users.at(-1);
    const plugin = known.get(id);
    if (!plugin) throw mistake(by, noSuchPlugin(id, check.describeValue(id), known), [id]);
    if (removed.has(plugin)) return;
    if (users.includes(plugin)) {
      const cycle = [...users.slice(users.indexOf(plugin)), plugin].map(({ manifest }) => manifest.id).join(' uses ');
      throw mistake(
        by,
        {
          code: 'cycle',
          values: { plugin: id },
          reason: `"use" goes round in a cycle: ${cycle}. Remove one of these.`,
        },
        [id],
      );
    }
    if (!mentions.has(plugin)) {
      if (mentions.size + users.length >= 4 * LIMITS.pluginsInStack) throw tooMany();
      for (const use of plugin.manifest.use) visit(use, [...users, plugin]);
      mentions.set(plugin, []);
    }
    if (!ranks.has(plugin) || by === undefined) ranks.set(plugin, rank++);
    mentions.get(plugin)?.push({ options, by });
  };
  for (const use of uses) visit(use, []);
  return { mentions, latestFirst: [...ranks].sort((a, b) => b[1] - a[1]).map(([plugin]) => plugin) };
}

/** In a variant that names no game, the plugin whose `base` goes under it. */
function offerOfBase<P extends Stackable>(uses: readonly Use[], known: Lookup<P>): P | undefined {
  const plugins = [...expand(uses, known, new Set()).mentions.keys()];
  if (plugins.some(({ manifest }) => manifest.playable && !manifest.base)) return undefined;
  return plugins.find(({ manifest }) => manifest.base);
}

function tooMany(): Refusal {
  return new Refusal(
    'over-limit',
    { what: 'plugins', limit: LIMITS.pluginsInStack },
    `A stack holds at most ${LIMITS.pluginsInStack} plugins.`,
  );
}

export function fillOptions({ manifest }: Stackable, mentions: readonly Mention[]): OptionValues {
  const names = Object.keys(manifest.options);
  const values = Object.fromEntries(names.map((name) => [name, manifest.options[name].default as Json]));
  for (const { options, by } of mentions) {
    for (const [name, value] of Object.entries(options)) {
      try {
        if (names.length === 0)
          throw new Refusal(
            'unknown-name',
            { kind: 'option', name, choices: [] },
            `"${manifest.id}" has no options, but was given "${name}".`,
          );
        check.known(name, `option of "${manifest.id}"`, names);
        values[name] = checkOptionValue(manifest.options[name], value, `option "${name}" of "${manifest.id}"`);
      } catch (error) {
        throw error instanceof Refusal
          ? mistake(by, { ...causeOf(error), values: { ...error.values, plugin: manifest.id, option: name } }, [
              manifest.id,
              name,
            ])
          : error;
      }
    }
  }
  return values;
}

/** `entries` is already in its final order. What was stored gives the `rulesVersion` that it was played under. */
export function stackOf<P extends Stackable>(
  variant: string,
  entries: StackEntry<P>[],
  rulesVersion: number = RULES_VERSION,
): Stack<P> {
  if (entries.length > LIMITS.pluginsInStack) throw tooMany();
  const hash = hashText(
    JSON.stringify([rulesVersion, entries.map(({ plugin, options }) => [plugin.hash, options])], sortKeys),
  );
  const ranking = entries.findLast(({ plugin }) => plugin.manifest.ranking)?.plugin.manifest.ranking;
  return { variant, hash, rulesVersion, entries, ranking: ranking ?? { by: [['score', 'high']], winnersOnly: false } };
}

/** Without `loadPath`, a path in the variant is refused: a server never reads one that a visitor names. */
export function resolveVariant<P extends Stackable>(
  variant: string,
  catalogue: Lookup<P>,
  loadPath?: (path: string) => P,
): Stack<P> {
  const parts = parseVariant(variant);
  if (parts.length > 4 * LIMITS.pluginsInStack) throw tooMany();
  const byPath = new Map<string, { path: string; plugin: P }>();
  const byId = parts.map((part): VariantPart => {
    const { name, options } = part;
    if (!isPath(name)) {
      if (loadPath && /[./\\]/.test(name))
        throw new Refusal(
          'unknown-name',
          { kind: 'plugin', name },
          `There is no plugin named ${check.describeValue(name)}. To name a file or a folder, put "./" in front.`,
        );
      return part;
    }
    if (!loadPath)
      throw new Refusal(
        'not-allowed',
        { action: 'load-path' },
        `Plugins are named by id here, not by a path such as ${check.describeValue(name)}.`,
      );
    const plugin = loadPath(name);
    const { id } = plugin.manifest;
    const twin = byPath.get(id);
    if (twin && twin.plugin.hash !== plugin.hash) {
      throw new Refusal(
        'duplicate',
        { what: 'plugin', name: id },
        `Duplicate id: ${twin.path} and ${name} are both called "${id}". Rename one.`,
      );
    }
    byPath.set(id, { path: name, plugin });
    return { name: id, options };
  });
  const known = {
    get: (id: string) => byPath.get(id)?.plugin ?? catalogue.get(id),
    idsLike: (id: string) => new Set([...idsLike(id, catalogue), ...byPath.keys()]),
  };
  const all = resolveEntries(byId, known);
  const entries = all.filter(({ plugin }) => !plugin.manifest.skin);
  const skin = all.findLast(({ plugin }) => plugin.manifest.skin)?.plugin.manifest.skin;
  if (skin && entries.length === 0) {
    const { id } = all[0].plugin.manifest;
    throw new Refusal(
      'stack-refused',
      { plugin: id },
      `"${id}" is a skin and not a game. Pick it in Settings, or name a game before it.`,
    );
  }
  const stack = stackOf(variantIn(variant), entries);
  checkTogether(stack.entries.map(({ plugin }) => plugin.manifest));
  return skin ? { ...stack, skin } : stack;
}

/** Every part names an id. Needs and conflicts are not checked, so this also serves for a part of a stack. */
export function resolveEntries<P extends Stackable>(parts: readonly VariantPart[], all: Lookup<P>): StackEntry<P>[] {
  const uses = parts.map(({ name, options }): Use => [name, options]);
  const known = { get: settleVersions(parts, all), idsLike: (id: string) => idsLike(id, all) };
  const offering = offerOfBase(uses, known);
  const base = offering?.manifest.base;
  if (base) {
    known.get = settleVersions(parts, all, offering);
    if (!known.get(base)) throw mistake(offering, noSuchPlugin(base, `"${base}"`, known), ['base', base]);
    uses.unshift([base, {}]);
  }

  // Settled from the end, so that a plugin which is itself on its way out removes nothing.
  const removed = new Set<P>();
  for (;;) {
    const { mentions, latestFirst } = expand(uses, known, removed);
    const rivalsOf = (winner: P): P[] =>
      latestFirst.filter(
        (other) => other !== winner && other.manifest.role && other.manifest.role === winner.manifest.role,
      );
    const losers = latestFirst.map(rivalsOf).find((rivals) => rivals.length > 0);
    if (!losers) return [...mentions].map(([plugin, each]) => ({ plugin, options: fillOptions(plugin, each) }));
    for (const loser of losers) removed.add(loser);
  }
}
