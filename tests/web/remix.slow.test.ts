import { expect, test } from 'vitest';
import { compileSource } from '../../core/compiler/compile.ts';
import { describePlugin } from '../../core/sandbox/describe.ts';
import { sandbox } from '../../host/package.ts';
import { shippedCatalogue } from '../../host/plugins/catalogue.ts';
import { remixed } from '../../web/pages/studio/remix.ts';

const REMIX = {
  id: 'fog-remix',
  name: `It's "fog" \\ \${1}\u2028`,
  remixOf: { id: 'fog', hash: '0123456789ab', author: "O'Hara'}); //" },
};
const manifestOf = (source) => describePlugin(sandbox(), compileSource(source)).manifest;
const sourceOf = (files: Record<string, string>) => ({ entry: Object.keys(files)[0], files });

function expectRemixed(source) {
  const [{ hooks, ...before }, after] = [manifestOf(source), manifestOf(remixed(source, REMIX))];
  expect({ ...after, hooks: Object.keys(after.hooks) }).toEqual({
    ...before,
    hooks: Object.keys(hooks),
    author: null,
    ...REMIX,
  });
}

test('a remix changes the fields where they stand', () => {
  const text = `export default definePlugin({
  id: 'fog',
  name: 'Fog',
  author: 'Ada', // Of the original.
  remixOf: { id: 'mist' },
  pieces: [{ id: 'fog', shape: ['#'] }],
});`;
  const remix = { id: 'fog-remix', name: 'Fog remix', remixOf: { id: 'fog', author: 'Ada' } };
  expect(remixed(sourceOf({ 'fog.ts': text }), remix).files).toEqual({
    'fog-remix.ts': `export default definePlugin({
  id: 'fog-remix',
  name: 'Fog remix',
  remixOf: { id: 'fog', author: 'Ada' },
   // Of the original.
  pieces: [{ id: 'fog', shape: ['#'] }],
});`,
  });
});

test.each([
  { 'a.js': `export default { "name": 'x' /* , */ , 'id': 'fog', author: 'Ada' }` },
  { 'a.ts': `const id = 'fog'; export default { id, tick() {} } satisfies object;` },
  { 'a.ts': `const more = { name: 'Fog', author: 'Ada' }; export default { id: 'fog', ...more };` },
  { 'a.ts': `export default { id: 'x', ['i' + 'd']: 'fog' };` },
  { 'a.ts': `const make = (given) => ({ id: 'fog', description: given.id }); export default make({ id: 'x' });` },
  { 'a.ts': `const skin = { id: 'fog', skin: { grid: '#123' } }; export default skin;` },
  {
    'index.ts': `export { default } from './original'; export const WIDTH = 6;`,
    'original.ts': `import { WIDTH } from './index'; export default { id: 'fog', tick() { WIDTH; } };`,
  },
])('a remix of %j is the same plugin under its new names', (files) => expectRemixed(sourceOf(files)));

test('every shipped plugin can be remixed', () => {
  for (const { source } of shippedCatalogue().plugins.values()) expectRemixed(source);
});
