// used-3.db.gz is from the first release's server: Ada's "lib", Bo's "mid" that uses it, and Bo's "top" that uses that.
// site-9.db.gz has the same, and then a second "lib" that scores 2, and Bo's "exact" that names the first.

import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { loadPlugin } from '../../../host/plugins/files.ts';
import { minosmith, startServer } from '../../support/cli.ts';
import { newDatabase } from '../../support/databases.ts';
import { folderWith, pluginText } from '../../support/files.ts';
import { ADMIN_TOKEN, dropAt, quickGame, refusal, testSite } from '../../support/server.ts';
import { clientAt } from '../../support/server-client.ts';
import { storedData } from '../../support/stored-site.ts';

const lib = (points: number) => quickGame('lib', '', { points: String(points) });
const using = (id: string, ...use: string[]) => pluginText(id, `playable: true, use: ${JSON.stringify(use)},`);

async function open(settings = {}, files = {}) {
  const site = await testSite(settings, files);
  onTestFinished(site.close);
  const [ada, bo] = [await site.named('Ada 2'), await site.named('Bo 2')];
  const published = async (author, text: string) => {
    const { body } = await author.publish(text);
    expect(body.error).toBeUndefined();
    return body.version.hash;
  };
  const score = async (variant: string) => (await site.send(bo, variant, dropAt(2))).body.score.stats.score;
  const offered = async () => (await bo.get('/api/catalogue?origin=published')).body.cards.map(({ id }) => id).sort();
  return { ...site, ada, bo, published, score, offered };
}

test.for(['SQLite', 'PostgreSQL'])(
  'a mod plays as published until its author moves it, on %s',
  async (kind, context) => {
    const { ada, bo, published, score } = await open(kind === 'SQLite' ? {} : { database: await newDatabase(context) });
    const first = await published(ada, lib(1));
    await published(bo, using('mid', 'lib'));
    await published(bo, using('top', 'mid'));
    const second = await published(ada, lib(2));
    await published(bo, using('exact', `lib@${first.slice(0, 8)}`));
    const variants = ['lib', 'mid', 'top', 'exact', `lib@${first.slice(0, 10)}`, `mid+lib@${second}`];
    const scores = [];
    for (const variant of variants) scores.push(await score(variant));
    expect(scores).toEqual([2, 1, 1, 1, 1, 2]);

    const { mods } = (await bo.get('/api/me/mods')).body;
    const pin = {
      id: 'lib',
      hash: first,
      kind: 'direct',
      number: 1,
      available: true,
      newer: { number: 2, hash: second },
    };
    expect(mods.find(({ id }) => id === 'mid').pins).toEqual([pin]);
    expect(await ada.post('/api/mods/mid/pins')).toMatchObject(refusal(404, 'no approved version'));
    expect((await bo.post('/api/mods/mid/pins')).body.pins).toMatchObject([{ hash: second, newer: null }]);
    expect([await score('mid'), await score('top')]).toEqual([2, 1]);
    expect(await bo.get('/api/board?variant=top%2Bmid')).toMatchObject({ status: 200 });
    expect((await bo.get('/api/mods/lib')).body.usedBy.map(({ id }) => id)).toEqual(['exact', 'mid']);
  },
);

test('an old version that nothing holds can be named, in a room too, until the host takes it back', async () => {
  const { ada, bo, admin, published, score } = await open();
  const name = `lib@${(await published(ada, lib(1))).slice(0, 8)}`;
  await published(ada, lib(2));
  expect((await bo.post('/api/rooms', { variant: name })).body.variant).toBe(name);
  expect(await score(name)).toBe(1);
  const { listings } = (await bo.get(`/api/listings?ids=${name}`)).body;
  const [{ hash }] = listings.filter(({ superseded }) => superseded);
  expect(await bo.post('/api/tickets', { variant: `guideline@${hash}` })).toMatchObject(
    refusal(422, 'no such version'),
  );
  await admin.post('/api/admin/mods/lib/reject', { hash });
  expect(await bo.post('/api/tickets', { variant: name })).toMatchObject(refusal(422, 'no such version'));
});

test('a move that breaks the mod is refused, and leaves it as it was', async () => {
  const { ada, bo, published, score } = await open();
  await published(ada, quickGame('lib', 'options: { speed: { default: 1, min: 1, max: 2 } },', { points: '1' }));
  await published(bo, pluginText('mid', "playable: true, use: [['lib', { speed: 2 }]],"));
  await published(ada, lib(2));
  expect(await bo.post('/api/mods/mid/pins')).toMatchObject(refusal(422, 'has no options'));
  expect(await score('mid')).toBe(1);
});

