import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { matchRow } from '../../../host/store/matches.ts';
import { Spool } from '../../../host/store/spool.ts';
import { folderWith, pluginText } from '../../support/files.ts';
import { refusal, testSite, usual } from '../../support/server.ts';

const QUEUE = 'guideline+versus';

async function open(settings = {}, files = {}) {
  const site = await testSite(settings, files);
  let closing: Promise<void> | undefined;
  const close = () => (closing ??= site.close());
  onTestFinished(close);
  const player = async (name: string) => {
    const client = await site.named(name);
    return Object.assign(client, { id: (await client.get('/api/me')).body.player.id });
  };
  const won = (winner, loser, at = site.clock.now) => ({
    ...matchRow({ winners: [0], players: [{ name: 'One' }, { name: 'Other' }] }, {}, true, at),
    players: [winner.id, loser.id],
    ratedIn: QUEUE,
  });
  return { ...site, close, player, won };
}

const begin = async (client, body = {}) => (await client.post('/api/quick', body)).body;
const look = async (client, { id }) => (await client.get(`/api/quick/${id}`)).body;

test('two who search are given one unlisted room, and a third goes on waiting', async () => {
  const site = await open();
  const [ada, bo, cy] = [site.visitor(), site.visitor(), site.visitor()];
  const first = await begin(ada);
  expect(first).toMatchObject({ queue: QUEUE, room: null, botLevel: null });
  expect((await cy.get('/api/quick')).body).toEqual({ queues: [{ queue: QUEUE, waiting: 1 }] });
  const { room } = await begin(bo);
  expect([room, (await look(ada, first)).room, (await begin(cy)).room]).toEqual([expect.any(String), room, null]);
  expect((await cy.get('/api/rooms')).body.rooms).toEqual([]);
});

test('a second tab takes the search over, meets no twin, and finds the match of the first', async () => {
  const site = await open();
  const ada = site.visitor();
  const first = await begin(ada);
  const second = await begin(ada);
  expect(second.room).toBeNull();
  expect(await ada.get(`/api/quick/${first.id}`)).toMatchObject(refusal(409, 'somewhere else'));
  await ada.ask('DELETE', `/api/quick/${first.id}`);
  const { room } = await begin(site.visitor());
  await begin(site.visitor());
  await ada.ask('DELETE', `/api/quick/${second.id}`);
  expect([room, (await begin(ada)).room]).toEqual([expect.any(String), room]);
});

test('of many who search at once, each is in one pair', async () => {
  const site = await open();
  const players = Array.from({ length: 12 }, () => site.visitor());
  let searches = await Promise.all(players.map((player) => begin(player)));
  const seen = players.map(() => new Set());
  do {
    searches = await Promise.all(players.map((player, index) => look(player, searches[index])));
    for (const [index, { room }] of searches.entries()) if (room) seen[index].add(room);
  } while (searches.some(({ room }) => room === null));
  expect(seen.map(({ size }) => size)).toEqual(Array(12).fill(1));
  const rooms = searches.map(({ room }) => room);
  expect(rooms.map((room) => rooms.filter((each) => each === room).length)).toEqual(Array(12).fill(2));
  expect(site.rooms.counts.rooms).toBe(6);
});

test('a search that is cancelled, or not asked about, is passed over', async () => {
  const site = await open();
  const [ada, bo, cy] = [site.visitor(), site.visitor(), site.visitor()];
  const cancelled = await begin(ada);
  await ada.ask('DELETE', `/api/quick/${cancelled.id}`);
  expect(await ada.get(`/api/quick/${cancelled.id}`)).toMatchObject(refusal(404, 'no such search'));
  const silent = await begin(bo);
  site.clock.now += 7000;
  expect([silent.room, (await begin(cy)).room]).toEqual([null, null]);
  expect((await look(bo, silent)).room).not.toBeNull();
});

test('the nearest in skill is chosen, and the range widens with the wait', async () => {
  const site = await open();
  const [strong, weak, fresh] = await Promise.all(['Strong', 'Weak', 'Fresh'].map(site.player));
  for (let count = 0; count < 4; count++) await site.store.matches.add(site.won(strong, weak));
  const [high, low] = [await begin(strong), await begin(weak)];
  site.clock.now += 5000;
  expect([(await look(strong, high)).room, (await look(weak, low)).room]).toEqual([null, null]);
  site.clock.now += 5000;
  expect([await look(strong, high), await look(weak, low)]).toMatchObject([
    { room: null, botLevel: 3 },
    { room: null, botLevel: 1 },
  ]);
  await site.store.matches.add(site.won(fresh, weak));
  const { room } = await begin(fresh);
  expect([(await look(strong, high)).room, (await look(weak, low)).room]).toEqual([room, null]);
});

