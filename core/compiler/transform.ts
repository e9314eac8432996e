// Turns one file into the body of a function that behaves as the module would. sucrase strips the types and rewrites
// each use of an import. The rest is done here, as sucrase hoists nothing and miscompiles several forms of export.
import { transform } from 'sucrase/dist/index.js';
import { parse } from 'sucrase/dist/parser/index.js';
import { Refusal } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { type Export, type Outline, outlineOf } from './outline.ts';

export interface Transformed extends Pick<Outline, 'imports' | 'names'> {
  code: string;
}

export const TOO_DEEP = 'its code is nested too deeply, or too tangled to compile.';
/** Ordinary code is read a few times over. */
const MOST_READINGS = 100;

/**
 * sucrase runs outside the sandbox, and it backtracks and rescans: a few hundred bytes of nested arrow functions
 * can keep it busy for days. Counting its reads of the text gives a bound that is the same on every machine.
 */
function metered(text: string): string {
  let left = Math.min(MOST_READINGS * text.length, 10 * LIMITS.sourceBytes) + 100_000;
  const counted = <T>(read: T): T => {
    if (left-- === 0) throw new Refusal('too-deep', {}, TOO_DEEP);
    return read;
  };
  return Object.assign(Object(text), {
    charCodeAt: (index: number) => counted(text.charCodeAt(index)),
    slice: (start: number, end?: number) => counted(text.slice(start, end)),
  });
}

function define(name: string, fields: string): string {
  return `Object.defineProperty(exports, ${JSON.stringify(name)}, { ${fields} });`;
}

function exportAtStart({ name, local, kind }: Export): string {
  if (kind === 'function') return `exports.${name} = ${local};`;
  return define(name, `enumerable: true, configurable: true, get: () => ${local}`);
}

/** A plain property is quicker to read than a getter. */
function exportAtEnd({ name, local, kind }: Export): string {
  return kind === 'constant' ? define(name, `value: ${local}`) : '';
}

function withoutExports(text: string, { exportSpans }: Outline): string {
  let [kept, from] = ['', 0];
  for (const [start, end] of exportSpans) {
    kept += `${text.slice(from, start)};${text.slice(start, end).replace(/[^\n]/g, '')}`;
    from = end;
  }
  return kept + text.slice(from);
}

/** JavaScript goes through the TypeScript transform too, so that a file's name never changes its meaning. */
export function transformFile(path: string, given: string): Transformed {
  if (/\.json$/i.test(path)) {
    const code = `exports.__esModule = true; exports.default = JSON.parse(${JSON.stringify(given)});`;
    return { code, imports: [], names: ['default'] };
  }
  const text = given.replace(/^#!/, '//');
  const outline = outlineOf(text, parse(metered(text), false, true, false).tokens);
  const { imports, exports, names } = outline;
  // sucrase loads a module where it is first named, so naming each on a line in front hoists them all.
  const start = [
    exports.length > 0 ? 'export {};' : '',
    ...exports.map(exportAtStart),
    ...imports.map(({ specifier }) => `import ${JSON.stringify(specifier)};`),
  ].join('');
  const { code } = transform(metered(`${start}\n${withoutExports(text, outline)}`), {
    transforms: ['typescript', 'imports'],
    disableESTransforms: true,
    keepUnusedImports: true,
  });
  const cut = code.indexOf('\n');
  const loading = code.slice(0, cut).replace(/\brequire\('(.{0,1000}?)'\)/g, '__import("$1")');
  const end = exports.map(exportAtEnd).join('');
  return { code: `${loading}${code.slice(cut + 1)}${end && `\n;${end}`}`, imports, names };
}
