import { expect, onTestFinished, test } from 'vitest';
import { WEEK_MS } from '../../../host/store/periods.ts';
import { dropAt, quickGame, refusal, testSite } from '../../support/server.ts';

const MONDAY = Date.UTC(2026, 0, 5);

async function open() {
  const site = await testSite({}, { 'quick.ts': quickGame('quick') });
  onTestFinished(site.close);
  const score = async (client, points: number, query = '?rows=players') =>
    (await client.post(`/api/runs${query}`, await site.play(client, 'quick', dropAt(points)))).body;
  const page = async (query: string) => (await site.visitor().get(`/api/board?variant=quick&${query}`)).body;
  const rows = async (query = 'rows=players') =>
    (await page(query)).rows.map(({ rank, player, stats }) => `${rank} ${player.name} ${stats.score}`);
  return { ...site, score, page, rows };
}

test('rows=players gives each best once, and without it every run is a row', async () => {
  const site = await open();
  const [ada, bob] = [await site.named('Ada'), await site.named('Bob')];
  for (const points of [30, 50, 40]) await site.score(ada, points);
  expect(await site.score(bob, 20)).toMatchObject({ rank: 2, top: [{ rank: 1 }, { rank: 2 }] });
  expect(await site.score(bob, 10)).toMatchObject({ listed: true, rank: 2, standing: { stats: { score: 20 } } });
  const plain = await site.score(bob, 5, '');
  expect([plain.rank, plain.top.length, plain.standing]).toEqual([6, 6, undefined]);

  expect(await site.rows()).toEqual(['1 Ada 50', '2 Bob 20']);
  expect(await site.rows('')).toHaveLength(6);
  const { next } = await site.page('rows=players&limit=1');
  expect(await site.rows(`rows=players&after=${next}`)).toEqual(['2 Bob 20']);
  expect((await bob.get('/api/me/bests?rows=players')).body.bests[0].rank).toBe(2);
  expect((await bob.get('/api/me/bests')).body.bests[0].rank).toBe(4);
  for (const query of ['rows=all', 'period=year', 'rows=runs&period=week'])
    expect((await site.page(query)).code).toBe('wrong-value');
});

test("a week's board begins on Monday, and holds each player's best since then", async () => {
  const site = await open();
  const [ada, bob] = [await site.named('Ada'), await site.named('Bob')];
  site.clock.now = MONDAY - 5000;
  await site.score(ada, 50);
  expect(await site.rows('period=week')).toEqual(['1 Ada 50']);
  site.clock.now = MONDAY;
  expect(await site.rows('period=week')).toEqual([]);
  await site.score(ada, 10);
  const { score } = await site.score(ada, 30);
  await site.score(bob, 20);
  expect(await site.rows('period=week')).toEqual(['1 Ada 30', '2 Bob 20']);
  await site.admin.ask('DELETE', `/api/admin/scores/${score.id}`);
  expect(await site.rows('period=week')).toEqual(['1 Bob 20', '2 Ada 10']);
  expect(await site.rows()).toEqual(['1 Ada 50', '2 Bob 20']);
});

test("a player's row follows a removal, a ban, and the runs of a guest who turns out to be them", async () => {
  const site = await open();
  const [ada, guest] = [site.visitor(), site.visitor()];
  const { recoveryCode } = (await ada.post('/api/me', { name: 'Ada' })).body;
  await site.score(ada, 20);
  await site.score(guest, 10);
  const { score } = await site.score(guest, 30);
  await guest.post('/api/recover', { code: recoveryCode });
  expect(await site.rows()).toEqual(['1 Ada 30']);
  await site.admin.post('/api/admin/players/Ada/ban');
  await site.admin.ask('DELETE', `/api/admin/scores/${score.id}`);
  expect(await site.rows()).toEqual([]);
  await site.admin.post('/api/admin/players/Ada/unban');
  expect(await site.rows()).toEqual(['1 Ada 20']);
});

test("a banned guest's run does not take the row of the player who signs in over them", async () => {
  const site = await open();
  const [ada, guest] = [site.visitor(), site.visitor()];
  const { recoveryCode, player } = (await ada.post('/api/me', { name: 'Ada' })).body;
  await site.score(ada, 20);
  const { score } = await site.score(guest, 90);
  await site.admin.post(`/api/admin/players/${score.player.id}/ban`);
  await guest.post('/api/recover', { code: recoveryCode });
  expect(await site.rows()).toEqual(['1 Ada 20']);

  // Version 0.1 passed such a run on.
  await site.store.db.updateTable('scores').set({ player: player.id }).execute();
  await site.store.db.deleteFrom('standings').execute();
  await site.store.catchUp();
  expect(await site.rows()).toEqual(['1 Ada 20']);
});

test('scores that an older version wrote get their rows', async () => {
  const site = await open();
  const [ada, bob] = [await site.named('Ada'), await site.named('Bob')];
  await site.score(ada, 50);
  site.clock.now += WEEK_MS;
  for (const points of [10, 30]) await site.score(ada, points);
  await site.score(bob, 20);
  const all = () => site.store.db.selectFrom('standings').selectAll().orderBy('period').orderBy('sort_key').execute();
  const written = await all();
  await site.store.db.deleteFrom('standings').execute();
  await site.store.catchUp();
  expect(await all()).toEqual(written.filter(({ period }) => period !== 'week 2025-12-29'));
  expect(await site.rows('period=week')).toEqual(['1 Ada 30', '2 Bob 20']);
});

test('a removal and a ban that an older version made reach the rows', async () => {
  const site = await open();
  const [ada, bob] = [await site.named('Ada'), await site.named('Bob')];
  await site.score(ada, 10);
  const { score: removed } = await site.score(ada, 50);
  const { score: banned } = await site.score(bob, 20);
  const { db } = site.store;
  await db.updateTable('scores').set({ state: 'removed' }).where('id', '=', removed.id).execute();
  await db.updateTable('scores').set({ state: 'banned' }).where('id', '=', banned.id).execute();
  await db.updateTable('players').set({ banned: 1 }).where('id', '=', banned.player.id).execute();
  await site.store.catchUp();
  expect(await site.rows()).toEqual(['1 Ada 10']);
  await site.admin.post('/api/admin/players/Bob/unban');
  expect(await site.rows('period=week')).toEqual(['1 Bob 20', '2 Ada 10']);
});

test('a race names its run, unless that is gone or the host has turned races off', async () => {
  const site = await open();
  const ada = await site.named('Ada');
  const { score, board } = await site.score(ada, 20);
  expect((await ada.get(`/api/races/${score.id}`)).body).toEqual({ score, board });
  await site.admin.ask('DELETE', `/api/admin/scores/${score.id}`);
  expect(await ada.get(`/api/races/${score.id}`)).toMatchObject(refusal(404, 'no such score'));
  site.settings.races = 'off';
  expect((await ada.get(`/api/races/${score.id}`)).body.code).toBe('races-off');
});
