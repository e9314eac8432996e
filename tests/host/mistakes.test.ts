// What beginners really write, through the real command. In each case "←" marks the line to be blamed.
import { beforeAll, expect, test } from 'vitest';
import { minosmith } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';

const IMPORT = "import { definePlugin } from 'minosmith/plugin';";
const whole = (fields: string, top = '') =>
  `${IMPORT}\n${top}\nexport default definePlugin({\n  id: 'ID',\n${fields}\n});`;
const atTop = (code: string) => whole('', `${code}←`);
const field = (code: string) => whole(`${code},←`);
const inHook = (hook: string, code: string, rest = '') =>
  whole(`${rest}\n${hook}(event, game) {\n  0;\n  ${code}←\n},`);
const piece = (code: string) => whole(`pieces: [\n  { id: 'A', shape: ['#'] },\n  ${code},←\n],`);

// biome-ignore format: a case to a line
const CASES: Record<string, [source: string, says: string]> = {
  'no default export': [`${IMPORT}\nexport const a = definePlugin({←\n  id: 'ID' });`, 'there is no default export'],
  'module.exports': ["\nmodule.exports = {←\n  id: 'ID' };", 'in place of module.exports'],
  require: ["const api = require('minosmith/plugin');←", 'Use import'],
  'no import': ["\nexport default definePlugin({ id: 'ID' });←", 'Start the file with: import'],
  'returning from a hook': [field('score(event) { return event.points + 1; }'), 'a hook returns nothing'],
  'an async hook': [field('async score() {}'), 'cannot be async'],
  setTimeout: [inHook('lock', 'setTimeout(() => {}, 1);'), 'Use game.after'],
  'an npm package': [atTop("import _ from 'lodash';"), 'which is a package'],
  'the wrong module': [atTop("import { a } from 'minosmith';"), 'Did you mean "minosmith/plugin"?'],
  'a file without "./"': [atTop("import { bonus } from 'helper.ts';"), 'Did you mean "./helper.ts"?'],
  'a misspelt file': [atTop("import { bonus } from './helpr';"), 'Did you mean "./helper"?'],
  'a misspelt name from a file': [whole('tick() { bonsu(); }', "import { bonsu } from './helper';←"), 'Did you mean "bonus"?'],
  'a misspelt definePlugin': ["import { definePlugn } from 'minosmith/plugin';←\nexport default definePlugn({});", 'Did you mean "definePlugin"?'],
  'an import without braces': ["import define from 'minosmith/plugin';←\nexport default define({});", 'import { definePlugin }'],
  'a ragged picture': [piece("{ id: 'B', shape: ['##', '#'] }"), 'ragged'],
  'an empty picture': [piece("{ id: 'B', shape: ['..'] }"), 'shape is empty'],
  'duplicate piece ids': [piece("{ id: 'A', shape: ['##'] }"), 'duplicate'],
  'a piece wider than the board': [piece("{ id: 'B', shape: ['############'] }"), 'does not fit a board 10 wide'],
  'duplicate plugin ids': ["export default {\n  id: 'twin',←\n};", 'twin.ts is already called "twin"'],
  'a use cycle': [field("use: ['ID']"), 'goes round in a cycle'],
  'a misspelt id in use': [field("use: ['bagg']"), 'Did you mean "bag"?'],
  'a misspelt base': [field("base: 'guidline'"), 'Did you mean "guideline"?'],
  'a misspelt hook': [field('claer() {}'), 'Did you mean "clear"?'],
  'a misspelt rule': [field('rules: { gravty: 1 }'), 'Did you mean "gravity"?'],
  'a misspelt option in use': [field("use: [['board', { widht: 5 }]]"), 'Did you mean "width"?'],
  'an option out of range': [field("use: [['board', { width: 500 }]]"), 'from 2 to 100, not 500'],
  'a default out of range': [field('options: { n: { default: 11, min: 0, max: 10 } }'), 'from 0 to 10, not 11'],
  JSX: [inHook('lock', 'const a = <b>Fog</b>;'), 'JSX'],
  'curly quotes around two words': [field('name: “Fog bank”'), '“ is a curly quote'],
  'an invisible character': [field("name:\u200b'Fog'"), 'U+200B'],
  'a missing comma': [whole("name: 'Fog'\nauthor: 'me'←"), 'comma missing'],
};
const cases = Object.entries(CASES).map(([name, [marked, says]], i) => {
  const lines = marked.replaceAll("'ID'", `'case-${i}'`).split('\n');
  const line = lines.findIndex((each) => each.endsWith('←')) + 1;
  const source = lines.join('\n').replace('←', '');
  return { name, file: `case-${i}.ts`, source, line, code: source.split('\n')[line - 1], says };
});

let output: string[];
beforeAll(async () => {
  const cwd = folderWith({
    ...Object.fromEntries(cases.map(({ file, source }) => [file, source])),
    'helper.ts': 'export function bonus() {}',
    'twin.ts': "export default { id: 'twin', ready(event, game) { game.end('won'); } };",
  });
  const { code, stderr } = await minosmith(['check', 'twin.ts', ...cases.map(({ file }) => file)], { cwd });
  expect(code).toBe(1);
  output = stderr.split(/^(?=case-\d+\.ts)/m);
});

test.for(cases)('$name', ({ file, line, code, says }) => {
  const [first, ...frame] = output.find((text) => text.startsWith(file)).split('\n');
  expect(first).toMatch(new RegExp(`^${file}:${line}[ :]`));
  expect(first).toContain(says);
  expect(frame).toContain(`> ${line} | ${code}`);
});

test('a misspelt write that causes no fault is a warning, and correct code around it is not', async () => {
  const hooks = `score(event, game) { // event.nope
    event.point = 5;
    game.show('event.none', event.rows.length);
  },
  settled: (e, g) => { const event = { other: 1 }; if (event.other + e.rows) g.end('won'); },`;
  const { code, stdout } = await minosmith(['check', 'fog.ts'], {
    cwd: folderWith({ 'fog.ts': whole(hooks).replace('ID', 'fog') }),
  });
  expect(code).toBe(0);
  expect(stdout.match(/Warning.*/g)).toEqual([
    'Warning: fog.ts:6: the "score" event has no "point". Did you mean "points"?',
  ]);
});
