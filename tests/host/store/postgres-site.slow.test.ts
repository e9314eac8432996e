// The tests of the routes that lean on the store, word for word, with PostgreSQL in place of SQLite.
import { describe, expect, onTestFinished, test } from 'vitest';
import { newDatabase } from '../../support/databases.ts';
import { startProxy } from '../../support/proxy.ts';
import { refusal, testSite, usual } from '../../support/server.ts';
import { hasServers } from '../../support/services.ts';

if (hasServers('postgresql')) {
  usual.settings = async () => ({ database: await newDatabase() });
  describe('scores', async () => void (await import('../http/scores.test.ts')));
  describe('progress', async () => void (await import('../http/progress.test.ts')));
  describe('reports', async () => void (await import('../http/reports.test.ts')));
  describe('profiles', async () => void (await import('../http/profiles.test.ts')));
  describe('own data', async () => void (await import('../http/own-data.test.ts')));
  describe('standings', async () => void (await import('../http/standings.test.ts')));
  describe('daily', async () => void (await import('../http/daily.test.ts')));
  describe('shop', async () => void (await import('../http/shop.test.ts')));
  describe('quick play', async () => void (await import('../http/quick-play.test.ts')));
  describe('finding', async () => void (await import('../http/finding.slow.test.ts')));
  describe('carrying', async () => void (await import('../http/carry.slow.test.ts')));
}

test('while PostgreSQL is silent, requests are refused without waiting for it', async (context) => {
  const database = new URL(await newDatabase(context));
  const proxy = await startProxy(database.href);
  database.port = new URL(proxy.url).port;
  const site = await testSite({ database: database.href });
  onTestFinished(proxy.close);
  onTestFinished(site.close);
  const ada = await site.named('Ada');
  const thaw = proxy.freeze();
  const early = ada.get('/api/me');
  expect((await ada.get('/ready')).body.down).toEqual(['database']);
  expect(await ada.get('/api/me')).toMatchObject(refusal(503, 'Try again'));
  thaw();
  // The refusal came before this one had waited out its time.
  expect((await early).status).toBe(200);
  await expect.poll(async () => (await ada.get('/api/me')).status).toBe(200);
});

test('a NUL, which PostgreSQL cannot store, is refused or kept escaped', async (context) => {
  const site = await testSite({ database: await newDatabase(context) });
  onTestFinished(site.close);
  const ada = await site.named('Ada');
  const replies = await Promise.all([
    ada.post('/api/me', { name: 'A\0da' }),
    ada.post('/api/recover', { code: '\0' }),
    ada.post('/api/tickets', { variant: 'guideline\0' }),
    ada.post('/api/shop/%00/buy'),
    ...['mods/%00', 'code/%00', 'matches/%00', 'boards?after=%00', 'shop?after=%00'].map((path) =>
      ada.get(`/api/${path}`),
    ),
    site.admin.get('/api/admin/players?name=%00'),
    site.admin.post('/api/admin/players/%00/ban'),
  ]);
  expect(replies.filter(({ status }) => status < 400 || status >= 500)).toEqual([]);
  const text = "// \0 and \ud800\nexport default { id: 'odd', description: 'a\\u0000b' };";
  expect((await ada.publish(text)).status).toBe(200);
  expect((await ada.get('/api/mods/odd')).body.source.files['mod.ts']).toBe(text);
});
