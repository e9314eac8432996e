// From a plugin's files to code that QuickJS runs. Nothing here runs any of it.

import { ASSET_EXTENSION, assetOf } from '../assets.ts';
import { gatherFacts } from '../diagnostics/gather.ts';
import { explainSyntax, idAmong } from '../diagnostics/syntax.ts';
import { causeOf, PluginFault, Refusal } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { locate } from '../stack/places.ts';
import { type CompiledModule, type CompiledPlugin, hashSource, type PluginSource } from '../stack/source.ts';
import { parseFile, Unparsable } from '../syntax/parse.ts';
import { tokensOf } from '../syntax/tokens.ts';
import { checkImport } from './imports.ts';
import { type Outline, outlineOf } from './outline.ts';
import { API, CODE_EXTENSION, candidatesFor, explainMissing } from './paths.ts';
import { normalizeText } from './text.ts';
import { transformFile } from './transform.ts';

/** The text at a path in the plugin's folder, or undefined if there is none. It may throw a `Refusal`. */
export interface ReadFile {
  (path: string): string | undefined;
  /** The hash of the picture or sound at a path, likewise. */
  asset?: (path: string) => string | undefined;
  /** The names in the folder that holds `path`, for suggesting one. */
  beside?: (path: string) => string[];
}

const API_EXPORTS = new Set(['definePlugin']);

type Compiled = Pick<CompiledModule, 'code' | 'facts'> & { outline: Outline };

function exporting(expression: string): Compiled {
  const code = `exports.__esModule = true; exports.default = ${expression};`;
  return { code, outline: { imports: [], exports: [], names: ['default'], isOpen: false, isModule: true } };
}

function compileFile(path: string, { files, assets }: PluginSource): Compiled {
  if (assets && ASSET_EXTENSION.test(path)) return exporting(JSON.stringify(assetOf(assets[path], path)));
  const text = files[path];
  if (/\.json$/i.test(path)) return exporting(`JSON.parse(${JSON.stringify(text)})`);
  const tree = parseFile(text);
  const outline = outlineOf(tree, text);
  return { code: transformFile(tree, outline), facts: gatherFacts(tree, text), outline };
}

/** `given` is the line to blame for an error that has none of its own. */
function faultIn(source: PluginSource, path: string, given: number | undefined, error: Refusal | Unparsable) {
  const line = error instanceof Unparsable ? error.line : given;
  const place = locate({ ...source, entry: path }, line === undefined ? undefined : { path, line });
  if (error instanceof Refusal) return new PluginFault({ kind: 'error', ...causeOf(error), ...place });
  if (error.code === 'too-deep') {
    const reason = 'its code is nested too deeply, or too tangled to compile.';
    return new PluginFault({ kind: 'error', code: error.code, values: {}, reason, ...place });
  }
  const reason = `SyntaxError: ${explainSyntax(error, tokensOf(source.files[path]))}`;
  const plugin = error.isTypeScript ? idAmong(tokensOf(source.files[source.entry])) : undefined;
  return new PluginFault({ kind: 'error', code: 'syntax', values: {}, reason, plugin, ...place });
}

/** Reads `entry` and all that it imports. Throws a `PluginFault`. */
export function compilePlugin(entry: string, read: ReadFile, folder?: string): CompiledPlugin {
  const source: PluginSource = { entry, files: {}, ...(folder ? { folder } : {}) };
  const paths: string[] = [];
  let bytes = 0;

  const add = (candidates: string[], name: string): number => {
    for (const path of candidates) {
      if (paths.includes(path)) return paths.indexOf(path);
      const isAsset = ASSET_EXTENSION.test(path);
      const found = isAsset ? read.asset?.(path) : read(path);
      if (found === undefined) continue;
      if (isAsset) source.assets = { ...source.assets, [path]: found };
      else {
        source.files[path] = normalizeText(found);
        bytes += new TextEncoder().encode(source.files[path]).length;
      }
      if (bytes > LIMITS.sourceBytes)
        throw new Refusal(
          'over-limit',
          { what: 'source-bytes', limit: LIMITS.sourceBytes },
          "a plugin's source is over the limit of 1 MB.",
        );
      if (paths.length === LIMITS.filesInPlugin)
        throw new Refusal(
          'over-limit',
          { what: 'files', limit: LIMITS.filesInPlugin },
          `a plugin has at most ${LIMITS.filesInPlugin} files.`,
        );
      return paths.push(path) - 1;
    }
    throw new Refusal(
      'not-found',
      { what: 'import', name },
      `cannot import "${name}": ${explainMissing(name, read.beside?.(candidates[0]) ?? [])}`,
    );
  };
  const at = <T>(path: string, line: number | undefined, work: () => T): T => {
    try {
      return work();
    } catch (error) {
      throw error instanceof Refusal || error instanceof Unparsable ? faultIn(source, path, line, error) : error;
    }
  };

  at(entry, undefined, () => {
    if (!CODE_EXTENSION.test(entry))
      throw new Refusal(
        'not-a-plugin',
        { path: entry },
        'a plugin is a .js or .ts file, or a folder with an index.js or index.ts.',
      );
    add([entry], entry);
  });
  const modules: CompiledModule[] = [];
  const outlines: Outline[] = [];
  // The loop also reaches the paths that it adds.
  for (const path of paths) {
    const { outline, ...compiled } = at(path, undefined, () => compileFile(path, source));
    const imports: CompiledModule['imports'] = {};
    for (const { specifier, line } of outline.imports) {
      if (specifier === API || Object.hasOwn(imports, specifier)) continue;
      imports[specifier] = at(path, line, () => add(candidatesFor(specifier, path), specifier));
    }
    outlines.push(outline);
    modules.push({ path, ...compiled, imports });
  }
  const exported = outlines.map(({ names, isOpen }) => (isOpen ? undefined : new Set(names)));
  modules.forEach(({ path, imports }, index) => {
    for (const each of outlines[index].imports) {
      const target = imports[each.specifier];
      const [names, text] =
        each.specifier === API ? [API_EXPORTS, ''] : [exported[target], source.files[paths[target]] ?? ''];
      if (names) at(path, each.line, () => checkImport(each, names, text));
    }
  });
  return { source, hash: hashSource(source), modules };
}

/** For source that is already in memory: from a replay, an editor or an upload. */
export function compileSource({ entry, files, assets = {}, folder }: PluginSource): CompiledPlugin {
  const from = (table: Record<string, string>) => (path: string) =>
    Object.hasOwn(table, path) ? table[path] : undefined;
  return compilePlugin(entry, Object.assign(from(files), { asset: from(assets) }), folder);
}
