import { expect, test } from 'vitest';
import { compileSource } from '../../../core/compiler/compile.ts';

const compile = (entry: string, other: string) => () =>
  compileSource({ entry: 'a.ts', files: { 'a.ts': entry, 'b.ts': other, 'c.ts': 'export const x = 1;' } });

test.for([
  'export const x = 1;',
  'export let x: number;',
  'export const { y: x } = { y: 1 };',
  'export function x() {}',
  'export class x {}',
  'export enum x { one }',
  'const y = 1; export { y as x };',
  "export { x } from './c';",
  "export * from './c';",
  "export * as x from './c';",
])('a name may be exported by: %s', (other) => {
  expect(compile("import { x } from './b'; export default { x };", other)).not.toThrow();
});

test('a type may be imported like a value, and a whole module may be asked for what it lacks', () => {
  const entry = "import { T } from './b'; import * as b from './b'; const t: T = b.absent; export default { t };";
  expect(compile(entry, 'export interface T {}')).not.toThrow();
});

test('a name that is not exported is refused at its import', () => {
  const entry = "\nimport { WIDHT } from './b';\nexport default { WIDHT };";
  expect(compile(entry, 'export const WIDTH = 1;')).toThrow(/^a\.ts:2: .* Did you mean "WIDTH"\?/);
});
