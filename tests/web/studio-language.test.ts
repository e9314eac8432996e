import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { HOOK_NAMES } from '../../core/engine/plugins.ts';
import { resolveVariant } from '../../core/stack/resolve.ts';
import { Session } from '../../core/timeline/session.ts';
import { sandbox } from '../../host/package.ts';
import { shippedCatalogue } from '../../host/plugins/catalogue.ts';
import { loadPlugin } from '../../host/plugins/files.ts';
import { Language } from '../../web/pages/studio/language/language.ts';
import { plugin, pluginText } from '../support/files.ts';

const built = (name: string) => JSON.parse(readFileSync(new URL(`../../dist/web/${name}`, import.meta.url), 'utf8'));
const language = new Language(built('studio-types.json'));

function problemsIn(files: Record<string, string>): string[] {
  language.open({ files, plugins: [] });
  return language.problems().map(({ path, line, message }) => `${path}:${line} ${message}`);
}

/** The cursor is at the bar. */
function place(fields: string, top = '') {
  const text = pluginText('a', fields, top);
  language.open({ files: { 'a.ts': text.replace('|', '') }, plugins: ['bag'] });
  return ['a.ts', text.indexOf('|')] as const;
}
const offered = (fields: string, top = '') => language.complete(...place(fields, top))?.options ?? [];

test('a plugin is offered every hook as a hook, and the fields that it lacks', () => {
  const options = offered('|');
  expect(options.flatMap(({ label, hook }) => (hook ? label : [])).sort()).toEqual([...HOOK_NAMES].sort());
  expect(options.map(({ label }) => label)).toContain('rules');
  expect(options.map(({ label }) => label)).not.toContain('id');
  expect(offered('match: { | }')).toContainEqual(expect.objectContaining({ label: 'judge', hook: 'event, match' }));
});

test.each([
  ['rules: { gr| }', 'gravity'],
  [`rules: { lockReset: '|' }`, 'step'],
  [`use: ['|']`, 'bag'],
  [`use: [['|', {}]]`, 'bag'],
  [`base: 'b|'`, 'bag'],
  ['score(event) { event.| }', 'points'],
  [`tick(_, game) { game.draw('a', [{ | }]) }`, 'sprite'],
  ['options: { bonus: { default: true } }, tick(_, game) { game.options.| }', 'bonus'],
  ['setup(event) { event.pieces.map((piece) => piece.|) }', 'pivot'],
])('%s is offered %s', (fields, label) => {
  expect(offered(fields).map((option) => option.label)).toContain(label);
});

test('a name is explained in the words of its comment', () => {
  expect(language.explain(...place('tick(_, game) { game.ran|dom(); }'))).toMatchObject({
    signature: expect.stringContaining('random(): number'),
    doc: expect.stringContaining('seeded stream'),
  });
  expect(language.describe(...place('de|'), 'deal').doc).toContain('joins the queue');
});

test('types reach across files, pictures, sounds and JSON, and a removed file is missed', () => {
  const top = `import { size } from './parts/size'; import gem from './gem.png'; import levels from './levels.json';`;
  const files = {
    'a.ts': pluginText('a', `use: ['any'], tick(_, game) { game.tone(size, levels.first); game.play(gem); }`, top),
    'levels.json': '{ "first": 1 }',
  };
  expect(problemsIn({ ...files, 'parts/size.ts': 'export const size = 1;' })).toEqual([]);
  expect(problemsIn({ ...files, 'parts/size.ts': `export const size = 'big';` })).toEqual([
    expect.stringMatching(/^a\.ts:\d+ Argument of type 'string'/),
  ]);
  expect(problemsIn(files)).toEqual([expect.stringContaining(`Cannot find module './parts/size'`)]);
});

test('JavaScript is checked too, without being asked for types', () => {
  const text = pluginText('a', 'score(event) { event.pionts += twice(1); }', 'const twice = (n) => 2 * n;');
  expect(problemsIn({ 'a.js': text })).toEqual([expect.stringContaining(`Did you mean 'points'?`)]);
});

test('the globals that are offered are those of the sandbox', () => {
  const fields = `ready() { console.log(Object.getOwnPropertyNames(globalThis).join()); }`;
  const stack = resolveVariant(`guideline+${plugin('peek', fields)}`, shippedCatalogue().plugins, loadPlugin);
  let real = [];
  const listener = (effect) => {
    if (effect.type === 'log') real = effect.text.split(',');
  };
  new Session(sandbox(), stack, { seed: 1, listener });
  const declared = offered('tick() { globalThis.| }').map(({ label }) => label);
  expect(declared.filter((name) => !real.includes(name))).toEqual([]);
  expect(real.filter((name) => !declared.includes(name) && name !== 'console')).toEqual(['InternalError']);
});

test('no template or shipped plugin opens with a type error', () => {
  const templates = Object.entries(built('studio.json').templates).map(([name, text]) => ({ [`${name}.ts`]: text }));
  const shipped = [...shippedCatalogue().plugins.values()].map(({ source }) => source.files);
  expect([...templates, ...shipped].flatMap(problemsIn)).toEqual([]);
});