test('the host is told what depends on a mod before it goes, and all of that leaves and returns with it', async () => {
  const { ada, bo, admin, published, offered } = await open();
  const hash = await published(ada, lib(1));
  await published(bo, using('mid', 'lib'));
  await published(bo, using('top', 'mid'));
  await published(ada, lib(2));
  for (const [take, giveBack, left] of [
    ['mods/lib/hide', 'mods/lib/show', []],
    ['players/Ada 2/ban', 'players/Ada 2/unban', []],
    ['mods/lib/reject', 'mods/lib/approve', ['lib']],
  ]) {
    expect(await admin.post(`/api/admin/${take}?force=false`, { hash })).toMatchObject(refusal(409, '"mid", "top"'));
    expect(await offered()).toEqual(['lib', 'mid', 'top']);
    // A script written for version 0.1 sends no `force`, and expects no refusal.
    await admin.post(`/api/admin/${take}`, { hash });
    expect(await offered()).toEqual(left);
    expect((await bo.get('/api/mods/mid')).body.pins).toMatchObject([{ id: 'lib', available: false }]);
    await admin.post(`/api/admin/${giveBack}`, { hash });
    expect(await offered()).toEqual(['lib', 'mid', 'top']);
  }
  expect((await admin.post('/api/admin/players/Bo 2/ban?force=false')).status).toBe(200);
  expect((await admin.post('/api/admin/mods/mid/show')).body).toMatchObject({ hidden: true, banned: true });
});

test("the host is also told of a service's last provider, and of their own plugins", async () => {
  const { ada, admin, published } = await open(
    {},
    { 'mine.ts': using('mine', 'lib'), 'needy.ts': pluginText('needy', "needs: ['wind'],") },
  );
  await published(ada, quickGame('lib', 'provides: { wind: () => ({}) },'));
  expect((await admin.post('/api/admin/mods/lib/hide?force=false')).body.values).toEqual({ by: ['mine', 'needy'] });
});

test("a plugin of the host's keeps the version that it names, and the host is told before that goes", async () => {
  const hash = loadPlugin(join(folderWith({ 'mid.ts': using('mid', 'lib') }), 'mid.ts')).hash;
  const { ada, admin, published, score } = await open({}, { 'mine.ts': using('mine', `mid@${hash.slice(0, 8)}`) });
  await published(ada, lib(1));
  expect(await published(ada, using('mid', 'lib'))).toBe(hash);
  await published(ada, quickGame('mid', '', { points: '2' }));
  expect([await score('mine'), await score('mid')]).toEqual([1, 2]);
  for (const take of ['mid/reject', 'lib/hide'])
    expect((await admin.post(`/api/admin/mods/${take}?force=false`, { hash })).body.values).toEqual({ by: ['mine'] });
  await admin.post('/api/admin/mods/mid/reject?force=true', { hash });
  expect(await ada.post('/api/tickets', { variant: 'mine' })).toMatchObject(refusal(422, 'no such version'));
});

test('the host is told of what the version before would not do for, when the live one is turned down', async () => {
  const { ada, admin, published } = await open(
    {},
    {
      'easy.ts': using('easy', 'lib'),
      'fast.ts': pluginText('fast', "playable: true, use: [['lib', { speed: 2 }]],"),
      'needy.ts': pluginText('needy', "needs: ['wind'],"),
    },
  );
  await published(ada, lib(1));
  await published(
    ada,
    quickGame('lib', 'options: { speed: { default: 1, min: 1, max: 2 } }, provides: { wind: () => ({}) },'),
  );
  expect((await admin.post('/api/admin/mods/lib/reject?force=false', {})).body.values).toEqual({
    by: ['fast', 'needy'],
  });
});

test("a mod is not said to lack what a plugin of the host's stands in for", async () => {
  const data = folderWith();
  const first = await testSite({ data });
  const bo = await first.named('Bo');
  for (const text of [lib(1), using('mid', 'lib')]) await bo.publish(text);
  await first.admin.post('/api/admin/mods/lib/hide?force=true');
  await first.close();
  const { admin, score } = await open({ data }, { 'lib.ts': lib(3) });
  expect(await score('mid')).toBe(3);
  expect((await admin.get('/api/mods/mid')).body.pins).toEqual([]);
  expect((await admin.get('/api/admin/mods')).body.mods.flatMap(({ pins = [] }) => pins)).toEqual([]);
});

