// Modules run as functions, in which a name that was imported but never exported is merely undefined. This refuses
// it as real modules do. It reads sucrase's output, where types are gone and each use is spelt `_module.name`.
import { PluginFault } from '../errors.ts';
import { suggest } from '../suggest.ts';
import { blank } from './advice/code.ts';
import { locate } from './places.ts';
import type { CompiledModule, PluginSource } from './source.ts';

const API_EXPORTS = ['definePlugin'];

/** undefined where the names cannot be told without running it. */
function exportsOf({ code }: CompiledModule): Set<string> | undefined {
  if (/_createStarExport\(|\bmodule\.exports\b|\bexports\b(?!\.|, "__esModule"|, localName)/.test(code))
    return undefined;
  const found = code.matchAll(/\bexports\.\s*([\w$]+)|_createNamedExportFrom\(\w+, '([\w$]+)/g);
  return new Set([...found].map(([, own, passedOn]) => own ?? passedOn).filter((name) => name !== '__esModule'));
}

function problemWith(name: string, specifier: string, names: string[]): string {
  if (name !== 'default') return `"${specifier}" exports nothing named "${name}".${suggest(name, names)}`;
  return `"${specifier}" has no default export. Name what you import, in braces: import { ${names[0] ?? '…'} } from …`;
}

function faultAt(source: PluginSource, { path, code }: CompiledModule, at: number, reason: string): PluginFault {
  const line = code.slice(0, at).split('\n').length;
  return new PluginFault({ kind: 'error', reason, ...locate(source, { path, line }) });
}

/** sucrase turns `export const a = 1, b = 2` into code that neither declares nor exports b. */
function checkExports(source: PluginSource, module: CompiledModule): void {
  const at = module.code.search(/; exports\.([\w$]+) = \1 *,/);
  if (at < 0) return;
  throw faultAt(source, module, at, 'give each name its own export, as in: export const a = 1; export const b = 2;');
}

/** Throws a `PluginFault`. */
export function checkImportedNames(source: PluginSource, modules: readonly CompiledModule[]): void {
  for (const module of modules) checkExports(source, module);
  const exported = modules.map(exportsOf);
  for (const module of modules) {
    const { code, imports } = module;
    const aliases = new Map<string, { specifier: string; at: number }>();
    const declarations = /var (_\w+) = (?:__import\("([^"\n]*)"\)|_interopRequireDefault\((_\w+)\))/g;
    for (const { 1: alias, 2: specifier, 3: wrapped, index } of code.matchAll(declarations)) {
      const origin = specifier === undefined ? aliases.get(wrapped) : { specifier, at: index };
      if (origin) aliases.set(alias, origin);
    }
    for (const [, alias, name] of blank(code).matchAll(/(?<![\w$.])(_\w+)\.([\w$]+)/g)) {
      const origin = aliases.get(alias);
      if (!origin) continue;
      const { specifier, at } = origin;
      const names = specifier === 'minosmith/plugin' ? new Set(API_EXPORTS) : exported[imports[specifier]];
      if (!names || names.has(name)) continue;
      throw faultAt(source, module, at, problemWith(name, specifier, [...names].slice(0, 1000)));
    }
  }
}
