import { afterAll, expect, onTestFinished, test } from 'vitest';
import { pluginText } from '../../support/files.ts';
import { dropAt, quickGame, refusal, testSite } from '../../support/server.ts';

const site = await testSite({ publishing: 'reviewed' }, { 'quick.ts': quickGame('quick') });
afterAll(() => site.close());
const { admin } = site;
const stranger = site.visitor();

const offered = async (id: string) => (await stranger.get('/api/plugins')).body.find((each) => each.id === id);

test('a mod waits for review, and each update does too while the old version stays on offer', async () => {
  const author = await site.named('Ada');
  const first = (await author.publish(quickGame('fog', "description: '<i>mist</i>',"))).body.version;
  expect(first).toMatchObject({ number: 1, state: 'pending' });
  expect(await offered('fog')).toBeUndefined();
  for (const path of ['/api/mods/fog', `/api/mods/fog?hash=${first.hash}`, `/api/code/${first.hash}`])
    expect((await stranger.get(path)).status).toBe(404);
  for (const reader of [author, admin])
    expect((await reader.get('/api/mods/fog')).body.source.files['mod.ts']).toContain('mist');

  await admin.post('/api/admin/mods/fog/approve', { hash: first.hash });
  const listing = { hash: first.hash, description: '<i>mist</i>', origin: 'published', publisher: { name: 'Ada' } };
  expect(await offered('fog')).toMatchObject(listing);
  expect((await site.send(stranger, 'fog', dropAt(4))).body.rank).toBe(1);

  const second = (await author.publish(quickGame('fog'))).body.version;
  expect((await stranger.get('/api/mods/fog')).body).toMatchObject({ listing, versions: [{ number: 1 }] });
  expect((await author.get('/api/me/mods')).body.mods[0].versions).toMatchObject([second, { state: 'approved' }]);
  await admin.post('/api/admin/mods/fog/approve');
  expect((await offered('fog')).hash).toBe(second.hash);
  expect((await stranger.get(`/api/mods/fog?hash=${first.hash}`)).body.source.files['mod.ts']).toContain('mist');

  await admin.post('/api/admin/mods/fog/reject', { hash: second.hash });
  expect((await offered('fog')).hash).toBe(first.hash);
  expect(await author.publish(quickGame('fog'))).toMatchObject(refusal(409, 'turned this version down'));
});

test("only its author updates a mod, and none takes the id of the host's own", async () => {
  const rivals = [await site.named('One'), await site.named('Two')];
  const replies = await Promise.all(rivals.map((each, n) => each.publish(quickGame('prize', `version: '${n}',`))));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
  for (const id of ['guideline', 'quick'])
    expect(await rivals[0].publish(quickGame(id))).toMatchObject(refusal(409, 'taken'));
  expect(await stranger.publish(quickGame('nameless'))).toMatchObject(refusal(401, 'name'));
});

test('a mod that fails its check is refused in the words of the check, and leaves nothing behind', async () => {
  const author = await site.named('Clumsy');
  for (const [text, words] of [
    [pluginText('bad', 'claer() {}'), 'Did you mean "clear"'],
    [pluginText('bad', "lock() { throw new Error('oops'); }"), 'mod.ts:2 in plugin "bad", hook "lock"'],
    [pluginText('bad', 'tick() { for (;;); }'), 'hook "tick"'],
    [quickGame('bad', "match: { start() { throw new Error('oops'); } },"), 'in plugin "bad", hook "match.start"'],
    [pluginText('bad', '', 'for (;;);'), 'mod.ts'],
    [pluginText('bad', "use: ['nowhere']"), 'nowhere'],
    ['export default {', 'SyntaxError'],
  ]) {
    expect(await author.publish(text)).toMatchObject(refusal(422, words));
  }
  const escaping = { entry: 'a.ts', files: { 'a.ts': quickGame('bad'), '../b.ts': '' } };
  expect(await author.post('/api/mods', { source: escaping })).toMatchObject(refusal(400, '../b.ts'));
  expect(await author.publish('/'.repeat(4 << 20))).toMatchObject(refusal(413, '3 MB'));
  expect((await author.get('/api/me/mods')).body.mods).toEqual([]);
});

