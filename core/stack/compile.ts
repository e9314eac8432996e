// From a plugin's files to code that QuickJS runs. Nothing here runs any of it.
import { transform } from 'sucrase';
import { messageOf, PluginFault, Refusal } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { nearest } from '../suggest.ts';
import { clarify } from './advice/clarify.ts';
import { checkImportedNames } from './imports.ts';
import { locate } from './places.ts';
import { type CompiledModule, type CompiledPlugin, hashSource, type PluginSource } from './source.ts';
import { normalizeText } from './text.ts';

/** The text at a path in the plugin's folder, or undefined if there is none. It may throw a `Refusal`. */
export interface ReadFile {
  (path: string): string | undefined;
  /** The names in the folder that holds `path`, for suggesting one. */
  beside?: (path: string) => string[];
}

export const CODE_EXTENSION = /\.m?[jt]s$/i;
const API = 'minosmith/plugin';
// Hides a plugin's own mentions of `require(` while those that sucrase writes are picked out.
const HIDDEN_REQUIRE = 'require/*\u0000*/(';

const TOO_DEEP = 'its code is nested too deeply, or too tangled to compile.';
/** Ordinary code is read a few times over. */
const MOST_READINGS = 100;

/**
 * sucrase runs outside the sandbox, and it backtracks and rescans: a few hundred bytes of nested arrow functions
 * can keep it busy for days. Counting its reads of the text gives a bound that is the same on every machine.
 */
function metered(text: string): string {
  let left = Math.min(MOST_READINGS * text.length, 10 * LIMITS.sourceBytes) + 100_000;
  const counted = <T>(read: T): T => {
    if (left-- === 0) throw new Refusal(TOO_DEEP);
    return read;
  };
  return Object.assign(Object(text), {
    charCodeAt: (index: number) => counted(text.charCodeAt(index)),
    slice: (start: number, end?: number) => counted(text.slice(start, end)),
  });
}

/** JavaScript goes through the TypeScript transform too, so that a file's name never changes its meaning. */
function toFunctionBody(path: string, text: string): { code: string; specifiers: Map<string, number> } {
  const specifiers = new Map<string, number>();
  if (/\.json$/i.test(path)) {
    return { code: `exports.__esModule = true; exports.default = JSON.parse(${JSON.stringify(text)});`, specifiers };
  }
  const { code } = transform(metered(text.replaceAll('require(', HIDDEN_REQUIRE)), {
    transforms: ['typescript', 'imports'],
    disableESTransforms: true,
    keepUnusedImports: true,
  });
  const lines = code.split('\n').map((line, index) =>
    line
      .replace(/\brequire\((['"])(.{0,1000}?)\1\)/g, (_call, _quote, specifier: string) => {
        if (!specifiers.has(specifier)) specifiers.set(specifier, index + 1);
        return `__import(${JSON.stringify(specifier)})`;
      })
      .replaceAll(HIDDEN_REQUIRE, 'require('),
  );
  return { code: lines.join('\n'), specifiers };
}

function candidatesFor(specifier: string, importer: string): string[] {
  if (!/^\.\.?(\/|$)/.test(specifier) || specifier.includes('\\')) {
    const what = /^([./\\]|[a-z]:[\\/]|file:)/i.test(specifier) ? 'a path outside its own folder' : 'a package';
    throw new Refusal(
      `cannot import "${specifier}", which is ${what}. A plugin imports only "${API}" and files in its own folder, as "./name".`,
    );
  }
  const names = importer.split('/').slice(0, -1);
  for (const name of specifier.split('/')) {
    if (name === '..' && names.pop() === undefined) {
      throw new Refusal(
        `cannot import "${specifier}", which is outside the plugin's own folder. Copy the file into it.`,
      );
    }
    if (name !== '..' && name !== '.' && name !== '') names.push(name);
  }
  const path = names.join('/');
  if (CODE_EXTENSION.test(path) || /\.json$/i.test(path)) return [path, path.replace(/js$/, 'ts')];
  const inside = path === '' ? 'index' : `${path}/index`;
  return [`${path}.ts`, `${path}.js`, `${path}.mjs`, `${inside}.ts`, `${inside}.js`];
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
      if (bytes > LIMITS.sourceBytes) throw new Refusal("a plugin's source is over the limit of 1 MB.");
      if (paths.length === LIMITS.filesInPlugin)
        throw new Refusal(`a plugin has at most ${LIMITS.filesInPlugin} files.`);
      return paths.push(path) - 1;
    }
    throw new Refusal(
      `cannot import "${name}": there is no such file in the plugin's folder.${suggestFile(name, read.beside?.(candidates[0]) ?? [])}`,
    );
  };
  const at = <T>(path: string, line: number | undefined, work: () => T): T => {
    try {
      return work();
    } catch (error) {
      const syntaxLine = (error as { loc?: { line: number } }).loc?.line;
      const message = messageOf(error).replace(/ \(\d+:\d+\)$/, '');
      const tooDeep = error instanceof RangeError ? TOO_DEEP : `SyntaxError: ${message}`;
      const found = syntaxLine ?? line;
      const place = found === undefined ? undefined : { path, line: found };
      const reason = error instanceof Refusal ? message : tooDeep;
      throw new PluginFault(clarify({ kind: 'error', reason, ...locate({ ...source, entry: path }, place) }, source));
    }
  };

  at(entry, undefined, () => {
    if (!CODE_EXTENSION.test(entry))
      throw new Refusal('a plugin is a .js or .ts file, or a folder with an index.js or index.ts.');
    add([entry], entry);
  });
  const modules: CompiledModule[] = [];
  // The loop also reaches the paths that it adds.
  for (const path of paths) {
    const { code, specifiers } = at(path, undefined, () => toFunctionBody(path, source.files[path]));
    specifiers.delete(API);
    const imports = [...specifiers].map(([name, line]) => [
      name,
      at(path, line, () => add(candidatesFor(name, path), name)),
    ]);
    modules.push({ path, code, imports: Object.fromEntries(imports) });
  }
  checkImportedNames(source, modules);
  return { source, hash: hashSource(source), modules };
}

/** For source that is already in memory: from a replay, an editor or an upload. */
export function compileSource({ entry, files, folder }: PluginSource): CompiledPlugin {
  return compilePlugin(entry, (path) => (Object.hasOwn(files, path) ? files[path] : undefined), folder);
}
