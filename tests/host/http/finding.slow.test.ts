import { afterAll, expect, test } from 'vitest';
import { applyChange, viewOfSketch } from '../../../core/match/sketch.ts';
import { pluginText } from '../../support/files.ts';
import { quickGame, refusal, testSite } from '../../support/server.ts';

const site = await testSite(
  {},
  {
    'narrow.ts': pluginText('narrow', `rules: { width: 6 }`),
    'picky.ts': pluginText(
      'picky',
      `setup(_, game) { if (game.rules.width !== 7) game.refuse('it needs seven columns'); }`,
    ),
    'seven.ts': pluginText('a-seven', `playable: true, use: ['tetrominoes', 'bag'], rules: { width: 7 }`),
    'never.ts': pluginText('never', `setup(_, game) { game.refuse('it fits nothing'); }`),
    'broken.ts': pluginText('broken', `tick(_, game) { if (game.frame > 40) throw new Error('no'); }`),
    'endless.ts': pluginText('endless', `tick() { for (;;); }`),
    'needy.ts': pluginText('needy', `needs: ['favour']`),
    'giver.ts': pluginText('giver', `provides: { favour: () => ({}) }`),
    'plain.ts': pluginText('plain-skin', `skin: { grid: '#123456' }`),
  },
);
afterAll(site.close);
const get = async (path: string) => (await site.visitor().get(`/api/${path}`)).body;
const [ada, bo, cy] = [await site.named('Ada'), await site.named('Bo'), await site.named('Cy')];
const published = {};
for (const id of ['b-first', 'c-second', 'a-third']) {
  site.clock.now += 1000;
  published[id] = (await ada.publish(quickGame(id))).body.version;
}
const sorted = async (sort: string, more = '') => (await get(`catalogue?origin=published&sort=${sort}${more}`)).cards;
const idsOf = (cards) => cards.map(({ id }) => id);

test('the newest mod comes first, and an update does not make one new', async () => {
  site.clock.now += 1000;
  await ada.publish(quickGame('b-first', `name: 'Again',`));
  expect(await sorted('newest')).toMatchObject(
    ['a-third', 'c-second', 'b-first'].map((id) => ({ id, publishedAt: published[id].at })),
  );
  expect(idsOf(await sorted('newest', '&limit=1&after=1'))).toEqual(['c-second']);
  expect(idsOf(await sorted('newest', '&search=ir'))).toEqual(['a-third', 'b-first']);
  expect(await site.visitor().get('/api/catalogue?sort=best')).toMatchObject(refusal(400, 'sort'));
});

test('the most played is the one with the most players, however often and in whatever mix each played', async () => {
  // The last figures serve while a slow count is under way.
  const playersBecome = (expected: string[]) => {
    site.clock.now += 60_000;
    return expect
      .poll(async () => (await sorted('played')).map(({ id, players }) => `${id} ${players}`))
      .toEqual(expected);
  };
  const { headers } = await bo.get('/api/catalogue?sort=played');
  const again = async () =>
    (await bo.get('/api/catalogue?sort=played', { 'If-None-Match': headers.get('ETag') })).status;
  expect(await again()).toBe(304);
  for (const variant of ['b-first', 'b-first', 'b-first+narrow']) await site.send(ada, variant);
  for (const player of [bo, cy]) await site.send(player, 'c-second');
  await ada.publish(quickGame('c-second', `name: 'Updated',`));
  await site.send(bo, 'c-second');
  await playersBecome(['c-second 2', 'b-first 1', 'a-third 0']);
  expect(await again()).toBe(200);
  await site.admin.post(`/api/admin/players/${(await cy.get('/api/me')).body.player.id}/ban`);
  await playersBecome(['b-first 1', 'c-second 1', 'a-third 0']);
});