test('a mod can stand on another, and hiding one takes it out of the lobby but leaves its board', async () => {
  const author = await site.named('Builder');
  await author.publish(quickGame('ground'));
  await admin.post('/api/admin/mods/ground/approve');
  expect((await author.publish(pluginText('tower', "playable: true, use: ['ground']"))).status).toBe(200);
  const { board } = (await site.send(author, 'ground', dropAt(2))).body;

  await admin.post('/api/admin/mods/ground/hide');
  expect(await offered('ground')).toBeUndefined();
  expect((await stranger.get('/api/mods/ground')).status).toBe(404);
  expect(await author.publish(quickGame('ground', "version: '2',"))).toMatchObject(refusal(403, 'hidden'));
  expect((await stranger.get(`/api/boards/${board.hash}`)).body.rows).toHaveLength(1);
  await admin.post('/api/admin/mods/ground/show');
  expect(await offered('ground')).toBeDefined();
});

test('a ban hides scores and mods and stops new ones, and lifting it brings back all but a removed score', async () => {
  const cheat = await site.named('Mallory');
  await cheat.publish(quickGame('spam'));
  await admin.post('/api/admin/mods/spam/approve');
  const runs = [await site.play(cheat, 'quick', dropAt(8)), await site.play(cheat, 'quick', dropAt(6))];
  for (const run of runs) await cheat.post('/api/runs', run);
  const scores = async () => (await stranger.get('/api/board?variant=quick')).body.rows.map(({ stats }) => stats.score);

  await admin.ask('DELETE', `/api/admin/scores/${runs[0].ticket}`);
  expect((await cheat.post('/api/runs', runs[0])).body.listed).toBe(false);
  expect((await stranger.get(`/api/scores/${runs[0].ticket}/replay`)).status).toBe(404);
  expect(await scores()).toEqual([6]);

  await admin.post('/api/admin/players/mallory/ban');
  expect([await scores(), await offered('spam')]).toEqual([[], undefined]);
  expect(await cheat.post('/api/tickets', { variant: 'quick' })).toMatchObject(refusal(403, 'banned'));
  expect(await cheat.publish(quickGame('more'))).toMatchObject(refusal(403, 'banned'));
  const [{ id }] = (await admin.get('/api/admin/players')).body.players;
  await admin.post(`/api/admin/players/${id}/unban`);
  expect([await scores(), (await offered('spam')).id]).toEqual([[6], 'spam']);
});

test("the host's own plugins have pages too", async () => {
  const { body } = await stranger.get('/api/mods/quick');
  expect(body).toMatchObject({ publisher: null, listing: { origin: 'host' }, source: { entry: 'quick.ts' } });
});

test('closed publishing takes nothing', async () => {
  const closed = await testSite({ publishing: 'closed' });
  onTestFinished(closed.close);
  expect(await (await closed.named('Ada')).publish(quickGame('fog'))).toMatchObject(refusal(403, 'closed'));
});

test('while runaway uploads fill their queue, runs are still verified', async () => {
  const busy = await testSite({}, { 'quick.ts': quickGame('quick') });
  const author = await busy.named('Runaway');
  const run = await busy.play(author, 'quick', dropAt(2));
  const uploads = Array.from({ length: 20 }, () => author.publish(pluginText('spin', 'tick() { for (;;); }')));
  expect(await Promise.race(uploads)).toMatchObject(refusal(503, 'busy'));
  expect((await author.post('/api/runs', run)).status).toBe(200);
  expect(busy.uploads.load).toBeGreaterThan(0);
  await busy.close();
  // Each is answered: the check refused it, or it was turned away.
  for (const { status } of await Promise.all(uploads)) expect([422, 503]).toContain(status);
});
