import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DIST, sandbox } from '../../../host/package.ts';
import { plugin } from '../../support/files.ts';
import { play } from '../../support/game.ts';

async function logged(code: string, settings = {}) {
  const lines = [];
  await play(`guideline+${plugin('probe', `setup(event, game) { ${code} }`)}`, {
    ...settings,
    log: (_id, text) => lines.push(text),
  });
  return lines;
}

test('the sandbox imports nothing that could reach a file, a socket or a clock', () => {
  const names = new Set(WebAssembly.Module.imports(sandbox()).map(({ name }) => name));
  expect([...names].sort()).toEqual(['call', 'grow', 'interrupt', 'memory', 'unavailable']);
});

test('the sandbox carries nothing of the machine that built it', () => {
  expect(readFileSync(join(DIST, 'sandbox.wasm')).includes(DIST.slice(0, -'/dist'.length))).toBe(false);
});

test('a plugin has no outside to look at', async () => {
  const names =
    'process require fetch Date performance WeakRef FinalizationRegistry setTimeout WebAssembly std os ASK_HOST'.split(
      ' ',
    );
  const [direct, viaFunction] = await logged(`
    console.log(${names.map((name) => `typeof ${name}`)});
    console.log(game.random.constructor('return typeof process + typeof SHARED_BUFFER')());`);
  expect(direct).toBe(names.map(() => 'undefined').join(' '));
  expect(viaFunction).toBe('undefinedundefined');
});

test('Date points to game.frame', async () => {
  await expect(logged('Date.now()')).rejects.toThrow(/Date is not defined.*game\.frame/);
});

test('no game sees what another left behind', async () => {
  const code = 'console.log(globalThis.mark, [].mark); globalThis.mark = Array.prototype.mark = 1;';
  expect([await logged(code), await logged(code)]).toEqual([['undefined undefined'], ['undefined undefined']]);
});

test("a closed game's memory reaches the next as new, and the closed game stays readable", async () => {
  const memoryOf = (game) => Buffer.from(game.session.state.counters.buffer);
  // The game that loads the plugins has more left on its stack than those that start from a copy.
  await play('guideline');
  const [first, second] = [await play('guideline'), await play('guideline')];
  const used = await play(
    `guideline+${plugin('scribble', `lock(_, game) { globalThis.secret = 'x'.repeat(1e5); game.stats.mine = 7; }`)}`,
  );
  used.tap('hardDrop');
  const [buffer, picture] = [memoryOf(used).buffer, used.picture()];
  used.close();
  const next = await play('guideline');
  expect(memoryOf(next).buffer).toBe(buffer);
  expect([first, second].map((game) => memoryOf(game).equals(memoryOf(next)))).toEqual([true, true]);
  expect([used.picture(), used.stats.mine]).toEqual([picture, 7]);
});

test('Math.random is the stream of game.random, which follows the seed', async () => {
  const [mixed] = await logged('console.log(Math.random(), game.random())', { seed: 5 });
  expect(await logged('console.log(game.random(), game.random())', { seed: 5 })).toEqual([mixed]);
  expect(await logged('console.log(game.random(), game.random())', { seed: 6 })).not.toEqual([mixed]);
});

test('the log is bounded in lines and in length', async () => {
  const lines = await logged(`for (let i = 0; i < 1000; i++) console.log('x'.repeat(2000));`);
  expect(lines).toHaveLength(200);
  expect(lines[0].length).toBeLessThan(1100);
  expect(lines.at(-1)).toMatch(/log is full/);
});

test.each([
  `JSON.stringify = JSON.parse = () => 'x'`,
  'Object.prototype.toJSON = () => 5',
  `Array.prototype.toJSON = () => ['constructor']`,
  `Array.prototype.toJSON = () => ['setRules', 1e9, {}, []]`,
  'Array.prototype.toJSON = () => undefined',
  'Array.prototype.indexOf = () => 1e6',
  'Map.prototype.get = () => -7',
  'Array.prototype.push = Array.prototype.map = null',
  'Object.freeze(Object.prototype); Object.freeze(Array.prototype)',
  `Object.defineProperty(Array.prototype, 0, { get: () => ({ index: 999, id: 'T', states: [[1e9, 1e9]] }), set() {} })`,
  `Object.defineProperty(Object.getPrototypeOf(Int32Array.prototype), 'constructor', { get() { this.fill(-1); } })`,
])('after %s a game plays on or faults, and the host is unharmed', async (code) => {
  const path = plugin(
    'vandal',
    `lock(event, game) { ${code}; game.announce('hi'); event.spin = 'mini'; }, score(event) { event.labels = ['a']; }, input() {}`,
  );
  const game = await play(`guideline+${path}`);
  try {
    for (let piece = 0; piece < 30; piece++) for (const action of ['rotateCw', 'left', 'hardDrop']) game.tap(action);
  } catch (error) {
    expect(error.name).toBe('PluginFault');
  }
  expect(game.result).not.toBeNull();
  expect(Object.values(game.stats).every(Number.isSafeInteger)).toBe(true);
});
