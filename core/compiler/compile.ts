// From a plugin's files to code that QuickJS runs. Nothing here runs any of it.

import { clarify } from '../diagnostics/clarify.ts';
import { messageOf, PluginFault, Refusal } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { lineAt, locate } from '../stack/places.ts';
import { type CompiledModule, type CompiledPlugin, hashSource, type PluginSource } from '../stack/source.ts';
import { nearest } from '../suggest.ts';
import { checkImport } from './imports.ts';
import { normalizeText } from './text.ts';
import { TOO_DEEP, type Transformed, transformFile } from './transform.ts';

/** The text at a path in the plugin's folder, or undefined if there is none. It may throw a `Refusal`. */
export interface ReadFile {
  (path: string): string | undefined;
  /** The names in the folder that holds `path`, for suggesting one. */
  beside?: (path: string) => string[];
}

export const CODE_EXTENSION = /\.m?[jt]s$/i;
const API = 'minosmith/plugin';
const API_EXPORTS = new Set(['definePlugin']);

function candidatesFor(specifier: string, importer: string): string[] {
  if (!/^\.\.?(\/|$)/.test(specifier) || specifier.includes('\\')) {
    const what = /^([./\\]|[a-z]:[\\/]|file:)/i.test(specifier) ? 'a path outside its own folder' : 'a package';
    throw new Refusal(
      'import-outside',
      { specifier, isPackage: what === 'a package' },
      `cannot import "${specifier}", which is ${what}. A plugin imports only "${API}" and files in its own folder, as "./name".`,
    );
  }
  const names = importer.split('/').slice(0, -1);
  for (const name of specifier.split('/')) {
    if (name === '..' && names.pop() === undefined) {
      throw new Refusal(
        'import-outside',
        { specifier, isPackage: false },
        `cannot import "${specifier}", which is outside the plugin's own folder. Copy the file into it.`,
      );
    }
    if (name !== '..' && name !== '.' && name !== '') names.push(name);
  }
  const path = names.join('/');
  if (CODE_EXTENSION.test(path) || /\.json$/i.test(path)) return [path, path.replace(/js$/, 'ts')];
  const inside = path === '' ? 'index' : `${path}/index`;
  return [`${path}.ts`, `${path}.js`, `${path}.mjs`, `${inside}.ts`, `${inside}.js`, `${path}.d.ts`];
}

function suggestFile(specifier: string, files: string[]): string {
  const cut = specifier.lastIndexOf('/') + 1;
  const typed = specifier.slice(cut);
  const names = files.map((file) => (typed.includes('.') ? file : file.replace(CODE_EXTENSION, '')));
  const best = nearest(typed, names);
  return best && best !== typed ? ` Did you mean "${specifier.slice(0, cut)}${best}"?` : '';
}

/** Reads `entry` and all that it imports. Throws a `PluginFault`. */
export function compilePlugin(entry: string, read: ReadFile, folder?: string): CompiledPlugin {
  const source: PluginSource = { entry, files: {}, ...(folder ? { folder } : {}) };
  const paths: string[] = [];
  let bytes = 0;

  const add = (candidates: string[], name: string): number => {
    for (const path of candidates) {
      if (paths.includes(path)) return paths.indexOf(path);
      const text = read(path);
      if (text === undefined) continue;
      source.files[path] = normalizeText(text);
      bytes += new TextEncoder().encode(source.files[path]).length;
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
      `cannot import "${name}": there is no such file in the plugin's folder.${suggestFile(name, read.beside?.(candidates[0]) ?? [])}`,
    );
  };
  /** `offset` is the place in the file to blame for an error that has none of its own. */
  const at = <T>(path: string, offset: number | undefined, work: () => T): T => {
    try {
      return work();
    } catch (error) {
      const syntaxLine = (error as { loc?: { line: number } }).loc?.line;
      const message = messageOf(error).replace(/ \(\d+:\d+\)$/, '');
      const tooDeep = error instanceof RangeError ? TOO_DEEP : `SyntaxError: ${message}`;
      const found = syntaxLine ?? (offset === undefined ? undefined : lineAt(source.files[path], offset));
      const place = found === undefined ? undefined : { path, line: found };
      const reason = error instanceof Refusal ? message : tooDeep;
      const { code, values } =
        error instanceof Refusal ? error : { code: error instanceof RangeError ? 'too-deep' : 'syntax', values: {} };
      throw new PluginFault(
        clarify({ kind: 'error', code, values, reason, ...locate({ ...source, entry: path }, place) }, source),
      );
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
  const files: Transformed[] = [];
  // The loop also reaches the paths that it adds.
  for (const path of paths) {
    const file = at(path, undefined, () => transformFile(path, source.files[path]));
    const imports: CompiledModule['imports'] = {};
    for (const { specifier, offset } of file.imports) {
      if (specifier === API || Object.hasOwn(imports, specifier)) continue;
      imports[specifier] = at(path, offset, () => add(candidatesFor(specifier, path), specifier));
    }
    files.push(file);
    modules.push({ path, code: file.code, imports });
  }
  const exported = files.map(({ names }) => names && new Set(names));
  modules.forEach(({ path, imports }, index) => {
    for (const each of files[index].imports) {
      const target = imports[each.specifier];
      const [names, text] =
        each.specifier === API ? [API_EXPORTS, ''] : [exported[target], source.files[paths[target]]];
      if (names) at(path, each.offset, () => checkImport(each, names, text));
    }
  });
  return { source, hash: hashSource(source), modules };
}

/** For source that is already in memory: from a replay, an editor or an upload. */
export function compileSource({ entry, files, folder }: PluginSource): CompiledPlugin {
  return compilePlugin(entry, (path) => (Object.hasOwn(files, path) ? files[path] : undefined), folder);
}
