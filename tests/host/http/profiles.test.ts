import { afterAll, expect, onTestFinished, test } from 'vitest';
import { dropAt, quickGame, refusal, testSite } from '../../support/server.ts';
import { person, QUEUE, storeMatch } from '../../support/stored-match.ts';

const site = await testSite(
  {},
  {
    'points.ts': quickGame('points'),
    'race.ts': quickGame('race', "ranking: { by: [['score', 'low']], winnersOnly: true },"),
  },
);
afterAll(() => site.close());
const stranger = site.visitor();

async function allOf(client, path: string, field: string) {
  const items = [];
  for (let after = ''; ; ) {
    const { body } = await client.get(`${path}?limit=2${after}`);
    items.push(...body[field]);
    if (body.next === null) return items;
    after = `&after=${body.next}`;
  }
}

test('a profile has bests, games, ratings and the mods on offer', async () => {
  const [ada, bo] = [await person(site, 'Ada'), await person(site, 'Bo')];
  for (const frame of [4, 8, 6]) await site.send(ada, 'points', dropAt(frame));
  const removed = (await site.send(ada, 'points', dropAt(50))).body.score.id;
  await site.admin.ask('DELETE', `/api/admin/scores/${removed}`);
  for (const frame of [10, 3]) await site.send(ada, 'race', dropAt(frame));
  for (const id of ['shown', 'unseen']) await ada.publish(quickGame(id));
  await site.admin.post('/api/admin/mods/unseen/hide');
  await storeMatch(site, [ada, bo], { rated: true });

  expect((await stranger.get(`/api/players/${ada.id}`)).body).toMatchObject({
    player: { name: 'Ada', games: 5, mods: 1 },
    bests: [
      { board: { variant: 'race' }, score: { stats: { score: 10 } }, rank: 1 },
      { board: { variant: 'points' }, score: { stats: { score: 8 } }, rank: 1 },
    ],
    ratings: [{ queue: QUEUE, wins: 1, provisional: true }],
    mods: [{ id: 'shown' }],
  });
  const games = await allOf(stranger, `/api/players/${ada.id}/games`, 'games');
  expect(games.map(({ score }) => score.stats.score)).toEqual([3, 10, 6, 8, 4]);
});

test('a history has the latest runs that rank, and the best before them, which may be the lowest', async () => {
  const cy = await person(site, 'Cy');
  for (const frame of [2, 7]) await site.send(cy, 'race', dropAt(frame));
  const { score, board } = (await site.send(cy, 'race', dropAt(4))).body;
  const history = async () => (await stranger.get(`/api/players/${cy.id}/history?board=${board.hash}`)).body;
  expect(await history()).toMatchObject({ runs: [{ value: 2 }, { value: 4, id: score.id }], before: null });

  const { db } = site.store;
  const row = await db.selectFrom('scores').selectAll().where('id', '=', score.id).executeTakeFirst();
  const later = Array.from({ length: 500 }, (_, n) => ({ ...row, id: `f${n}`, created_at: row.created_at + n + 1 }));
  await db.insertInto('scores').values(later).execute();
  expect(await history()).toMatchObject({ runs: later.map(({ id }) => ({ id })), before: 2 });
});

test("a private room's match is listed only for its own players", async () => {
  const [di, ed, flo] = [await person(site, 'Di'), await person(site, 'Ed'), await person(site, 'Flo')];
  const open = await storeMatch(site, [flo, di]);
  const closed = await storeMatch(site, [di, ed], { listed: false });
  const twoTabs = await storeMatch(site, [di, { id: di.id, name: 'Di (2)' }, { id: ed.id, name: 'Masked' }]);
  const seenBy = (client) => allOf(client, `/api/players/${di.id}/matches`, 'matches');
  for (const client of [stranger, flo]) expect((await seenBy(client)).map(({ id }) => id)).toEqual([twoTabs, open]);
  for (const client of [di, ed])
    expect(await seenBy(client)).toMatchObject([
      { id: twoTabs, others: [{ id: null }, { id: null, name: 'Masked' }] },
      { id: closed, private: true, outcome: 'won', others: [{ id: ed.id, name: 'Ed' }] },
      { id: open, private: false, outcome: 'lost' },
    ]);
});

test('a guest and a banned player have no page, and nobody has one when profiles are off', async () => {
  const [guest, rogue] = [site.visitor(), await person(site, 'Rogue')];
  const { score, board } = (await site.send(guest, 'points', dropAt(2))).body;
  const statuses = async (id: string) => {
    const paths = ['', '/games', '/matches', `/history?board=${board.hash}`];
    return [
      ...new Set(
        await Promise.all(paths.map(async (path) => (await stranger.get(`/api/players/${id}${path}`)).status)),
      ),
    ];
  };
  expect(await statuses(score.player.id)).toEqual([404]);
  await site.admin.post('/api/admin/players/Rogue/ban');
  expect(await statuses(rogue.id)).toEqual([404]);
  expect(await site.store.profiles.headline(rogue.id)).toBeUndefined();
  await site.admin.post('/api/admin/players/Rogue/unban');
  expect(await statuses(rogue.id)).toEqual([200]);

  site.settings.profiles = 'off';
  onTestFinished(() => {
    site.settings.profiles = 'on';
  });
  expect(await statuses(rogue.id)).toEqual([404]);
  expect((await rogue.get(`/api/players/${rogue.id}`)).body.code).toBe('profiles-off');
  expect((await rogue.get('/api/me/download')).status).toBe(200);
  expect((await rogue.ask('DELETE', `/api/me?id=${rogue.id}`)).status).toBe(200);
});

test('settings are replaced only by one who has seen the last of them', async () => {
  const gus = await person(site, 'Gus');
  const put = (revision: number, settings: unknown, player = gus.id) =>
    gus.ask('PUT', '/api/me/settings', { player, revision, settings });
  expect((await gus.get('/api/me/settings')).body).toEqual({ player: gus.id, revision: 0, settings: null });
  const replies = await Promise.all(['light', 'dark'].map((theme) => put(0, { version: 1, theme })));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
  const newer = { version: 7, unheardOf: ['\0'] };
  await put(1, newer);

  expect(await put(2, { version: 1 }, 'another')).toMatchObject(refusal(409, 'another player'));
  expect(await put(2, { version: 1, long: 'x'.repeat(40_000) })).toMatchObject(refusal(400, '32 KB'));
  expect(await put(2, [])).toMatchObject(refusal(400, 'settings'));
  expect(await stranger.get('/api/me/settings')).toMatchObject(refusal(401, 'name'));
  expect((await gus.get('/api/me/settings')).body).toEqual({ player: gus.id, revision: 2, settings: newer });
});