test('players are counted right across more scores than one query reads', async () => {
  const { db } = site.store;
  const { hash: board } = await bo.ticket('a-third');
  const players = Array.from({ length: 30 }, (_, index) => `crowd-${index}`);
  const guest = { name: null, name_key: null, coins: 0, paid_until: 0, banned: 0, created_at: site.clock.now };
  await db
    .insertInto('players')
    .values(players.map((id) => ({ id, ...guest })))
    .execute();
  for (const [index, player] of players.entries()) {
    const state = ['listed', 'unranked', 'removed'][index % 3];
    const score = { board, player, state, summary: '{}', coins: 0, created_at: 0 };
    const scores = Array.from({ length: index === 7 ? 1200 : 45 }, (_, run) => `${player}-${run}`);
    await db
      .insertInto('scores')
      .values(scores.map((id) => ({ id, sort_key: id, ...score })))
      .execute();
  }
  expect((await site.store.popularity.players()).get('a-third')).toBe(20);
});

test('a picture of a game whose cells fade says how old each is', async () => {
  const { board, fading } = (await get('picture?plugin=invisible')).picture;
  expect(fading.ages).toHaveLength(board.rows.join('').length);
  expect(Math.max(...fading.ages)).toBeGreaterThan(fading.after);
});

test('a picture shows a game under way, with the rules of its plugin', async () => {
  const { variant, picture } = await get('picture?plugin=narrow');
  const view = viewOfSketch(applyChange(undefined, picture.board));
  expect([variant, view.rules.width, view.piece.cells.length]).toEqual(['guideline+narrow', 6, 4]);
  expect(view.cells.filter(Boolean).length).toBeGreaterThan(8);
  expect(await get('picture?variant=guideline%2Bnarrow')).toEqual({ variant, picture });
});

test.each([
  ['picky', { variant: 'a-seven+picky' }],
  ['needy', { variant: 'guideline+giver+needy' }],
  ['plain-skin', { variant: 'guideline+plain-skin', skin: { grid: '#123456' } }],
  [`b-first@${published['b-first'].hash}`, { variant: `b-first@${published['b-first'].hash}` }],
])('%s is pictured in a game that it fits', async (plugin, reply) => {
  expect(await get(`picture?plugin=${plugin}`)).toMatchObject({ ...reply, picture: { board: expect.any(Object) } });
});

test('a plugin that fits no game has no variant', async () => {
  expect(await get('picture?plugin=never')).toEqual({ variant: null, picture: null });
});

test.each(['broken', 'endless'])('%s gets no picture', async (plugin) => {
  expect((await get(`picture?plugin=${plugin}`)).picture).toBeNull();
});

test('a picture of nothing, or of a hidden mod, is refused', async () => {
  expect(await bo.get('/api/picture')).toMatchObject(refusal(400, 'either'));
  expect(await bo.get('/api/picture?variant=guidelin')).toMatchObject(refusal(422, 'guideline'));
  expect((await get('picture?plugin=a-third')).picture).not.toBeNull();
  await site.admin.post('/api/admin/mods/a-third/hide');
  expect(await bo.get('/api/picture?plugin=a-third')).toMatchObject(refusal(404, 'not on offer'));
});

test("a remix's page names its original only if this server has that very plugin", async () => {
  const originalOf = async (id: string, credit: object) => {
    await bo.publish(pluginText(id, `remixOf: ${JSON.stringify(credit)}`));
    const { listing, original } = await get(`mods/${id}`);
    expect(listing.remixOf).toEqual(credit);
    return original;
  };
  const { hash } = published['b-first'];
  const older = await originalOf('true-remix', { id: 'b-first', hash: hash.slice(0, 12), author: 'Nobody' });
  expect(older).toEqual({ id: 'b-first', name: 'Again', author: 'Ada', hash });
  expect(await originalOf('far-remix', { id: 'b-first', hash: '0'.repeat(12) })).toBeUndefined();
  expect(await bo.publish(pluginText('bad-remix', `remixOf: 'b-first'`))).toMatchObject(refusal(422, 'remixOf'));
});
