// A plugin's files behave as modules do, in whatever form they are written. Each case works out 3.
import { expect, test } from 'vitest';
import { folderWith } from '../../support/files.ts';
import { play } from '../../support/game.ts';

const showing = (value: string) => `{ id: 'x', setup(_, game) { game.show('value', ${value}); } }`;
const main = (top: string, value = '3') => `${top}\nexport default ${showing(value)};`;
const SUM = main("import { a, b } from './b';", 'a + b');

async function resultOf(index: string, b = '', others = {}) {
  const game = await play(`guideline+${folderWith({ 'index.ts': index, 'b.ts': b, ...others })}`);
  return game.fields.value;
}

test.for([
  'export const a = 1, b = 2;',
  'export const a: number = [0, 1].length - 1,\n  b = ((c, d) => c + d)(a, a)\nconst e = 0',
  'export let a: number, b = 2; a = 1;',
  'const c = { a: 1, b: 2 }\nexport const { a, b } = c',
  'const c = [1]\nexport const [a, b = 2] = c',
  'export const { c: [a], ...rest } = { c: [1], d: 2 }, b = rest.d;',
  'export { a, c as b };\nconst a = 1, c = 2;',
  'export { a, b }\nvar a = 1, b = 2',
  'type T = 1; interface U {} const a = 1, b = 2; export { a, T, type U, b, };',
  'export const a = 1; a: for (;;) break a; export const b = 2;',
  "export * from './c'; export const b = 2;",
  "import { a } from './c'; export { a }; export { two as b } from './c';",
  'exports.a = 1; exports.b = 2;',
  'export var a = 1, b; (() => { b = 2; })();',
  'export const a = 1, b = 2; export { a };',
])('names are exported by: %j', async (b) => {
  expect(await resultOf(SUM, b, { 'c.ts': 'export const a = 1, b = 9, two = 2;' })).toBe(3);
});

// biome-ignore format: a case to a line
test.for([
  ['a default named before it is made', `export { x as default };\nconst x = ${showing('3')};`],
  ['a default passed on', "export { default } from './b';", main('')],
  ['a mark and Windows line ends', `\ufeff${main('// a\r\n')}`],
  ['a shebang', `#!/usr/bin/env node\n${SUM}`, '#!/bin/false\nexport const a = 1, b = 2; // The end'],
  ['an import below its use', main("const c = a;\nimport { a } from './b';", 'c'), 'export const a = 3;'],
  ['a cycle', main("import { a } from './b'; export function f() { return 3; }", 'a'), "import { f } from '.'; export const a = f();"],
  ['a constant read back in a cycle', main("import { f } from './b'; export const a = 3; const c = f();", 'c'), "import { a } from '.'; export const f = () => a;"],
  ['a variable that changes', main("import { n, up } from './b'; up();", 'n'), 'let n = 0; export function up() { [n] = [3]; } export { n };'],
  ['enums', main("import { E, F } from './b';", 'E.a + F.b'), 'export enum E { a = 1 }\nexport const enum F { b = 2 }'],
  ['an abstract class', main("import { A } from './b';", 'A.n'), 'export abstract class A { static n = 3; abstract f(): void }'],
  ['overloads and generators', main("import { f, g } from './b';", 'f(...g())'), 'export function f(a: 3): 3;\nexport function f(a) { return a; }\nexport function* g() { yield 3; }'],
  ['names beyond ASCII', main("import { größe } from './b';", 'größe'), 'export const größe = 3;'],
  ['a default beside names', main("import a, { b } from './b'; import * as c from './b';", 'a + b * c.default'), 'export default 1; export const b = 2;'],
  ['a type with the name of a local', main("import { T } from './b'; function f(T: T) { return T; }", 'f(3)'), 'export type T = 3;'],
  ['types from files that hold no code', main("import type { T } from './absent'; import { U } from './types';")],
  ['JSON with an attribute', main("import data from './data.json' with { type: 'json' };", 'data.a')],
  ['words that only look like syntax', main("const a = { export: /require(a)/, import: `\nimport b from 'c';` };", "a.export.test('requirea') ? 3 : 0")],
  ['names that are texts', main("import { 'a-b' as a } from './b';", 'a'), "const a = 3; export { a as 'a-b' };"],
  ['JSON with an assertion', main("import data from './data.json' assert { type: 'json' };", 'data.a')],
  ['an import in a block', main("{ import { a } from './b'; }", 'a'), 'export const a = 3;'],
  ['a return at the top, and await as a name', `${main('var await;')}\nreturn;`],
  ['an enum in two parts', main("import { E } from './b';", 'E.a + E.b'), 'export enum E { a = 1 }\nexport enum E { b = 2 }'],
  ['a default in brackets', main("import a from './b';", 'a'), 'export /* default */ default (1 + 2);'],
  ['a default function with no name', main("import f from './b';", 'f()'), 'export default function () { return 3; }\n[0].length'],
  ['a file that only assigns to exports', main("import b from './b';", 'b.a'), 'exports.a = 3;'],
  ['a call that begins a line', main("import { f } from './b';\nlet n = 1\nf()\nif (!n) f()", 'f() + n'), 'let n = 0; export const f = () => ++n;'],
  ['a function that is no method', main("import { f } from './b';", 'f() + f`` + f?.()'), 'export function f() { return this ? 9 : 1; }'],
  ['the names that the compiler likes', main("import { a } from './b'; const _0 = 1, _1 = 1;", 'a + _0 + _1'), 'export const a = 1;'],
  ['a sum with every kind of operator', main('', '1 + 2 * 3 ** 2 - (4 - 1) * 5 - 1 || 9')],
  ['an instance of a class', "class P { id = 'x'; #n = 3; setup(_, game) { game.show('value', this.#n); } }\nexport default new P();"],
])('a plugin may have %s', async ([, index, b]) => {
  expect(await resultOf(index, b, { 'types.d.ts': 'export type U = 1;', 'data.json': '{ "a": 3 }' })).toBe(3);
});

