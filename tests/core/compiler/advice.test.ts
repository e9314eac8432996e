// Advice follows the code, whatever its comments, texts and layout say. "←" marks the line to be blamed.
import { expect, test } from 'vitest';
import { compileSource } from '../../../core/compiler/compile.ts';
import { describePlugin } from '../../../core/sandbox/describe.ts';
import { resolveVariant } from '../../../core/stack/resolve.ts';
import { Session } from '../../../core/timeline/session.ts';
import { sandbox } from '../../../host/package.ts';
import { shippedCatalogue } from '../../../host/plugins/catalogue.ts';

const plugin = (fields: string, top = '') => `${top}\nexport default {\n  id: 'fog',\n${fields}\n};`;
const load = (text: string) => describePlugin(sandbox(), compileSource({ entry: 'a.ts', files: { 'a.ts': text } }));

/** The plugin crosses as JSON, as it does to a page. */
function faultOf(text: string, keep = (_key, value) => value) {
  try {
    const known = new Map([...shippedCatalogue().plugins, ['fog', JSON.parse(JSON.stringify(load(text), keep))]]);
    const session = new Session(sandbox(), resolveVariant('guideline+fog', known), { seed: 1, record: false });
    session.close();
    return session.state.result?.fault;
  } catch (error) {
    if (!error.fault) throw error;
    return error.fault;
  }
}

// biome-ignore format: a case to a line
test.for([
  ['a rule named in a template', plugin('rules: { gravty: 1 },←', 'const help = `\nrules gravty\n`;'), 'Did you mean "gravity"?'],
  ['a rule read in a hook', plugin('tick(_, game) { game.rules.gravity; },\nrules: {\ngravity: -1 },←'), 'rules.gravity must be'],
  ['a plugin named in prose', plugin("description: 'use bagg',\nuse: [\n'bagg'],←"), 'Did you mean "bag"?'],
  ['a chain over several lines', plugin('ready(_, game) {\ngame\n.board\n.sett(0, 0, null);←\n}'), 'Did you mean "set"?'],
  ['a member in brackets', plugin("ready(_, game) {\ngame['anounce']('a');←\n}"), 'Did you mean "announce"?'],
  ['a member inside a template', plugin('ready(_, game) {\n`$' + '{game.shwo()}`;←\n}'), 'Did you mean "show"?'],
  ['a hook with types, defined elsewhere', plugin('ready: start', 'function start(\n_: Record<string, 1>,\ng: { a: 1 }) {\ng.shwo();←\n}'), 'Did you mean "show"?'],
  ['a helper', plugin('ready(_, g) { help(g); }', 'function help(game) {\ngame.shwo();←\n}'), 'Did you mean "show"?'],
  ['a parameter that hides the game', plugin('ready(_, g) {\n[{}].map((g) => g.shwo());←\n}'), 'not a function'],
  ['a return in a callback too', plugin('ready() {\n[1].map(() => { return 1; });\nreturn 2;←\n}'), 'a hook returns nothing'],
  ['a field read before it is set', plugin("deal(event) {\nevent.piece;\nevent.piece = { id: 't' };←\n}"), 'Did you mean "T"?'],
  ['a constant that is destructured into', plugin('ready() {\n[n] = [1];←\n/n = 2/;\n}', 'const n = 0;'), 'with let'],
  ['a name declared by a pattern', plugin('ready() {\ncuont;←\n}', 'const { count } = {}; `let cuant`;'), 'Did you mean "count"?'],
  ['a rule set over several lines', plugin('ready(_, game) {\ngame . rules\n. gravity = 1;←\n}'), 'game.setRules'],
  ['a loop after one in a text', plugin('ready(_, game) {\ngame.random();\n`for`;\nfor (;;);←\n}'), 'took too long'],
  ['a promise after one in a text', plugin("description: 'await a Promise',\nready() {\nPromise.resolve().then(() => {});←\n}"), 'a promise is waiting'],
  ['a curly quote in a comment', plugin("name: 'a'\n/* ‘await’ */ author: `“b”`←"), 'comma missing'],
  ['a comment before a missing comma', plugin("name: 'a'\n// The author:\n\nauthor: 'b'←"), 'comma missing'],
  ['import.meta', plugin('', 'import.meta.url;←'), 'does not know where it is'],
])('%s', ([, marked, says]) => {
  const { line, reason } = faultOf(marked.replace('←', ''));
  expect(reason).toContain(says);
  expect(line).toBe(marked.split('\n').findIndex((each) => each.endsWith('←')) + 1);
});

test('a plugin that fails before it has given its id is not named after a comment or a piece', () => {
  const top = "// id: 'comment'\nconst pieces = [{ id: 'piece' }];\nnull.a;";
  expect(faultOf(plugin('pieces', top))).toMatchObject({ plugin: 'fog', line: 3 });
});

test('a plugin that was stored without facts plays, and its faults have their lines', () => {
  const text = plugin('ready(_, game) {\ngame.shwo();\n}');
  const fault = faultOf(text, (key, value) => (key === 'facts' ? undefined : value));
  expect(fault).toMatchObject({ plugin: 'fog', hook: 'ready', line: 5, reason: 'TypeError: not a function' });
});

test('no shipped plugin is thought to have a slip, and their facts are a small part of them', () => {
  const plugins = [...shippedCatalogue().plugins.values()];
  const facts = plugins.flatMap(({ modules }) => modules.map((module) => module.facts));
  expect(facts.flatMap((each) => each?.slips ?? [])).toEqual([]);
  expect(JSON.stringify(facts).length).toBeLessThan(JSON.stringify(plugins).length / 10);
});
