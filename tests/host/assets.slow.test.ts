// site-7.db.gz holds the mod "gems", published by Ada with `picture(7)` and `wav(30)`, and one run of it.

import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readReplay } from '../../core/replay/read.ts';
import { backUpPostgres, moveSite } from '../../host/store/move.ts';
import { DATABASE_FILE } from '../../host/store/sqlite.ts';
import { gemFiles, hashOf, inFolder, noise, picture, skinFiles, uploadOf } from '../support/asset-plugin.ts';
import { minosmith, startServer } from '../support/cli.ts';
import { newDatabase } from '../support/databases.ts';
import { develop } from '../support/dev.ts';
import { folderWith } from '../support/files.ts';
import { wav } from '../support/media.ts';
import { ADMIN_TOKEN, refusal, testSite } from '../support/server.ts';
import { clientAt } from '../support/server-client.ts';
import { storedData } from '../support/stored-site.ts';

async function serve(...args: string[]) {
  const server = await startServer(['--check-seconds', '150', '--admin-token', ADMIN_TOKEN, ...args]);
  onTestFinished(() => server.stop());
  return server.url;
}

test.for([
  ['a game', gemFiles],
  ['a skin', skinFiles],
] as const)('%s is checked, published, reviewed and added with its files', async ([, filesOf]) => {
  const [url, files] = [await serve(), filesOf('gems')];
  const cwd = folderWith(inFolder('gems', files));
  const env = { HOME: cwd, XDG_CONFIG_HOME: cwd, MINOSMITH_URL: url, MINOSMITH_ADMIN_TOKEN: ADMIN_TOKEN };
  const run = async (line: string) => {
    const { code, stdout, stderr } = await minosmith(line.split(' '), { cwd, env });
    expect(code, stderr).toBe(0);
    return stdout;
  };
  await run('check gems');
  expect(await run('publish gems --name Ada')).toContain("waiting for the host's review");
  expect(await run('admin source gems')).toContain(`// gem.png ${hashOf(files['gem.png'])}`);
  await run('admin assets gems seen');
  await run('admin approve gems');
  await run(`add ${url}/mod?id=gems`);
  for (const folder of ['seen', 'plugins/gems'])
    for (const path of ['gem.png', 'sounds/pop.wav'])
      expect(readFileSync(join(cwd, folder, path))).toEqual(files[path]);
  expect(await run(`add ${url}/mod?id=gems`)).toContain('You already have');
});

test('add writes nothing when a server sends another picture than the source names', async () => {
  const site = await testSite({}, inFolder('gems', gemFiles('gems')));
  onTestFinished(site.close);
  const page = JSON.stringify((await site.visitor().get('/api/mods/gems')).body);
  const liar = createServer(({ url }, response) => response.end(url.includes('assets') ? picture(9) : page));
  await once(liar.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void liar.close());
  const cwd = folderWith();
  const { stderr } = await minosmith(['add', `http://127.0.0.1:${liar.address().port}/mod?id=gems`], { cwd });
  expect(stderr).toContain('"gem.png" does not match its hash');
  expect(existsSync(join(cwd, 'plugins'))).toBe(false);
});

test("a room plays a game that has files, and each board's replay carries them", async () => {
  const url = await serve('--plugins', folderWith(inFolder('gems', gemFiles('gems'))));
  const { id } = JSON.parse((await minosmith(['match', 'gems', '--to', url, '--json'])).stdout);
  const replay = readReplay((await clientAt(url).get(`/api/matches/${id}/replay?seat=1`)).body);
  expect([...replay.assets.keys()]).toEqual([picture(0), wav()].map(hashOf));
});

test("check's replay of a fault carries the files", async () => {
  const cwd = folderWith(inFolder('gems', gemFiles('gems', picture(0), wav(), 'settled() { cracked; }')));
  await minosmith(['check', 'gems'], { cwd });
  expect(readReplay(readFileSync(join(cwd, 'gems-fault.replay'))).assets.size).toBe(2);
});

test.for([
  ['a game', gemFiles],
  ['a skin', skinFiles],
] as const)('dev reloads %s when only its picture is saved', async ([, filesOf]) => {
  const { url, next, save } = await develop(inFolder('gems', filesOf('gems')), ['gems']);
  await next();
  save('gems/gem.png', picture(8));
  expect(JSON.stringify(await next())).toContain(hashOf(picture(8)));
  expect((await clientAt(url).get(`/api/assets/${hashOf(picture(8))}`)).body).toEqual(picture(8));
  save('gems/gem.png', wav());
  expect((await next()).message).toContain('name it .wav');
});

test('a player publishes at most 64 MB, and a file that is sent again counts once', async () => {
  const site = await testSite();
  onTestFinished(site.close);
  const author = await site.named('Ada');
  const publish = (id: string, seed: number) => author.post('/api/mods', uploadOf(gemFiles(id, noise(7.9, seed))));
  for (let seed = 0; seed < 8; seed++) expect((await publish('noisy', seed)).status).toBe(200);
  expect(await publish('noisy', 8)).toMatchObject(refusal(409, 'at most 64 MB'));
  expect((await publish('again', 0)).status).toBe(200);
  const over = uploadOf(gemFiles('over', noise(7.9, 0), wav(60)));
  expect(await author.post('/api/mods', over)).toMatchObject(refusal(422, 'over the limit of 8 MB'));
});

test('large uploads are refused before they are read: a third at once, and one over the limit', async () => {
  const url = await serve();
  const begin = (megabytes: number) => {
    const sending = request(`${url}/api/mods`, { method: 'POST', headers: { 'Content-Length': megabytes * 2 ** 20 } });
    sending.on('error', () => {}).write('{');
    onTestFinished(() => void sending.destroy());
    return new Promise((resolve) => sending.on('response', ({ statusCode }) => resolve(statusCode)));
  };
  expect(await begin(16)).toBe(413);
  expect(await Promise.race([begin(10), begin(10), begin(10)])).toBe(503);
  expect((await clientAt(url).post('/api/mods', uploadOf(gemFiles('small')))).status).toBe(401);
});

test('a stored site keeps its files on PostgreSQL, for two processes, and in a backup of that', async (context) => {
  const from = storedData('site-7');
  const [database, data, plugins] = [
    await newDatabase(context),
    folderWith(),
    folderWith(inFolder('own', gemFiles('own'))),
  ];
  await moveSite(from, database);
  await backUpPostgres(database, join(data, DATABASE_FILE));
  const places = [{ data: from }, { data }, { database, plugins }, { database, plugins }];
  const sites = await Promise.all(places.map((place) => testSite(place)));
  for (const site of sites) {
    onTestFinished(site.close);
    const player = site.visitor();
    const [{ id }] = (await player.get('/api/board?variant=gems')).body.rows;
    const { assets } = readReplay((await player.get(`/api/scores/${id}/replay`)).body);
    expect([...assets.values()].map(({ length }) => length)).toContain(wav(30).length);
    expect(assets.size).toBe(2);
  }
  await (await sites[2].named('Bob')).post('/api/mods', uploadOf(gemFiles('more', picture(6))));
  expect((await sites[3].visitor().get(`/api/assets/${hashOf(picture(6))}`)).body).toEqual(picture(6));
});
