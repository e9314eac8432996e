import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readReplay } from '../../../core/replay/read.ts';
import { DAY_MS } from '../../../host/store/periods.ts';
import { dropAt, quickGame, refusal, testSite } from '../../support/server.ts';
import { runOf } from '../../support/server-client.ts';

const MIDNIGHT = Date.UTC(2026, 0, 2);
const FILES = {
  'one.ts': quickGame('one'),
  'two.ts': quickGame('two'),
  'wins.ts': quickGame('wins', `ranking: { by: [['score', 'high']], winnersOnly: true },`),
};

async function open(daily: string[], settings = {}) {
  const site = await testSite({ daily, ...settings }, FILES);
  let closing: Promise<void> | undefined;
  const close = () => (closing ??= site.close());
  onTestFinished(close);
  /** A try that scores `points`, not yet sent. */
  const attempt = async (client, points: number, stack?) => {
    const { variant } = (await client.get('/api/daily')).body;
    const { ticket } = (await client.post('/api/daily')).body;
    const run = runOf(stack ?? (await client.stack(variant)), ticket, dropAt(points));
    site.clock.now += 2000;
    return run;
  };
  const send = async (client, points: number, stack?) =>
    (await client.post('/api/runs', await attempt(client, points, stack))).body;
  const rows = async (query = '') =>
    (await site.visitor().get(`/api/daily${query}`)).body.rows.map((row) => `${row.player.name} ${row.stats.score}`);
  return { ...site, close, attempt, send, rows };
}

test('everyone has one variant and one seed, and the first finished try is ranked', async () => {
  const site = await open(['one']);
  const [ada, bob] = [await site.named('Ada'), await site.named('Bob')];
  expect(await site.store.dailies.before('9999', 1)).toEqual([]);
  const [today, same] = await Promise.all([ada.get('/api/daily'), bob.get('/api/daily')]);
  expect(today.body).toMatchObject({ date: '2026-01-01', variant: 'one', rows: [], mine: null, endsAt: MIDNIGHT });
  expect(same.body).toEqual(today.body);
  expect((await ada.post('/api/daily')).body.ticket).toMatchObject({ seed: today.body.seed });

  expect(await site.send(ada, 10)).toMatchObject({ listed: true, rank: 1, score: { daily: '2026-01-01' } });
  expect(await site.send(bob, 20)).toMatchObject({ listed: true, rank: 1 });
  expect(await site.rows()).toEqual(['Bob 20', 'Ada 10']);
  expect((await ada.get('/api/daily')).body.mine).toMatchObject({ listed: true, rank: 2 });
  expect((await ada.post('/api/daily')).body).toEqual({ date: '2026-01-01', ticket: null, unranked: 'tried' });
});

test('of tries in two tabs, one is ranked and the other says why not', async () => {
  const site = await open(['one']);
  const ada = await site.named('Ada');
  const runs = [await site.attempt(ada, 10), await site.attempt(ada, 20), await site.attempt(ada, 30)];
  const replies = (await Promise.all([runs[0], runs[1]].map((run) => ada.post('/api/runs', run)))).map(
    ({ body }) => body,
  );
  expect(replies.map(({ unranked }) => unranked).sort()).toEqual(['tried', undefined]);
  const first = replies.find(({ listed }) => listed).score;
  const third = (await ada.post('/api/runs', runs[2])).body;
  expect(third).toMatchObject({ listed: false, rank: null, unranked: 'tried', standing: { id: first.id, rank: 1 } });
  expect(await site.rows()).toEqual([`Ada ${first.stats.score}`]);
});

test('at midnight the game and the seed change, and a try under way counts for its own day', async () => {
  const site = await open(['one', 'two']);
  const [ada, bob] = [await site.named('Ada'), await site.named('Bob')];
  site.clock.now = MIDNIGHT - 4001;
  const [begun, hoarded] = [await site.attempt(ada, 10), await site.attempt(bob, 20)];
  const first = (await ada.get('/api/daily')).body;
  expect(first).toMatchObject({ date: '2026-01-01', leftMs: 1 });
  expect(await ada.get('/api/daily?date=2026-01-02')).toMatchObject(refusal(404, 'no challenge for 2026-01-02'));
  expect((await ada.post('/api/daily', { date: '2026-01-02' })).status).toBe(404);

  site.clock.now = MIDNIGHT;
  const second = (await ada.get('/api/daily')).body;
  expect(second.date).toBe('2026-01-02');
  expect(second.variant).not.toBe(first.variant);
  expect(second.seed).not.toBe(first.seed);
  expect((await ada.post('/api/runs', begun)).body).toMatchObject({ rank: 1, score: { daily: '2026-01-01' } });
  expect(await site.rows()).toEqual([]);
  expect(await site.send(ada, 30)).toMatchObject({ rank: 1, score: { daily: '2026-01-02' } });
  expect((await bob.post('/api/daily', { date: '2026-01-01' })).body).toMatchObject({ ticket: null, unranked: 'late' });

  site.clock.now = MIDNIGHT + DAY_MS;
  expect((await bob.post('/api/runs', hoarded)).body).toMatchObject({ listed: false, unranked: 'late' });
  await site.store.sweep(site.clock.now + 90 * DAY_MS);
  expect(await site.rows('?date=2026-01-01')).toEqual(['Ada 10']);
  const page = (await bob.get('/api/dailies?limit=1')).body;
  const { days } = (await bob.get(`/api/dailies?after=${page.next}`)).body;
  expect([...page.days, ...days].map(({ date, winner }) => `${date} ${winner.stats.score}`)).toEqual([
    '2026-01-02 30',
    '2026-01-01 10',
  ]);
  expect(readReplay((await bob.get(`/api/scores/${days[0].winner.id}/replay`)).body).seed).toBe(first.seed);
});

