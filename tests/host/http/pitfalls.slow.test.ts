// Small things that a host or a modder trips over, with the built command.
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { Agent, createServer, request } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { siteRoot } from '../../../host/cli/remote.ts';
import { minosmith, startServer } from '../../support/cli.ts';
import { newDatabase } from '../../support/databases.ts';
import { needPrlimit } from '../../support/faults.ts';
import { folderWith, pluginText } from '../../support/files.ts';
import { ADMIN_TOKEN } from '../../support/server.ts';
import { clientAt } from '../../support/server-client.ts';

const data = folderWith();
let server: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => {
  server = await startServer(['--data', data, '--admin-token', ADMIN_TOKEN]);
});
afterAll(() => server.stop());

test('an empty setting counts as not given', async () => {
  const flags = (await minosmith(['serve', '--help'])).stdout.match(/MINOSMITH_\w+/g);
  expect(flags).toContain('MINOSMITH_HOST');
  const env = Object.fromEntries(flags.map((name) => [name, '']));
  for (const [args, options] of [
    [[], { env }],
    [['--host', '', '--data', ' ', '--plugins', ''], {}],
  ]) {
    const cwd = folderWith();
    const { url, stop } = await startServer(args, { cwd, ...options });
    onTestFinished(() => stop());
    expect((await clientAt(url).get('/api/site')).body).toMatchObject({ publishing: 'reviewed', admin: false });
    expect(readdirSync(cwd)).toEqual(['data']);
  }
});

test.for([
  [413, '/api/me', { 'Content-Length': 2 ** 21 }],
  [413, '/api/me', { 'Transfer-Encoding': 'chunked' }],
  [403, '/api/me', { Origin: 'https://example.com' }],
  [404, '/api/nothing', {}],
])('after a %i with its body unread, the connection takes another request', async ([status, path, headers]) => {
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  onTestFinished(() => agent.destroy());
  const first = request(server.url + path, { method: 'POST', agent, headers });
  first.write(Buffer.alloc(2 ** 20, ' '));
  const [refused] = await once(first, 'response');
  await sleep(700);
  await new Promise((resolve) => first.end(Buffer.alloc(2 ** 20, ' '), resolve));
  refused.resume();
  const second = request(`${server.url}/health`, { agent }).end();
  const [reply] = await once(second, 'response');
  expect([refused.statusCode, reply.statusCode, second.socket === first.socket]).toEqual([status, 200, true]);
});

test('a body too long to discard is refused with the connection closed, and says so', async () => {
  const huge = request(`${server.url}/api/me`, { method: 'POST', headers: { 'Content-Length': 2 ** 30 } });
  huge.on('error', () => {}).flushHeaders();
  const [{ statusCode, headers }] = await once(huge, 'response');
  expect([statusCode, headers.connection]).toEqual([413, 'close']);
});

test('under ulimit -v each command names the cause, and its advice works', async (context) => {
  needPrlimit(context);
  const under = ['prlimit', `--as=${4 * 2 ** 30}`];
  const cwd = folderWith({ 'fog.ts': pluginText('fog') });
  for (const args of [
    ['run', 'guideline'],
    ['run', 'guideline+./fog.ts'],
    ['check', 'fog.ts'],
    ['serve', '--port', '0'],
    ['admin', 'mods', '--to', server.url, '--token', ADMIN_TOKEN],
  ])
    expect(await minosmith(args, { cwd, under })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^Virtual memory is limited to 4 GB \(ulimit -v.*\n$/),
    });
  const env = { NODE_OPTIONS: '--disable-wasm-trap-handler' };
  expect((await minosmith(['run', 'guideline', '--pieces', '5'], { under, env })).code).toBe(0);
});

test('where libsql has no build, SQLite says so and PostgreSQL works', async (context) => {
  const preload = folderWith({ 'arch.cjs': "Object.defineProperty(process, 'arch', { value: 's390x' });" });
  const env = { NODE_OPTIONS: `--require ${join(preload, 'arch.cjs')}` };
  for (const args of [
    ['serve', '--port', '0'],
    ['backup', 'copy.db', '--data', data],
  ])
    expect((await minosmith(args, { env })).stderr).toMatch(/^Cannot .* does not load on \w+-s390x .*--database\.\n$/);
  const { url, stop } = await startServer(['--database', await newDatabase(context)], { env });
  onTestFinished(() => stop());
  expect((await clientAt(url).post('/api/me', { name: 'Ada' })).status).toBe(200);
});

test("source under review shows what would hide, and --to takes any page's address", async () => {
  const text = `${pluginText('sly')}// \u202e \u200b \u2028 // \u{e0041} é\n`;
  const cwd = folderWith({ 'sly.ts': text });
  const env = { MINOSMITH_CONFIG: folderWith(), MINOSMITH_ADMIN_TOKEN: ADMIN_TOKEN };
  expect((await minosmith(['publish', 'sly.ts', '--to', `${server.url}/studio`], { cwd, env })).code).toBe(0);
  const source = ['admin', 'source', 'sly', '--to', `${server.url}/admin`];
  expect((await minosmith(source, { env })).stdout).toContain('// \\u202e \\u200b \\u2028 // \\udb40\\udc41 é\n');
  const { stdout } = await minosmith([...source, '--json'], { env });
  expect([stdout.includes('\u202e'), JSON.parse(stdout).source.files['sly.ts']]).toEqual([false, text]);
});

test('a site that is under a sub-path named like a page is still found there', async () => {
  const site = createServer(({ url }, response) => response.writeHead(url === '/admin/api/site' ? 200 : 404).end('{}'));
  await once(site.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void site.close());
  const root = `http://127.0.0.1:${site.address().port}/admin/`;
  expect(await Promise.all([root, `${root}admin/`, `${root}mod/`].map(siteRoot))).toEqual([root, root, root]);
});

test('a backup to a folder gets a name of its own each time', async () => {
  const cwd = folderWith();
  for (const path of ['backups/', 'backups'])
    expect((await minosmith(['backup', path, '--data', data], { cwd })).code).toBe(0);
  expect(readdirSync(join(cwd, 'backups'))).toEqual(Array(2).fill(expect.stringMatching(/^minosmith-\d{4}-.*\.db$/)));
});
