import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { readReplay } from '../../../core/replay/read.ts';
import { verifyReplay } from '../../../core/replay/verify.ts';
import { sandbox } from '../../../host/package.ts';
import { gemFiles, hashOf, inFolder, picture, skinFiles, uploadOf } from '../../support/asset-plugin.ts';
import { png, wav } from '../../support/media.ts';
import { dropAt, refusal, testSite } from '../../support/server.ts';

const LONG = wav(60);
const site = await testSite({ publishing: 'reviewed' }, inFolder('own', gemFiles('own', picture(0), LONG)));
afterAll(() => site.close());
const { admin } = site;
const stranger = site.visitor();
const at = (bytes: Buffer) => `/api/assets/${hashOf(bytes)}`;

test("a folder plugin's files are served whole, with their own type, for good", async () => {
  for (const [bytes, type] of [
    [picture(0), 'image/png'],
    [LONG, 'audio/wav'],
  ] as const) {
    const { body, headers } = await stranger.get(at(bytes));
    expect(body.equals(bytes)).toBe(true);
    expect(Object.fromEntries(headers)).toMatchObject({
      'content-type': type,
      'x-content-type-options': 'nosniff',
      'cache-control': 'public, max-age=31536000, immutable',
    });
  }
  for (const path of [at(picture(99)), '/api/assets/gem.png']) {
    const reply = await stranger.get(path);
    expect(reply).toMatchObject(refusal(404, 'no picture or sound'));
    expect(reply.headers.get('Cache-Control')).toBe('no-store');
  }
});

test("an edit to a picture alone is a new version, and an old run's replay keeps the old picture", async () => {
  const { score, board } = (await site.send(stranger, 'own', dropAt(4))).body;
  writeFileSync(join(site.settings.plugins, 'own/gem.png'), picture(1));
  await expect.poll(async () => (await stranger.get('/api/board?variant=own')).body.board.hash).not.toBe(board.hash);
  expect((await stranger.get(at(picture(1)))).status).toBe(200);
  const replay = readReplay((await stranger.get(`/api/scores/${score.id}/replay`)).body);
  expect([...replay.assets.keys()].sort()).toEqual([picture(0), LONG].map(hashOf).sort());
  verifyReplay(sandbox(), replay);
  await expect
    .poll(async () => (await stranger.get('/api/board?variant=own')).body.rows)
    .toMatchObject([{ carried: true }]);
});

test('until a mod is approved only its author and the admin get its files, and hiding it takes none away', async () => {
  const [author, other] = [await site.named('Ada'), await site.named('Bob')];
  const path = at(picture(2));
  const statuses = () => Promise.all([stranger, other, author, admin].map(async (who) => (await who.get(path)).status));
  await author.post('/api/mods', uploadOf(gemFiles('secret', picture(2))));
  expect(await statuses()).toEqual([404, 404, 200, 200]);
  expect((await author.get(path)).headers.get('Cache-Control')).toBe('private, no-store');
  expect((await stranger.get(path, { Authorization: 'Bearer guess' })).status).toBe(401);
  const { source } = uploadOf(gemFiles('thief', picture(2)));
  expect(await other.post('/api/mods', { source })).toMatchObject(refusal(422, '"gem.png" did not come'));
  await admin.post('/api/admin/mods/secret/reject');
  expect(await statuses()).toEqual([404, 404, 200, 200]);
  await admin.post('/api/admin/mods/secret/approve');
  await admin.post('/api/admin/mods/secret/hide');
  expect(await statuses()).toEqual([200, 200, 200, 200]);
});

test('a skin is published like any mod, and a file that two mods have is stored once', async () => {
  const author = await site.named('Cy');
  expect((await author.post('/api/mods', uploadOf(skinFiles('glass', picture(3), LONG)))).status).toBe(200);
  await admin.post('/api/admin/mods/glass/approve');
  const [listing] = (await stranger.get('/api/listings?ids=glass')).body.listings;
  expect(listing.skin.cell).toContain(hashOf(picture(3)));
  const parts = await site.store.db
    .selectFrom('asset_parts')
    .select('number')
    .where('asset', '=', hashOf(LONG))
    .execute();
  expect(parts).toHaveLength(3);
});

test('an upload with a wrong file is refused by its name, and nothing of it is kept', async () => {
  const author = await site.named('Di');
  const forged = uploadOf(gemFiles('bad', picture(4)));
  forged.assets[hashOf(picture(4))] = picture(5).toString('base64');
  const outside = uploadOf({ ...gemFiles('bad'), '../up.png': picture(4) });
  for (const [upload, status, words] of [
    [forged, 422, '"gem.png" does not match its hash'],
    [uploadOf(gemFiles('bad', Buffer.from('<svg onload="alert(1)"/>'))), 422, '"gem.png" is not the PNG'],
    [uploadOf(gemFiles('bad', png(2049, 1))), 422, '2049 by 1 pixels'],
    [uploadOf(gemFiles('bad', picture(4), wav(301))), 422, 'the limit is 5 minutes'],
    [uploadOf(gemFiles('bad', picture(4), wav(), 'tick() { cracked; }')), 422, 'cracked'],
    [outside, 400, 'cannot have a file named'],
  ] as const)
    expect(await author.post('/api/mods', upload)).toMatchObject(refusal(status, words));
  expect((await admin.get(at(picture(4)))).status).toBe(404);
});

test('fetching many pictures costs an address none of its other reads', async () => {
  const strict = await testSite({ rateLimit: 0.02 }, inFolder('own', gemFiles('own')));
  onTestFinished(strict.close);
  const player = strict.visitor();
  const statuses = [];
  for (let n = 0; n < 241; n++) statuses.push((await player.get(at(picture(0)))).status);
  expect(statuses.indexOf(429)).toBe(240);
  expect((await player.get('/api/site')).status).toBe(200);
});