test('a bot is offered after ten seconds, and taken once', async () => {
  const site = await open();
  const ada = site.visitor();
  const search = await begin(ada);
  const take = () => ada.post(`/api/quick/${search.id}/bot`);
  expect(await take()).toMatchObject(refusal(409, '10 seconds'));
  site.clock.now += 10_000;
  expect(await look(ada, search)).toMatchObject({ botLevel: 2, waitedMs: 10_000 });
  const [one, other] = await Promise.all([take(), take()]);
  expect([one.body.room, site.rooms.counts.rooms]).toEqual([other.body.room, 1]);
  expect((await begin(site.visitor())).room).toBeNull();
});

test('opponents who never come cannot keep a player from the bot', async () => {
  const site = await open();
  const ada = site.visitor();
  await begin(ada);
  const { room } = await begin(site.visitor());
  site.clock.now += 15_000;
  await site.rooms.discard(room);
  await begin(site.visitor());
  const resumed = await begin(ada, { resume: true });
  expect(resumed).toMatchObject({ room: null, botLevel: 2 });
  expect((await ada.get('/api/quick')).body.queues[0].waiting).toBe(1);
  expect((await look(ada, resumed)).room).not.toBeNull();
});

test('two searches cannot open room after room', async () => {
  const site = await open({ rateLimit: 0.05 });
  const [ada, bo] = [site.visitor(), site.visitor()];
  const first = await begin(ada);
  const second = await begin(bo);
  let reply = await ada.get(`/api/quick/${first.id}`);
  let rooms = 0;
  for (; reply.status === 200; rooms++) {
    await site.rooms.discard(reply.body.room);
    await look(bo, second);
    reply = await ada.get(`/api/quick/${first.id}`);
  }
  expect([rooms, reply]).toMatchObject([5, refusal(429, '6 searches')]);
});

test('the queue outlasts a restart, and a pair whose room was lost is back in it', async () => {
  const settings = { data: folderWith(), ...(await usual.settings()) };
  const before = await open(settings);
  const players = [before.visitor(), before.visitor(), before.visitor()];
  const searches = [];
  for (const player of players) searches.push(await begin(player));
  const lost = searches[1].room;
  await before.close();

  const after = await open(settings);
  after.clock.now += 20_000;
  const [ada, bo, cy] = players.map(({ cookie }) => Object.assign(after.visitor(), { cookie }));
  expect(await look(cy, searches[2])).toMatchObject({ room: null, waitedMs: 20_000 });
  const { room } = await look(ada, searches[0]);
  expect([room === lost, (await look(cy, searches[2])).room]).toEqual([false, room]);
  expect(await begin(bo, { resume: true })).toMatchObject({ room: null, waitedMs: 20_000 });
  expect(await begin(bo)).toMatchObject({ waitedMs: 0 });
});

test('a queue that cannot be played is closed, and the host is told why at the start', async () => {
  const quickPlay = ['guidline', 'guideline+boss', 'guideline+broken', 'guideline'];
  const site = await open({ quickPlay }, { 'broken.ts': pluginText('broken', "setup() { throw new Error('Oops'); }") });
  await expect
    .poll(() => site.logs.map(({ msg }) => msg))
    .toEqual([
      expect.stringMatching(/^--quick-play: "guidline" cannot be played.*Did you mean "guideline"/),
      expect.stringContaining('both players on one team'),
      expect.stringContaining('Oops'),
    ]);
  const ada = site.visitor();
  expect(await ada.post('/api/quick', { queue: 'guideline+boss' })).toMatchObject(refusal(409, 'one team'));
  expect(await ada.post('/api/quick', { queue: 'nes' })).toMatchObject(refusal(404, 'no such queue'));
  expect([(await begin(ada)).queue, site.logs.length]).toEqual(['guideline', 3]);
});

test('the host can turn off ratings, or all of quick play', async () => {
  const unrated = (await open({ ratings: 'off' })).visitor();
  expect((await unrated.get('/api/ladder')).body.code).toBe('ratings-off');
  expect((await begin(unrated)).queue).toBe(QUEUE);
  const off = (await open({ quickPlay: [] })).visitor();
  const replies = await Promise.all([off.get('/api/quick'), off.post('/api/quick'), off.get('/api/ladder')]);
  expect(replies.map(({ body }) => body.code)).toEqual(Array(3).fill('quick-play-off'));
});