test.for([
  '((a) => a)(2)',
  '(({ a }) => a)({ a: 2 })',
  '(function a() { return a.length + 2; })()',
  'class a { static n = a.length + 2; }.n',
  '(() => { { var a = 2; } return a; })()',
  '(() => { { function a() {} } return a + 1; })()',
  '((b = a) => { var a = 1; return a + b; })()',
  '(() => { try { throw 2; } catch (a) { return a; } })()',
  '(() => { for (const a of [2]) return a; })()',
  '(() => { switch (a) { case 1: const a = 2; return a; } })()',
  '(() => { a: for (;;) break a; return { a }.a + { [a]: 1 }[1]; })()',
  'new (class { a = a + 1; })().a',
])('an import is told from whatever else has its name: %s', async (two) => {
  expect(await resultOf(main("import { a } from './b';", `${two} + a`), 'export const a = 1;')).toBe(3);
});

// biome-ignore format: a case to a line
test.for([
  [main('namespace N { export const a = 3; }', 'N.a'), /index\.ts:2 .*A namespace is stripped/],
  [main("import { N } from './b';", 'N.a'), /index\.ts:1: .*A namespace is stripped/],
  [main("import { T } from './b';\nexport { T };"), /index\.ts:1: .*export type/],
  [main('\n@sealed class A {}'), /index\.ts:2 .*decorators cannot be used/],
  [main('\nclass A { accessor a = 1; }'), /index\.ts:2 .*accessor cannot be used/],
  [main('\nusing a = null;'), /index\.ts:2 .*using cannot be used/],
  [main('\nconst exports = 1;'), /index\.ts:2 .*"exports" is taken/],
  [main("import { a } from './data.json';", 'a'), /index\.ts:1: .*only a default export/],
  [main("import './data.json';"), /data\.json:3 .*SyntaxError/],
  [main('export {\n  a,\n};\nconst a = null.b;'), /index\.ts:4 .*TypeError/],
] as const)('what cannot run is refused at its line: %j', async ([index, message]) => {
  const b = 'export namespace N { export const a = 3; }\nexport type T = 1;';
  await expect(resultOf(index, b, { 'data.json': '{\n  "a": 3,\n}' })).rejects.toThrow(message);
});
