import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DEV_EVENTS } from '../../core/api/dev.ts';
import { Session } from '../../core/timeline/session.ts';
import { Timeline } from '../../core/timeline/timeline.ts';
import { sandbox } from '../../host/package.ts';
import { minosmith, startServer } from '../support/cli.ts';
import { folderWith, pluginText } from '../support/files.ts';

/** Connects as a page does. The function that it gives waits for the next event. */
async function connect(url: string) {
  const response = await fetch(`${url}/${DEV_EVENTS}`);
  expect(response.headers.get('content-type')).toBe('text/event-stream');
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  onTestFinished(() => reader.cancel());
  let text = '';
  return async () => {
    while (!text.includes('\n\n')) {
      const { done, value } = await reader.read();
      if (done) throw new Error('The stream ended.');
      text += value;
    }
    const [event] = text.split('\n\n', 1);
    text = text.slice(event.length + 2);
    return JSON.parse(/^data: (.*)$/m.exec(event)[1]);
  };
}

async function develop(files: Record<string, string>, args = [Object.keys(files)[0]]) {
  const cwd = folderWith(files);
  const server = await startServer(args, { cwd, command: 'dev' });
  onTestFinished(() => server.stop());
  const save = (name: string, text: string) => writeFileSync(join(cwd, name), text);
  return { ...server, cwd, save, next: await connect(server.url) };
}

const paying = (points: number) => pluginText('pay', `role: 'scoring', score(event) { event.points = ${points}; }`);
const ownSource = (event) => event.stack.entries.at(-1).plugin.source.files;

test('a save reaches the page as a stack under which the inputs so far run again', async () => {
  const { next, save, url, output } = await develop({ 'pay.ts': paying(1) });
  const { stack } = await next();
  expect(stack.variant).toBe('guideline+pay');
  expect(output()).toContain(`${url}/?dev`);
  const before = new Session(sandbox(), stack, { seed: 1 });
  for (let i = 0; i < 3; i++) before.tap('hardDrop');

  save('pay.ts', paying(7));
  const again = new Timeline(sandbox(), (await next()).stack, { seed: 1, log: before.log.bytes });
  again.runTo(before.frame);
  const after = again.session;
  expect([before.game.stats.score, after.game.stats.score]).toEqual([3, 21]);
  expect(after.state.board.picture()).toEqual(before.state.board.picture());
});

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
