// Runs that take long, and mods that cost much.
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { folderWith, pluginText } from '../../support/files.ts';
import { dropAt, quickGame, refusal, testSite } from '../../support/server.ts';
import { runOf } from '../../support/server-client.ts';

const NOW = { Prefer: 'wait=0' };
const PATIENTLY = { Prefer: 'wait=120' };
const BURN = 'for (let i = 0; i < 330000; i++);';
/** Light for as long as a check or a trial lasts, and then it takes most of its budget. */
const slowGame = (id: string) => quickGame(id, `tick(event, game) { if (game.frame > 20_000) { ${BURN} } },`);
const HOURS = 100_000;

async function openSite(settings = {}, files = {}) {
  const site = await testSite(settings, { 'quick.ts': quickGame('quick'), 'slow.ts': slowGame('slow'), ...files });
  onTestFinished(site.close);
  return site;
}

/** Its inputs are recorded in a light game, as they are the same. */
async function longRun(site, player, variant: string, frames: number) {
  const ticket = await player.ticket(variant);
  site.clock.now += 20 * frames;
  return { ...runOf(await player.stack('quick'), ticket, dropAt(frames)), hash: ticket.hash };
}

test('a slow run says how far it is, outlives a restart, and is ranked with nobody asking', async () => {
  const data = join(folderWith(), 'data');
  const before = await openSite({ data });
  const player = before.visitor();
  const run = await longRun(before, player, 'slow', 20_400);
  const sentAt = before.clock.now;
  expect(await player.post('/api/runs', run, NOW)).toMatchObject({ status: 202, body: { waiting: true } });
  await expect.poll(async () => (await player.get(`/api/runs/${run.ticket}`)).body.progress).toBeGreaterThan(0.9);
  expect(await player.post('/api/runs', { ...run, frames: 1 }, NOW)).toMatchObject(refusal(409, 'another run'));
  expect(await before.visitor().get(`/api/runs/${run.ticket}`)).toMatchObject(refusal(403, 'another player'));
  await before.close();

  const after = await openSite({ data });
  const again = Object.assign(after.visitor(), { cookie: player.cookie });
  await expect.poll(async () => (await again.get('/api/board?variant=slow')).body.rows).toMatchObject([{ at: sentAt }]);
  expect((await again.get(`/api/runs/${run.ticket}`)).body).toEqual((await again.post('/api/runs', run)).body);
  expect(await after.store.waiting.find(run.ticket)).toBeUndefined();
});

test("one player's heavy runs keep out neither another's run nor their own light one", async () => {
  const site = await openSite({ queue: 3 });
  const [greedy, modest] = [site.visitor(), site.visitor()];
  const send = async () => (await greedy.post('/api/runs', await longRun(site, greedy, 'slow', HOURS), NOW)).status;
  expect([await send(), await send(), await send()]).toEqual([202, 202, 202]);
  expect((await site.send(greedy, 'quick', dropAt(2))).status).toBe(200);
  expect([await send(), await send()]).toEqual([202, 503]);
  expect((await site.send(modest, 'quick', dropAt(2))).status).toBe(200);
  expect(await site.waitingRuns.payers()).toHaveLength(4);
});

test('a slow run that does not stand is played once, however often it is sent', async () => {
  const site = await openSite();
  const player = site.visitor();
  const run = { ...(await longRun(site, player, 'slow', 20_060)), log: '' };
  await player.post('/api/runs', run, NOW);
  expect(await player.get(`/api/runs/${run.ticket}`, PATIENTLY)).toMatchObject(refusal(422, 'do not finish'));
  expect(await player.post('/api/runs', run, NOW)).toMatchObject(refusal(422, 'do not finish'));
  expect(await player.get(`/api/runs/${(await player.ticket('slow')).id}`)).toMatchObject(refusal(404, 'no such'));
});

test('the admin sees what a mod costs, hiding it stops its work, and showing it takes that up again', async () => {
  const site = await openSite();
  const [author, player] = [await site.named('Author'), site.visitor()];
  await author.publish(slowGame('hog'));
  const run = await longRun(site, player, 'hog', HOURS);
  const later = await longRun(site, player, 'hog', 10);
  const held = player.post('/api/runs', run);
  const dearest = async () => (await site.admin.get('/api/admin/costs')).body.costs[0];
  await expect.poll(async () => (await dearest())?.seconds.runs).toBeGreaterThan(1.5);
  expect(await dearest()).toMatchObject({ id: 'hog', published: true, hidden: false });
  expect((await player.get('/api/admin/costs')).status).toBe(401);

  await site.admin.post('/api/admin/mods/hog/hide');
  expect(await held).toMatchObject(refusal(403, 'hidden the mod "hog"'));
  for (const each of [run, later]) expect((await player.post('/api/runs', each)).body.code).toBe('hidden');
  expect(await site.waitingRuns.payers()).toEqual([]);

  await site.admin.post('/api/admin/mods/hog/show');
  await expect.poll(() => site.waitingRuns.payers()).toHaveLength(1);
});

test('a stack that the server cannot afford gets no ticket, also when only an option makes it so', async () => {
  const dial = pluginText(
    'dial',
    `options: { turns: { default: 0, min: 0, max: 1e6 } },
    tick(event, game) { for (let i = game.options.turns; i > 0; i--); }`,
  );
  const site = await openSite({ heaviest: 0.05 }, { 'dial.ts': dial });
  const player = site.visitor();
  const measure = async (variant) => (await player.get(`/api/heaviness?variant=${encodeURIComponent(variant)}`)).body;
  expect(await measure('guideline+dial')).toMatchObject({
    ranked: true,
    seats: expect.toSatisfy((seats) => seats >= 16),
  });
  const heavy = await measure('guideline+dial:turns=300000');
  expect(heavy).toMatchObject({ ranked: false, seats: 0 });
  expect(heavy.play).toBeGreaterThan(0.5);
  const { status, body } = await player.post('/api/tickets', { variant: 'guideline+dial:turns=300000' });
  expect([status, body.code]).toEqual([422, 'too-heavy']);
  expect((await player.post('/api/tickets', { variant: 'guideline+dial' })).status).toBe(200);
});

test("one author's heap of slow uploads does not hold up another's", async () => {
  const site = await openSite();
  const [greedy, modest] = [await site.named('Greedy'), await site.named('Modest')];
  const heap = Array.from({ length: 20 }, (_, n) => greedy.publish(pluginText(`hog-${n}`, `tick() { ${BURN} }`)));
  expect(await Promise.race(heap)).toMatchObject(refusal(503, 'busy'));
  expect((await modest.publish(quickGame('light'))).status).toBe(200);
  expect(site.uploads.load).toBeGreaterThan(12);
});
