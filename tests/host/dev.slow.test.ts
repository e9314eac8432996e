import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { minosmith } from '../support/cli.ts';
import { connect, develop, ownSource, paying } from '../support/dev.ts';
import { pluginText } from '../support/files.ts';

test('it serves the client and the plugins, the new one among them', async () => {
  const { url, next } = await develop({ 'pay.ts': paying(1) });
  const { hash } = (await next()).stack.entries.at(-1).plugin;
  for (const path of ['?dev', 'sandbox.wasm', `api/code/${hash}`])
    expect((await fetch(`${url}/${path}`)).status).toBe(200);
  expect(await (await fetch(`${url}/api/plugins`)).json()).toContainEqual(expect.objectContaining({ id: 'pay', hash }));
});

test('a broken save is an error, a page that comes late gets the last good version too, and undoing it resumes', async () => {
  const { next, save, url } = await develop({ 'pay.ts': paying(1) });
  const good = await next();
  save('pay.ts', pluginText('pay', 'claer() {}'));
  const error = await next();
  expect(error).toMatchObject({ type: 'error', fault: { file: 'pay.ts', line: 2 } });
  expect(error.message).toMatch(/Did you mean "clear"\?\n.*\n> 2 \|/);
  const late = await connect(url);
  expect([await late(), await late()]).toEqual([good, error]);
  save('pay.ts', paying(1));
  expect(await next()).toEqual(good);
});

test('saves by rename are seen time after time, and so is a file that goes and comes back', async () => {
  const { next, save, cwd } = await develop({ 'pay.ts': paying(1) });
  await next();
  for (const points of [2, 3]) {
    save('pay.tmp', paying(points));
    renameSync(join(cwd, 'pay.tmp'), join(cwd, 'pay.ts'));
    expect(ownSource(await next())['pay.ts']).toBe(paying(points));
  }
  rmSync(join(cwd, 'pay.ts'));
  expect((await next()).message).toBe('There is no file or folder at pay.ts.');
  save('pay.ts', paying(4));
  expect(ownSource(await next())['pay.ts']).toBe(paying(4));
});

test('imports are watched, even one that does not exist yet', async () => {
  const index = pluginText('pay', 'rules: { width }', "import { width } from './parts/size';");
  const { next, save, cwd } = await develop({ 'pay/index.ts': index }, ['pay']);
  expect((await next()).message).toContain('cannot import "./parts/size"');
  mkdirSync(join(cwd, 'pay/parts'));
  for (const width of [6, 8]) {
    save('pay/parts/size.ts', `export const width = ${width};`);
    expect((await next()).stack.entries.at(-1).plugin.manifest.rules).toEqual({ width });
  }
});

test.each([
  ['time', 'for (;;);'],
  ['memory', 'const all = []; for (;;) all.push(new Array(1e5).fill(1));'],
  ['stack', 'const down = () => down() + 1; down();'],
])('a top level that runs out of %s is an error like any other', async (kind, top) => {
  const { next, save } = await develop({ 'pay.ts': pluginText('pay', '', top) });
  expect((await next()).fault.kind).toBe(kind);
  save('pay.ts', paying(1));
  expect((await next()).type).toBe('version');
});

test.each([
  [['a.ts', 'b.ts', '--variant', 'triples+b:on=false'], 'triples+b:on=false+a'],
  [['a.ts', '--variant', 'cascade'], 'guideline+cascade+a'],
  [['game.ts'], 'game'],
])('dev %j plays %s', async (args, variant) => {
  const files = {
    'a.ts': pluginText('a'),
    'b.ts': pluginText('b', 'options: { on: { default: true } }'),
    'game.ts': pluginText('game', "playable: true, use: ['tetrominoes']"),
  };
  expect((await (await develop(files, args)).next()).stack.variant).toBe(variant);
});

test('a path that is not there is refused at the start', async () => {
  expect(await minosmith(['dev', 'absent.ts'])).toMatchObject({
    code: 1,
    stderr: 'There is no file or folder at absent.ts.\n',
  });
});
