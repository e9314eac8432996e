import { createHash } from 'node:crypto';
import { afterAll, expect, test, vi } from 'vitest';
import { pluginText } from '../../support/files.ts';
import { refusal, testSite } from '../../support/server.ts';

const numbered = Array.from({ length: 120 }, (_, i) => `filler-${String(i).padStart(3, '0')}`);
const site = await testSite(
  {},
  Object.fromEntries(numbered.map((id) => [`${id}.js`, `export default { id: '${id}' }`])),
);
afterAll(site.close);
const get = async (path: string) => (await site.visitor().get(`/api/${path}`)).body;
const idsOf = (list) => list.map(({ id }) => id);
const HUGE = `description: 'é'.repeat(2000), options: Object.fromEntries([...'abcdefghij'].map((key) => [key, { default: 'x'.repeat(20000) }]))`;
const [ada, bo] = [await site.named('Ada'), await site.named('Bo')];
await ada.publish(pluginText('a-huge', HUGE));
await ada.publish(pluginText('a-light'));
await bo.publish(pluginText('b-light', `name: 'Crème'`));
await bo.publish(pluginText('b-leaning', `use: ['a-huge']`));

test('the pages hold every plugin once: the shipped ones first, and then publishers in turn', async () => {
  const ids = [];
  for (let after = '0'; after !== null; ) {
    const page = await get(`catalogue?limit=70&after=${after}`);
    ids.push(...idsOf(page.cards));
    after = page.next;
  }
  expect(ids.toSorted()).toEqual(idsOf(await get('plugins')));
  expect([ids[0], ...ids.slice(-124)]).toEqual(['guideline', ...numbered, 'a-huge', 'b-leaning', 'a-light', 'b-light']);
});

test.each([
  ['search=CREME bo', ['b-light']],
  ['search=filler 119&kind=rule', ['filler-119']],
  ['search=filler&kind=game', []],
  ['ids=guideline,upgrades&kind=rule', ['upgrades']],
  ['ids=sprint,nothing,a-huge&origin=host', ['sprint']],
])('%s finds %j', async (query, ids) => {
  expect(idsOf((await get(`catalogue?${query}`)).cards)).toEqual(ids);
});

test('a page leaves out a huge manifest, and whatever leads to it', async () => {
  const page = await get('catalogue?origin=published&listings=true');
  expect([page.total, idsOf(page.listings)]).toEqual([4, ['a-light', 'b-light']]);
  expect(JSON.stringify(page).length).toBeLessThan(3000);
});

test("the brief list of boards leaves out a huge mod's options", async () => {
  await site.send(ada, 'guideline+a-huge');
  const [whole, brief] = [await get('boards'), await get('boards?brief=true')];
  expect(brief.boards).toMatchObject([{ variant: 'guideline+a-huge', current: true }]);
  expect(whole.boards[0].plugins.at(-1).options.a).toHaveLength(20_000);
  expect(JSON.stringify(brief).length).toBeLessThan(3000);
});

test('listings come with what they need, and a slip among many ids is still recognised', async () => {
  const { listings, unknown } = await get('listings?ids=b-leaning,xprint,sprinz,zzzzzz');
  expect(idsOf(listings)).toEqual(['b-leaning', 'a-huge']);
  expect(Object.fromEntries(unknown)).toEqual({ xprint: 'sprint', sprinz: 'sprint', zzzzzz: null });
  expect(await site.visitor().get('/api/board?variant=uideline')).toMatchObject(refusal(422, 'mean "guideline"'));
  expect(await bo.publish(pluginText('slip', `use: ['filler-1199']`))).toMatchObject(refusal(422, 'mean "filler-119"'));
  for (const path of ['listings?ids=A', 'catalogue?limit=101', 'catalogue?after=x'])
    expect((await get(path)).code).toBe('wrong-value');
});

test('a rename, a hiding and a ban read no manifest, and the whole list follows them', async () => {
  const reads = [vi.spyOn(site.store.plugins, 'weighed'), vi.spyOn(site.store.plugins, 'releasedSource')];
  const revisions = new Set([(await get('catalogue/revision')).revision]);
  const published = async () => {
    revisions.add((await get('catalogue/revision')).revision);
    const { body, headers } = await site.visitor().get('/api/plugins');
    expect(headers.get('ETag')).toBe(`"${createHash('sha256').update(JSON.stringify(body)).digest('base64url')}"`);
    return body.flatMap(({ id, publisher }) => (publisher ? `${id} ${publisher.name}` : []));
  };
  await ada.post('/api/me', { name: 'Eve' });
  expect(await published()).toEqual(['a-huge Eve', 'a-light Eve', 'b-leaning Bo', 'b-light Bo']);
  await site.admin.post('/api/admin/mods/b-light/hide');
  expect(await published()).toEqual(['a-huge Eve', 'a-light Eve', 'b-leaning Bo']);
  await site.admin.post('/api/admin/players/Eve/ban?force=true');
  expect(await published()).toEqual([]);
  expect([revisions.size, ...reads.map((spy) => spy.mock.calls.length)]).toEqual([4, 0, 0]);
});

test('a stack of many huge mods is neither ranked nor refereed', async () => {
  const ids = [...'12345'].map((number) => `vast-${number}`);
  for (const id of ids) await bo.publish(pluginText(id, HUGE.replace('abcdefghij', 'abcdefghijkl')));
  const [four, five] = [`guideline+${ids.slice(1).join('+')}`, `guideline+${ids.join('+')}`];
  expect((await bo.post('/api/tickets', { variant: four })).status).toBe(200);
  for (const path of ['/api/tickets', '/api/rooms'])
    expect((await bo.post(path, { variant: five })).body.values.what).toBe('option-bytes');
});