test('an id alone gives way to a version that is named under it, as it does in a folder', async () => {
  const { ada, bo, published, score } = await open();
  await published(bo, using('mid', `lib@${await published(ada, lib(1))}`));
  await published(ada, lib(2));
  await published(bo, using('top', 'lib', 'mid'));
  expect(await score('top')).toBe(1);
  expect((await bo.get('/api/mods/top')).body.pins).toMatchObject([{ kind: 'indirect' }, { kind: 'direct' }]);
});

test('a mod is pictured on the version of its base that it is pinned to', async () => {
  const { ada, bo, published } = await open();
  const hash = await published(ada, lib(1));
  await published(bo, pluginText('rule', "base: 'lib',"));
  const pictured = async () => (await bo.get('/api/picture?plugin=rule')).body.variant;
  expect(await pictured()).toBe('lib+rule');
  await published(ada, lib(2));
  expect(await pictured()).toBe(`lib@${hash.slice(0, 12)}+rule`);
});

test('approving an earlier version leaves the later one on offer, unless it is asked for again', async () => {
  const { ada, admin, published } = await open({ publishing: 'reviewed' });
  const [first, second] = [await published(ada, lib(1)), await published(ada, lib(2))];
  const approve = async (body) => (await admin.post('/api/admin/mods/lib/approve', body)).body.live;
  for (const body of [{ hash: second }, { hash: first }, { hash: first, keepLater: true }])
    expect(await approve(body)).toBe(second);
  expect(await approve({ hash: first })).toBe(first);
});

test("the first release's mods are pinned to what they played with", async () => {
  const data = storedData('used-3');
  const { bo, store, notices, score } = await open({ data });
  const { publisher, listing, source } = (await bo.get('/api/mods/lib')).body;
  const plugin = { hash: 'f'.repeat(64), source, manifest: { ...listing, hooks: {} }, modules: [] };
  await store.mods.publish(publisher.id, plugin, true, 1);
  await notices.announce('mods', { id: 'lib' });
  expect((await bo.get('/api/mods/top')).body.pins).toMatchObject([
    { id: 'lib', hash: listing.hash, kind: 'indirect' },
    { id: 'mid', kind: 'direct' },
  ]);
  expect(await score('top')).toBe(1);
});

test('a database of version 9 opens with its pins', async () => {
  const data = storedData('site-9');
  const { bo, score } = await open({ data });
  expect([await score('lib'), await score('top'), await score('exact')]).toEqual([2, 1, 1]);
  expect((await bo.get('/api/mods/exact')).body.pins).toMatchObject([{ kind: 'named', newer: { number: 2 } }]);
});

test('`publish` sends what a mod uses, through review, and `add` fetches it', async () => {
  const server = await startServer([], { env: { MINOSMITH_ADMIN_TOKEN: ADMIN_TOKEN } });
  onTestFinished(() => server.stop());
  const env = { MINOSMITH_URL: server.url, MINOSMITH_ADMIN_TOKEN: ADMIN_TOKEN, MINOSMITH_CONFIG: folderWith() };
  const home = folderWith({ 'plugins/a.ts': lib(1), 'mid.ts': using('mid', 'lib'), 'top.ts': using('top', 'mid') });
  const run = (...args: string[]) => minosmith(args, { cwd: home, env });
  expect((await run('publish', 'top.ts')).stdout).toMatch(/"lib".*"mid".*"top".*pinned to lib@.*pinned to mid@/s);
  expect((await run('admin', 'approve', 'top')).stderr).toContain('version 1 of "lib". Approve that first');
  for (const id of ['lib', 'mid', 'top']) await run('admin', 'approve', id);

  writeFileSync(join(home, 'plugins/a.ts'), lib(2));
  await run('publish', 'plugins/a.ts');
  await run('admin', 'approve', 'lib');
  const cwd = folderWith();
  await minosmith(['add', `${server.url}/mod?id=top`], { cwd });
  expect(readdirSync(join(cwd, 'plugins'))).toEqual(['lib.ts', 'mid.ts', 'top.ts']);
  const { board } = (await clientAt(server.url).get('/api/board?variant=top')).body;
  const played = JSON.parse((await minosmith(['run', 'top', '--json'], { cwd })).stdout);
  expect([played.hash, played.stats.score]).toEqual([board.hash, 1]);

  await run('add', `${server.url}/mod?id=top`, '--force');
  expect(readdirSync(join(home, 'plugins'))).toEqual(['lib.ts', 'mid.ts', 'top.ts']);

  expect((await run('admin', 'hide', 'lib')).stderr).toMatch(/"mid", "top".*--force/);
  await run('admin', 'hide', 'lib', '--force');
  expect((await run('admin', 'mods')).stdout).toContain('out of the lobby for want of lib');
});
