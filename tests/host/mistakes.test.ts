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
const BONUS = 'options: { bonus: { default: 1, min: 0, max: 2 } },';

// biome-ignore format: a case to a line
const CASES: Record<string, [source: string, says: string]> = {
  'no default export': [`${IMPORT}\nexport const a = definePlugin({←\n  id: 'ID' });`, 'there is no default export'],
  'module.exports': ["\nmodule.exports = {←\n  id: 'ID' };", 'in place of module.exports'],
  'exports.id': ["\nexports.id = 'ID';←", 'there is no default export'],
  require: ["const api = require('minosmith/plugin');←", 'Use import'],
  'no import': ["\nexport default definePlugin({ id: 'ID' });←", 'Start the file with: import'],
  'no id': ["\nexport default {←\n  name: 'Fog' };", 'id must be'],
  'returning from a hook': [inHook('score', 'return event.points + 1;'), 'a hook returns nothing'],
  'an async hook': [field('async score() {}'), 'cannot be async'],
  setTimeout: [inHook('lock', 'setTimeout(() => {}, 1);'), 'Use game.after'],
  'top-level await': [atTop('const a = await 1;'), 'nothing is async'],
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
  'a misspelt piece id': [inHook('deal', "event.piece = { id: 't' };"), 'Did you mean "T"?'],
  'a misspelt hook': [field('claer() {}'), 'Did you mean "clear"?'],
  'hooks in a field': [field('hooks: { lock() {} }'), 'Hooks go beside the id'],
  'a misspelt rule': [field('rules: { gravty: 1 }'), 'Did you mean "gravity"?'],
  'a misspelt value of a rule': [field("rules: { lockReset: 'mvoe' }"), 'Did you mean "move"?'],
  'a rule outside rules': [field('gravity: 1'), 'rules: { gravity'],
  'assigning to a rule': [inHook('lock', 'game.rules.gravity = 1;'), 'game.setRules({ gravity'],
  'a misspelt option in use': [field("use: [['board', { widht: 5 }]]"), 'Did you mean "width"?'],
  'a misspelt option in a hook': [inHook('score', 'event.points += game.options.bonsu;', BONUS), 'Did you mean "bonus"?'],
  'an option out of range': [field("use: [['board', { width: 500 }]]"), 'from 2 to 100, not 500'],
  'a default out of range': [field('options: { n: { default: 11, min: 0, max: 10 } }'), 'from 0 to 10, not 11'],
  'a misspelt member of game': [inHook('lock', "game.anounce('Fog');"), 'Did you mean "announce"?'],
  'a misspelt member of board': [inHook('lock', 'game.board.sett(0, 0, null);'), 'Did you mean "set"?'],
  'a member of game in a timer': [inHook('setup', "game.after(1, () => game.shwo('a', 1));"), 'Did you mean "show"?'],
  'a stat on game': [inHook('lock', 'game.score += 1;'), 'Did you mean "game.stats.score"?'],
  'a misspelt member of event': [inHook('score', 'event.points = event.row.length;'), 'Did you mean "rows"?'],
  'game as the first parameter': [whole("lock(game) {\n  game.announce('Fog');←\n}"), 'lock(event, game)'],
  'a misspelt variable': [whole('lock() {\n  cuont++;←\n}', 'let count = 0;'), 'Did you mean "count"?'],
  'changing a constant': [whole("lock(_, game) {\n  count += 1;←\n  game.show('Count', count);\n}", 'const count = 0;'), 'with let'],
  'changing an exported constant': [atTop('export const count = 0;\ncount++;'), 'with let'],
  'a stat that was never set': [inHook('lock', 'game.stats.mine += 1;'), 'set stats.mine = 0'],
  'pushing to the queue': [inHook('lock', "game.queue.push({ id: 'T' });"), 'Assign a whole queue'],
  'changing a cell in place': [inHook('lock', "game.board.get(...event.cells[0]).color = '#fff';"), 'write a new one'],
  'a fraction of a point': [inHook('score', 'event.points += 0.5;'), 'Use Math.round'],
  'showing a boolean': [inHook('lock', "game.show('Fog', true);"), 'a text, a number'],
  structuredClone: [inHook('lock', 'structuredClone(event);'), 'Copy with'],
  'no piece in play': [inHook('settled', 'game.piece.id;'), 'test it for null'],
  JSX: [inHook('lock', 'const a = <b>Fog</b>;'), 'JSX'],
  'curly quotes': [field('name: ‘Fog’'), '‘ is a curly quote'],
  'curly quotes around two words': [field('name: “Fog bank”'), '“ is a curly quote'],
  'an invisible character': [field("name:\u200b'Fog'"), 'U+200B'],
  'a missing comma': [whole("name: 'Fog'\nauthor: 'me'←"), 'comma missing'],
  'a Markdown fence': [`\`\`\`ts←\n${whole('')}\n\`\`\``, 'Markdown fence'],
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