test('a match changes ratings once, however often it is stored', async () => {
  const site = await open();
  const [ada, bo] = await Promise.all(['Ada', 'Bo'].map(site.player));
  const match = site.won(ada, bo);
  await Promise.all([match, match, match].map((row) => site.store.matches.add(row)));
  const [won, lost] = (await ada.get(`/api/matches/${match.id}`)).body.summary.ratings;
  expect([won.before, won.after > 1000, lost.before, lost.after < 1000]).toEqual([1000, true, 1000, true]);
  expect((await bo.get(`/api/ladder?queue=${QUEUE}`)).body).toMatchObject({
    total: 2,
    rows: [
      { rank: 1, player: { name: 'Ada' }, rating: won.after, matches: 1, wins: 1, provisional: true },
      { rank: 2, player: { name: 'Bo' }, rating: lost.after, matches: 1, wins: 0 },
    ],
    you: { rank: 2 },
  });
  await Promise.all(Array.from({ length: 9 }, () => site.store.matches.add(site.won(bo, ada))));
  expect(await site.store.ratings.of(bo.id)).toMatchObject([{ matches: 10, wins: 9, provisional: false, rank: 1 }]);
});

test('after a crash, a match in the spool is rated if it was not stored, and only then', async () => {
  const settings = { data: folderWith(), ...(await usual.settings()) };
  const before = await open(settings);
  const [ada, bo] = await Promise.all(['Ada', 'Bo'].map(before.player));
  const [stored, waiting] = [before.won(ada, bo), before.won(ada, bo)];
  await before.store.matches.add(stored);
  await before.close();
  const spool = new Spool(join(settings.data, settings.database ? `site-${before.id}` : ''));
  for (const row of [stored, waiting]) await spool.write(row);

  const after = await open(settings);
  await expect.poll(() => spool.ids()).toEqual([]);
  expect(await after.store.ratings.of(ada.id)).toMatchObject([{ matches: 2, wins: 2 }]);
});

test('a match whose player was deleted as it ran is kept, and rates nobody', async () => {
  const site = await open();
  const [ada, bo] = await Promise.all(['Ada', 'Bo'].map(site.player));
  const match = site.won(ada, bo);
  await site.store.deletion.begin(bo.id);
  await site.store.deletion.finish(bo.id);
  await site.store.matches.add(match);
  expect((await ada.get(`/api/matches/${match.id}`)).status).toBe(200);
  expect(await site.store.db.selectFrom('match_players').select('player').execute()).toEqual([{ player: ada.id }]);
  expect(await site.store.ratings.of(ada.id)).toEqual([]);
});

test('the sweep of idle guests passes over one who has a match or a search', async () => {
  const site = await open();
  const guests = await Promise.all([0, 1, 2].map(() => site.store.players.addGuest(0)));
  const [fighter, searcher] = guests.map(({ player }) => player.id);
  const { now } = site.clock;
  await site.store.matches.add({ ...matchRow({}, {}, false, now), players: [fighter, null] });
  await site.store.searches.begin({ player: searcher, id: 'a', queue: QUEUE, mu: 25, created_at: now, seen_at: now });
  const kept = async (at: number) => {
    await site.store.sweep(at);
    return (await Promise.all(guests.map(({ cookie }) => site.store.players.byCookie(cookie)))).map(Boolean);
  };
  expect(await kept(now)).toEqual([true, true, false]);
  expect(await kept(now + 24 * 3600 * 1000)).toEqual([true, false, false]);
});

test('the ladder is read in pages, and a banned player is off it until the ban is lifted', async () => {
  const site = await open();
  const [ada, bo, cy] = await Promise.all(['Ada', 'Bo', 'Cy'].map(site.player));
  for (const [winner, loser] of [
    [ada, bo],
    [ada, cy],
    [bo, cy],
  ])
    await site.store.matches.add(site.won(winner, loser));
  const page = async (query = '') => (await cy.get(`/api/ladder?limit=2${query}`)).body;
  const names = ({ rows }) => rows.map(({ rank, player }) => `${rank} ${player.name}`);
  const first = await page();
  const second = await page(`&after=${first.next}`);
  expect([names(first), first.you.rank, names(second), second.next]).toEqual([['1 Ada', '2 Bo'], 3, ['3 Cy'], null]);

  await site.store.players.setBanned(ada.id, true);
  await site.store.matches.add(site.won(ada, cy));
  expect(names(await page())).toEqual(['1 Bo', '2 Cy']);
  expect(await ada.post('/api/quick')).toMatchObject(refusal(403, 'banned'));
  await site.store.players.setBanned(ada.id, false);
  expect(names(await page())).toEqual(['1 Ada', '2 Bo']);
});
