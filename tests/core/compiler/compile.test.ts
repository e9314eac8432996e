import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { compileSource } from '../../../core/compiler/compile.ts';
import { decodeText } from '../../../core/compiler/text.ts';

const compile = (text, others = {}) => compileSource({ entry: 'a.ts', files: { 'a.ts': text, ...others } });
const TEXT = "// é\nexport default {\n  id: 'a' };\n";

test('a hash is the SHA-256 of the text, whatever its mark, line ends and encoding', () => {
  const hash = createHash('sha256').update(TEXT).digest('hex');
  const windows = `\ufeff${TEXT.replaceAll('\n', '\r\n')}`;
  const saved = [TEXT, windows, TEXT.replaceAll('\n', '\r'), decodeText(Buffer.from(windows, 'utf16le'))];
  expect(saved.map((text) => compile(text).hash)).toEqual(Array(4).fill(hash));
});

test('a hash covers the files that are imported, and no others', () => {
  const hash = (others) => compile("import './b.js';", others).hash;
  expect(hash({ 'b.ts': '1', 'c.ts': '1' })).toBe(hash({ 'b.ts': '1' }));
  expect(hash({ 'b.ts': '2' })).not.toBe(hash({ 'b.ts': '1' }));
});

test.each([
  ['../b.ts', 'outside'],
  ['./c/../../b.ts', 'outside'],
  ['/b.ts', 'outside'],
  ['node:fs', 'a package'],
  ['minosmith', 'a package'],
  ['./b', 'no such file'],
])('importing %s is refused at its line', (specifier, message) => {
  expect(() => compile(`\nimport x from '${specifier}';`)).toThrow(new RegExp(`^a.ts:2: cannot import.*${message}`));
});

test('a syntax error names its line', () => {
  expect(() => compile('const a = 1;\nconst = 2;')).toThrow(/^a.ts:2: SyntaxError/);
});

test.each([
  ['arrows', `${'(a = '.repeat(60)}1${') => 1'.repeat(60)}`],
  ['brackets', '['.repeat(200_000)],
])('deeply nested %s are refused, not parsed for ever', (_, text) => {
  expect(() => compile(text)).toThrow('nested too deeply');
});

test.each([
  ['shadows of an import', `import { a } from 'minosmith/plugin'; function f() { ${'var a;'.repeat(5000)} }`],
  ['terms of a sum', `1${'+1'.repeat(3000)}`],
  ['calls in a chain', `a${'.b()'.repeat(20_000)}`],
])('thousands of %s compile', (_, text) => {
  expect(compile(text).modules).toHaveLength(1);
});

test('a file counts if it is imported but not used, and not if only "import type" or "export type" names it', () => {
  const files = (text) => Object.keys(compile(text, { 'b.ts': 'export type T = 1;' }).source.files);
  for (const text of ["import { T } from './b';", "import { type T } from './b';", "export { type T } from './b';"])
    expect(files(text)).toEqual(['a.ts', 'b.ts']);
  for (const text of ["import type { T } from './b';", "export type { T } from './b';", "() => import('./b');"])
    expect(files(text)).toEqual(['a.ts']);
});

test('a megabyte of honest code or of line ends compiles', () => {
  const line = 'f(<T,>(a: T, b = [1, 2]) => (c: number) => ({ a, b, c: c < 2 ? (a) : b }));\n';
  expect(compile(line.repeat(13_000)).modules[0].code.split('\n')).toHaveLength(13_001);
  expect(compile('\r'.repeat(1_000_000)).source.files['a.ts']).toBe('\n'.repeat(1_000_000));
});
