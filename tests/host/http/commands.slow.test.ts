import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { minosmith, startServer } from '../../support/cli.ts';
import { folderWith } from '../../support/files.ts';
import { ADMIN_TOKEN, dropAt, quickGame } from '../../support/server.ts';
import { clientAt, runOf } from '../../support/server-client.ts';

const server = await startServer([], { env: { MINOSMITH_ADMIN_TOKEN: ADMIN_TOKEN } });
afterAll(() => server.stop());

const admin = (...args: string[]) =>
  minosmith(['admin', ...args], { env: { MINOSMITH_URL: server.url, MINOSMITH_ADMIN_TOKEN: ADMIN_TOKEN } });
const publish = (config: string, path: string, ...args: string[]) =>
  minosmith(['publish', path, '--to', server.url, ...args], { env: { MINOSMITH_CONFIG: config } });
const failure = (words: string) => ({ code: 1, stderr: expect.stringContaining(words) });

test('a mod goes from one folder, through review, into another', async () => {
  const config = folderWith();
  const files = { 'fog/index.ts': `import './parts/a';\n${quickGame('fog')}`, 'fog/parts/a.ts': '// one' };
  const path = join(folderWith(files), 'fog');
  expect((await publish(config, path)).stdout).toContain("waiting for the host's review");
  const identity = join(config, 'identities', readdirSync(join(config, 'identities'))[0]);
  if (process.platform !== 'win32') expect(statSync(identity).mode & 0o777).toBe(0o600);

  writeFileSync(join(path, 'parts', 'a.ts'), '// two');
  expect(await publish(folderWith(), path)).toMatchObject(failure('only its author'));
  const { number, hash, url } = JSON.parse((await publish(config, path, '--json', '--name', 'Ada')).stdout);
  expect(number).toBe(2);
  const { recoveryCode } = JSON.parse(readFileSync(identity, 'utf8'));
  expect((await publish(folderWith(), path, '--recover', recoveryCode)).stdout).toContain('version 2');

  const cwd = folderWith();
  expect(await minosmith(['add', url], { cwd })).toMatchObject(failure('no mod named "fog"'));
  expect((await admin('source', 'fog')).stdout).toContain('// two');
  expect((await admin('approve', 'fog')).stdout).toContain(`fog, by Ada\n  2  ${hash}  live`);
  expect((await minosmith(['add', url], { cwd })).stdout).toContain('Added "fog"');
  const listed = JSON.parse((await minosmith(['list', '--json'], { cwd })).stdout);
  expect(listed.find(({ id }) => id === 'fog').hash).toBe(hash);

  const part = join(cwd, 'plugins', 'fog', 'parts', 'a.ts');
  writeFileSync(part, '// mine');
  expect(await minosmith(['add', url], { cwd })).toMatchObject(failure('--force'));
  await minosmith(['add', url, '--force'], { cwd });
  expect([readFileSync(part, 'utf8'), readdirSync(join(cwd, 'plugins'))]).toEqual(['// two', ['fog']]);

  // What the admin reads is what `approve` would take, and not the version that is live.
  writeFileSync(join(path, 'parts', 'a.ts'), '// three');
  const third = JSON.parse((await publish(config, path, '--json')).stdout);
  expect((await admin('source', 'fog')).stdout).toMatch(new RegExp(`^// fog ${third.hash}\\n.*// three`, 's'));
  expect((await admin('source', 'fog', hash)).stdout).toContain('// two');
});

test('add writes nothing that fails its hash or leaves the folder', async () => {
  const { body: page } = await clientAt(server.url).get('/api/mods/bag');
  let reply;
  const liar = createServer((_, response) => response.end(JSON.stringify(reply)));
  await new Promise((resolve) => liar.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => liar.close());
  const cwd = folderWith();
  for (const [id, files, words] of [
    ['bag', { 'bag.ts': `${page.source.files['bag.ts']}// and more` }, 'does not match its hash'],
    ['bag', { ...page.source.files, '../../out.ts': '' }, 'cannot have a file named'],
    ['other', page.source.files, 'named "bag" for "other"'],
  ]) {
    reply = { ...page, source: { entry: 'bag.ts', files } };
    const url = `http://127.0.0.1:${liar.address().port}/sub/mod?id=${id}`;
    expect(await minosmith(['add', url], { cwd })).toMatchObject(failure(words));
  }
  expect(existsSync(join(cwd, 'plugins'))).toBe(false);
});

test('the admin finds a score, removes it and bans its player', async () => {
  const player = clientAt(server.url);
  await player.post('/api/me', { name: 'Mallory' });
  const run = runOf(await player.stack('guideline'), await player.ticket('guideline'), (session) => {
    while (session.result === null) dropAt(0)(session);
  });
  await expect.poll(async () => (await player.post('/api/runs', run)).status).toBe(200);
  expect((await admin('scores', 'guideline')).stdout).toMatch(new RegExp(`1  ${run.ticket}  score \\d+  Mallory`));
  await admin('remove-score', run.ticket);
  expect((await admin('scores', 'guideline')).stdout).toBe('No scores.\n');
  expect((await admin('ban', 'Mallory')).stdout).toContain('banned');
  expect(await admin('mods', '--token', 'wrong')).toMatchObject(failure('not the admin token'));
});

test('a server must be named, and a setting must be one that exists', async () => {
  expect(await minosmith(['publish', 'a.ts'], { env: { MINOSMITH_URL: undefined } })).toMatchObject(failure('--to'));
  expect(await minosmith(['serve'], { env: { MINOSMITH_PUBLISHING: 'wide' } })).toMatchObject(failure('reviewed'));
});