test('a second process and a restart find the same day', async () => {
  const site = await open(['one']);
  const { data, database } = site.settings;
  const day = await site.days.today();
  const other = await site.store.boards.find((await site.visitor().ticket('two')).hash);
  expect(await site.store.dailies.fix('2026-01-01', other, 5)).toEqual(day);
  await site.close();
  const again = await open(['two'], { data, database });
  expect((await again.visitor().get('/api/daily')).body).toMatchObject({ variant: 'one', seed: day.seed });
});

test("no try reaches the variant's own board, even when an edit carries that board over", async () => {
  const site = await open(['one']);
  const [ada, bob] = [await site.named('Ada'), await site.named('Bob')];
  const stack = await ada.stack('one');
  await site.send(ada, 50);
  await ada.post('/api/runs', await site.play(ada, 'one', dropAt(4)));
  const scores = async (query = '') =>
    (await ada.get(`/api/board?variant=one${query}`)).body.rows.map(({ stats }) => stats.score);
  for (const query of ['', '&rows=players', '&period=week']) expect(await scores(query)).toEqual([4]);

  writeFileSync(join(site.settings.plugins, 'one.ts'), quickGame('one', `name: 'Edited',`));
  await expect.poll(async () => (await ada.stack('one')).hash).not.toBe(stack.hash);
  await expect.poll(() => site.carrier.idle).toBe(true);
  for (const query of ['', '&rows=players']) expect(await scores(query)).toEqual([4]);

  rmSync(join(site.settings.plugins, 'one.ts'));
  await expect.poll(() => site.library.known.has('one')).toBe(false);
  await site.send(bob, 60, stack);
  expect(await site.rows()).toEqual(['Bob 60', 'Ada 50']);
});

test('a try at a mod that is hidden counts once it is shown, however much later', async () => {
  const site = await open(['theirs']);
  const ada = await site.named('Ada');
  expect(await ada.get('/api/daily')).toMatchObject(refusal(404, 'no game'));
  await ada.publish(quickGame('theirs'));
  const run = await site.attempt(ada, 10);
  await site.admin.post('/api/admin/mods/theirs/hide');
  expect((await ada.get('/api/daily')).body).toMatchObject({ variant: 'theirs', stopped: { code: 'hidden' } });
  expect(await ada.post('/api/daily')).toMatchObject(refusal(403, 'hidden'));
  expect(await ada.post('/api/runs', run)).toMatchObject(refusal(403, 'will count'));
  site.clock.now += 5 * DAY_MS;
  await site.admin.post('/api/admin/mods/theirs/show');
  await expect.poll(() => site.rows('?date=2026-01-01')).toEqual(['Ada 10']);
});

test('a loss, a removal, a ban and a guest give nobody a second try', async () => {
  const site = await open(['wins']);
  const [ada, bob, cy] = [site.visitor(), await site.named('Bob'), await site.named('Cy')];
  const { recoveryCode } = (await ada.post('/api/me', { name: 'Ada' })).body;
  await site.send(ada, 10);
  const guest = site.visitor();
  await site.send(guest, 40);
  await guest.post('/api/recover', { code: recoveryCode });
  expect(await site.send(bob, 11)).toMatchObject({ listed: false, rank: null });
  await site.admin.ask('DELETE', `/api/admin/scores/${(await site.send(cy, 30)).score.id}`);
  for (const name of ['Ada', 'Bob', 'Cy']) await site.admin.post(`/api/admin/players/${name}/ban`);
  expect(await site.rows()).toEqual([]);
  for (const name of ['Ada', 'Bob', 'Cy']) await site.admin.post(`/api/admin/players/${name}/unban`);
  expect(await site.rows()).toEqual(['Ada 10']);
  for (const client of [guest, bob, cy]) expect((await client.post('/api/daily')).body.unranked).toBe('tried');
});

test('bad input is refused, a variant that does not stack is passed over, and the host can turn it off', async () => {
  const site = await open(['nonesuch', 'one', 'nonesuch', 'nonesuch', 'nonesuch']);
  const ada = await site.named('Ada');
  expect((await ada.get('/api/daily')).body.variant).toBe('one');
  expect(site.logs.map(({ msg }) => msg).join()).toContain('passed over');
  expect(await ada.get('/api/daily?date=2026-02-30')).toMatchObject(refusal(400, 'must be a date'));
  const run = { ...(await site.attempt(ada, 10)), saved: { one: 5 } };
  expect(await ada.post('/api/runs', run)).toMatchObject(refusal(422, 'without saved progress'));

  const off = (await open([])).visitor();
  for (const reply of [await off.get('/api/daily'), await off.post('/api/daily'), await off.get('/api/dailies')])
    expect(reply).toMatchObject({ status: 404, body: { code: 'daily-off' } });
});
