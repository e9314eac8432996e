// Finding the plugins in a folder.
import { readdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { CODE_EXTENSION } from '../../core/compiler/paths.ts';
import { type ErrorData, errorToData, isExpected, messageOf, Refusal } from '../../core/errors.ts';
import { describePlugin } from '../../core/sandbox/describe.ts';
import type { LoadedPlugin } from '../../core/stack/manifest.ts';
import { resolveVariant, type Stack } from '../../core/stack/resolve.ts';
import type { CompiledPlugin } from '../../core/stack/source.ts';
import { SHIPPED_PLUGINS, sandbox } from '../package.ts';
import { indexOf, loadPlugin, readPlugin, type Touch } from './files.ts';
import { findPrebuilt, writePrebuilt } from './prebuilt.ts';
import { withReplacements } from './replace.ts';
import { writeShowcase } from './showcase.ts';

export interface Catalogue {
  /** By id, in order of id. */
  plugins: ReadonlyMap<string, LoadedPlugin>;
  /** Files that were skipped, and why. */
  problems: (ErrorData & { path: string })[];
}

const IGNORED = /^\.|^node_modules$|\.(test|spec|d|config)\.m?[jt]s$/i;

/** Code files and folders with an index, at any depth, in an order that no file system changes. */
function findPlugins(folder: string, visited: Set<string>, problems: Catalogue['problems']): string[] {
  const real = realpathSync(folder);
  if (visited.has(real)) return [];
  visited.add(real);
  return readdirSync(folder)
    .filter((name) => !IGNORED.test(name))
    .sort()
    .flatMap((name) => {
      const path = join(folder, name);
      try {
        if (!statSync(path).isDirectory()) return CODE_EXTENSION.test(name) ? [path] : [];
        return indexOf(path) ? [path] : findPlugins(path, visited, problems);
      } catch (error) {
        problems.push({ path, code: 'cannot-read', values: { path }, message: messageOf(error) });
        return [];
      }
    });
}

function importsOf(path: string, { modules }: CompiledPlugin): string[] {
  const home = statSync(path).isDirectory() ? path : dirname(path);
  return modules.slice(1).map((module) => join(home, module.path));
}

/** What came of reading a file or a folder: a plugin or a problem. */
export interface Reading {
  imports: string[];
  plugin?: LoadedPlugin;
  problem?: ErrorData;
}

type Read = (path: string) => Reading;

export function readCandidate(path: string, touch?: Touch): Reading {
  let imports: string[] = [];
  try {
    const compiled = readPlugin(path, touch);
    imports = importsOf(path, compiled);
    return { imports, plugin: describePlugin(sandbox(), compiled) };
  } catch (error) {
    const problem = isExpected(error)
      ? error
      : new Refusal('cannot-read', { path }, `It cannot be read: ${messageOf(error)}`);
    return { imports, problem: errorToData(problem) };
  }
}

/** A broken plugin is reported and skipped. A file that another imports need not be a plugin. `found` gets each one's path. */
export function scanFolder(
  folder: string,
  found = new Map<string, { path: string; plugin: LoadedPlugin }>(),
  read: Read = readCandidate,
): Catalogue {
  const problems: Catalogue['problems'] = [];
  const imported = new Set<string>();
  const paths = new Map(findPlugins(folder, new Set(), problems).map((path) => [path, findPrebuilt(path)]));
  // The build has found that these are no plugins, and they have not changed since.
  const parts = new Set([...paths].flatMap(([path, prebuilt]) => (prebuilt ? importsOf(path, prebuilt) : [])));
  for (const [path, prebuilt] of paths) {
    if (!prebuilt && parts.has(path)) continue;
    const { imports, plugin, problem }: Reading = prebuilt
      ? { imports: importsOf(path, prebuilt), plugin: prebuilt }
      : read(path);
    for (const file of imports) imported.add(file);
    if (problem) problems.push({ path, ...problem });
    if (!plugin) continue;
    const { id } = plugin.manifest;
    const twin = found.get(id);
    if (twin) {
      const message = `Duplicate id: ${twin.path} is already called "${id}". Rename one.`;
      problems.push({ path, ...errorToData(new Refusal('duplicate', { what: 'plugin', name: id }, message)) });
    } else found.set(id, { path, plugin });
  }
  return {
    plugins: inOrder([...found].map(([id, { plugin }]) => [id, plugin])),
    problems: problems.filter(
      ({ path }) =>
        !imported.has(path) && !imported.has(join(path, 'index.ts')) && !imported.has(join(path, 'index.js')),
    ),
  };
}

function inOrder(plugins: [string, LoadedPlugin][]): Map<string, LoadedPlugin> {
  return new Map([...new Map(plugins)].sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** A step of the build. */
export function prebuildShipped(): void {
  const found: Parameters<typeof scanFolder>[1] = new Map();
  const { plugins } = scanFolder(SHIPPED_PLUGINS, found);
  writePrebuilt(found.values());
  writeShowcase(plugins);
}

let shipped: Catalogue | undefined;

export function shippedCatalogue(): Catalogue {
  shipped ??= scanFolder(SHIPPED_PLUGINS);
  return shipped;
}

/** The shipped plugins and those in `folder`, which win where ids are equal. */
export function openCatalogue(folder?: string, read?: Read): Catalogue {
  if (folder === undefined) return shippedCatalogue();
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new Refusal('not-found', { what: 'folder', name: folder }, `There is no folder at ${resolve(folder)}.`);
  if (realpathSync(folder) === realpathSync(SHIPPED_PLUGINS)) return shippedCatalogue();
  const [base, own] = [shippedCatalogue(), scanFolder(folder, new Map(), read)];
  const plugins = inOrder([...withReplacements(base.plugins, own.plugins)]);
  return { plugins, problems: [...base.problems, ...own.problems] };
}

/** For a variant typed on this machine, which may name paths. */
export function resolveLocal(variant: string, catalogue: Catalogue = shippedCatalogue()): Stack {
  let { plugins } = catalogue;
  // Every path is loaded before any id is looked up.
  return resolveVariant(variant, { get: (id) => plugins.get(id), keys: () => plugins.keys() }, (path) => {
    const plugin = loadPlugin(path);
    plugins = withReplacements(plugins, new Map([[plugin.manifest.id, plugin]]));
    return plugin;
  });
}
