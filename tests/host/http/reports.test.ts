// Chat in a whole site: what is stored, and what the admin sees and does.
import { randomUUID } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { refusal, testSite } from '../../support/server.ts';
import { until } from '../../support/wait.ts';

const DAY = 24 * 3600 * 1000;

async function chatSite(settings = {}) {
  const t = await testSite(settings);
  onTestFinished(() => t.close());
  const { id } = await t.rooms.create({ variant: 'guideline', firstTo: 1, seats: 16, public: false });
  let asks = 0;
  async function enter(name: string, { visitor = null, browser = randomUUID(), address = 'home' } = {}) {
    const heard = [];
    const socket = { send: (text) => heard.push(JSON.parse(text)), close() {}, buffered: 0 };
    const inbox = t.rooms.connect(id, socket, visitor, address);
    inbox.message(JSON.stringify({ type: 'hello', version: 1, token: randomUUID(), browser, name, chat: true }));
    await until(() => heard.some(({ type }) => type === 'room'));
    /** Gives the code of the refusal, if there is one. */
    const request = async (fields) => {
      const ask = ++asks;
      inbox.message(JSON.stringify({ ...fields, ask }));
      return (await until(() => heard.find((message) => message.ask === ask))).refusal?.code;
    };
    const lineWith = (text: string) => heard.flatMap(({ lines = [] }) => lines).find((line) => line.text === text);
    return {
      heard,
      browser,
      say: (text: string) => request({ type: 'say', text }),
      report: async (text: string) => request({ type: 'report', line: (await until(() => lineWith(text))).id }),
    };
  }
  const reports = async (query = '') => (await t.admin.get(`/api/admin/reports${query}`)).body;
  return { ...t, enter, reports };
}

test('only a reported line is kept, the admin bans its author, and dismissing deletes it for good', async () => {
  const t = await chatSite();
  const { player } = (await (await t.named('Ada')).get('/api/me')).body;
  const ada = await t.enter('Masked', { visitor: player });
  const [bo, cy, di] = [await t.enter('Bo'), await t.enter('Cy'), await t.enter('Di')];
  await ada.say('a private word');
  await ada.say('<b>rude</b>');
  await Promise.all([bo.report('<b>rude</b>'), cy.report('<b>rude</b>')]);
  const author = { id: player.id, name: 'Ada', banned: false };
  const { reports } = await t.reports();
  expect(reports).toEqual([
    { id: expect.any(String), text: '<b>rude</b>', name: 'Masked', author, times: 2, createdAt: t.clock.now },
  ]);
  const { db } = t.store;
  const tables = await db.introspection.getTables();
  const rows = await Promise.all(tables.map(({ name }) => db.selectFrom(name).selectAll().execute()));
  expect(JSON.stringify([rows, t.logs])).not.toContain('a private word');

  await t.admin.post(`/api/admin/players/${player.id}/ban`);
  expect(await ada.say('let me')).toBe('banned');
  expect((await t.reports()).reports[0].author.banned).toBe(true);
  await t.admin.post(`/api/admin/players/${player.id}/unban`);
  expect(await ada.say('sorry')).toBeUndefined();

  const path = `/api/admin/reports/${reports[0].id}`;
  expect(await t.visitor().get('/api/admin/reports')).toMatchObject(refusal(401, 'admin token'));
  expect(await t.visitor().ask('DELETE', path)).toMatchObject(refusal(401, 'admin token'));
  expect((await t.admin.ask('DELETE', path)).status).toBe(200);
  expect(await t.admin.ask('DELETE', path)).toMatchObject(refusal(404, 'no such report'));
  expect(await di.report('<b>rude</b>')).toBeUndefined();
  expect(await t.reports()).toEqual({ reports: [], next: null });
});

test("a ban of a stranger holds against their browser, and outlasts the report's 90 days", async () => {
  const t = await chatSite();
  const [stranger, bo] = [await t.enter('Nobody'), await t.enter('Bo')];
  for (const text of ['one', 'two']) await stranger.say(text);
  await Promise.all([bo.report('one'), bo.report('two')]);
  t.clock.now += 89 * DAY;
  await t.store.sweep(t.clock.now);
  const { reports } = await t.reports();
  const author = { id: reports[0].author.id, name: null };
  expect(reports).toMatchObject([{ author }, { author }]);
  await t.admin.post(`/api/admin/players/${author.id}/ban`);
  t.clock.now += 2 * DAY;
  await t.store.sweep(t.clock.now);
  expect((await t.reports()).reports).toEqual([]);
  const back = await t.enter('Somebody', { browser: stranger.browser });
  expect(await back.say('three')).toBe('banned');
  expect(await bo.say('peace')).toBeUndefined();
  expect(await back.report('peace')).toBe('banned');
});

test('reports come in pages, the newest first', async () => {
  const t = await chatSite();
  const [ada, bo] = [await t.enter('Ada'), await t.enter('Bo')];
  for (const text of ['one', 'two', 'three']) {
    await ada.say(text);
    await bo.report(text);
    t.clock.now += 1000;
  }
  const first = await t.reports('?limit=2');
  expect(first.reports.map(({ text }) => text)).toEqual(['three', 'two']);
  expect(await t.reports(`?limit=2&after=${first.next}`)).toMatchObject({ reports: [{ text: 'one' }], next: null });
});

test('an address has one allowance of lines and of reports, however many people it pretends to be', async () => {
  const t = await chatSite({ rateLimit: 0.02 });
  const [crowd, away] = [[], await t.enter('Away', { address: 'away' })];
  while (crowd.length < 4) crowd.push(await t.enter(`Puppet ${crowd.length}`));
  const answers = [];
  for (const member of crowd) answers.push(await member.say('hi'));
  expect(answers).toEqual([undefined, undefined, undefined, 'too-often']);
  expect(await away.say('hello')).toBeUndefined();
  expect([await crowd[0].report('hello'), await crowd[1].report('hello')]).toEqual([undefined, 'too-often']);
});

test('with chat off nobody is offered it, and its requests are refused', async () => {
  const t = await chatSite({ chat: 'off' });
  const ada = await t.enter('Ada');
  expect(await ada.say('hi')).toBe('chat-off');
  expect(ada.heard.filter(({ type }) => type === 'chat')).toEqual([]);
  expect(await t.admin.get('/api/admin/reports')).toMatchObject({ status: 404, body: { code: 'chat-off' } });
});
