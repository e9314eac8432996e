import { afterAll, expect, onTestFinished, test } from 'vitest';
import { dropAt, quickGame, refusal, testSite } from '../../support/server.ts';
import { runOf } from '../../support/server-client.ts';

const FILES = {
  'mine.ts': quickGame('mine', 'options: { easy: { default: false } },', { lines: 1000 }),
  'meagre.ts': quickGame('meagre', '', { lines: 3 }),
};
const site = await testSite({}, FILES);
afterAll(() => site.close());

const MINUTE = 3600;
const KITE = {
  name: 'Kite',
  shape: ['.....', '..#..', '.###.', '..#..', '..#..'],
  color: '#112233',
  edgeColor: '#445566',
  pivot: [2, 2],
  rotatable: true,
};
const coinsOf = async (client) => (await client.get('/api/me')).body.player.coins;

async function withCoins(name: string, coins: number) {
  const player = await site.named(name);
  await site.send(player, 'mine', dropAt(coins * 120));
  return player;
}

test('a run earns a coin a line, at most one every two seconds, and only once', async () => {
  const player = site.visitor();
  expect((await site.send(player, 'meagre', dropAt(MINUTE))).body.coins).toBe(3);
  const run = await site.play(player, 'mine', dropAt(MINUTE));
  for (const _ of [1, 2]) expect((await player.post('/api/runs', run)).body.coins).toBe(30);
  expect(await coinsOf(player)).toBe(33);
});

test('options, stacked modifiers and published mods earn nothing', async () => {
  const player = await site.named('Printer');
  expect((await player.publish(quickGame('mint', '', { lines: 1000 }))).status).toBe(200);
  for (const variant of ['mine:easy=true', 'mine+cascade', 'mint'])
    expect((await site.send(player, variant, dropAt(MINUTE))).body).toMatchObject({ listed: true, coins: 0 });
  expect((await site.send(player, 'mine:easy=false', dropAt(MINUTE))).body.coins).toBe(30);
});

test("one of the host's goals earns too, at its defaults", async () => {
  const earns = async (variant) => (await site.visitor().ticket(variant)).earns;
  expect([await earns('guideline+sprint'), await earns('guideline+sprint:lines=4')]).toEqual([true, false]);
});

test('five games side by side earn what one does, and five in turn but sent late earn it all', async () => {
  for (const [minutes, coins] of [
    [1, 3],
    [5, 15],
  ]) {
    const player = site.visitor();
    const { tickets } = (await player.post('/api/tickets', { variant: 'meagre', count: 5 })).body;
    const stack = await player.stack('meagre');
    site.clock.now += minutes * 60_000;
    await Promise.all(tickets.map((ticket) => player.post('/api/runs', runOf(stack, ticket, dropAt(MINUTE)))));
    expect(await coinsOf(player)).toBe(coins);
  }
});

test('a purchase sent many times at once is paid once', async () => {
  const player = await withCoins('Eager', 50);
  const replies = await Promise.all([1, 2, 3, 4].map(() => player.post('/api/shop/starter-seed/buy')));
  for (const { body } of replies) expect(body).toMatchObject({ coins: 35, pieces: [{ name: 'Seed', price: 15 }] });
  expect((await player.get('/api/shop?limit=2')).body.pieces).toMatchObject([{ owned: true }, { owned: false }]);
});

test('two purchases at once cannot spend the same coins', async () => {
  const player = await withCoins('Greedy', 30);
  const replies = await Promise.all(['twig', 'sparks'].map((id) => player.post(`/api/shop/starter-${id}/buy`)));
  expect(replies.find(({ status }) => status !== 200)).toMatchObject(refusal(409, 'costs 20 coins, and you have 10'));
  expect((await player.get('/api/me/pieces')).body).toMatchObject({ coins: 10, pieces: [{ price: 20 }] });
});

test('designing is free, others can buy the design, and owned pieces play as a workshop set', async () => {
  const [designer, buyer] = [await site.named('Designer'), await withCoins('Buyer', 40)];
  await designer.post('/api/me/pieces', KITE);
  const { coins, pieces } = (await designer.post('/api/me/pieces', KITE)).body;
  expect([coins, pieces.length]).toEqual([0, 1]);
  const [{ id }] = pieces;
  await buyer.post('/api/me/pieces', { ...KITE, rotatable: false, forSale: false });
  const designs = async () => (await buyer.get('/api/shop')).body.pieces.filter((piece) => piece.designer);
  expect(await designs()).toMatchObject([{ ...KITE, id, price: 40, designer: { name: 'Designer' } }]);

  const { set, variant } = (await buyer.post(`/api/shop/${id}/buy`)).body;
  expect(set.map((piece) => piece.id).sort()).toEqual(['Kite', 'Kite 2']);
  expect((await site.send(buyer, variant)).body.board.plugins.at(-1).options.pieces).toEqual(set);
  expect((await buyer.ask('PUT', `/api/me/pieces/${id}`, { inSet: false })).body.set).toHaveLength(1);

  expect((await designer.ask('DELETE', `/api/me/pieces/${id}`)).body).toMatchObject({ coins: 0, variant: 'workshop' });
  expect(await designs()).toEqual([]);
  expect((await buyer.get('/api/me/pieces')).body.pieces).toHaveLength(2);
});

test('saving a design again changes whether others may buy it, and only its designer can', async () => {
  const [designer, buyer] = [await site.named('Wavering'), await withCoins('Copier', 40)];
  const design = { ...KITE, name: 'Maybe' };
  const onSale = async () => (await buyer.get('/api/shop')).body.pieces.filter(({ name }) => name === 'Maybe');
  await designer.post('/api/me/pieces', { ...design, forSale: false });
  const { pieces } = (await designer.post('/api/me/pieces', { ...design, forSale: true })).body;
  expect(pieces).toHaveLength(1);
  await buyer.post(`/api/shop/${pieces[0].id}/buy`);
  await buyer.post('/api/me/pieces', { ...design, forSale: false });
  expect(await onSale()).toMatchObject([{ id: pieces[0].id }]);
  await designer.post('/api/me/pieces', { ...design, forSale: false });
  expect(await onSale()).toEqual([]);
});

test('the whole starter catalogue is playable, and the admin can withdraw a piece', async () => {
  const player = await withCoins('Collector', 600);
  const ids = [];
  for (let after = ''; after !== '&after=null'; ) {
    const { pieces, next } = (await player.get(`/api/shop?limit=5${after}`)).body;
    ids.push(...pieces.map(({ id }) => id));
    after = `&after=${next}`;
  }
  await site.admin.ask('DELETE', '/api/admin/pieces/starter-ring');
  for (const id of ids) await player.post(`/api/shop/${id}/buy`);
  const { set, variant } = (await player.get('/api/me/pieces')).body;
  expect([ids.length, set.length]).toEqual([16, 15]);
  expect((await site.send(player, variant)).status).toBe(200);
});

test('a bad design is refused, naming what is wrong', async () => {
  const player = await site.named('Sloppy');
  for (const [change, status, words] of [
    [{ shape: Array(5).fill('.....') }, 422, 'empty'],
    [{ shape: ['#'] }, 400, 'shape'],
    [{ pivot: [2, 2.5] }, 422, 'pivot'],
    [{ color: 'url(x)' }, 400, 'color'],
  ]) {
    expect(await player.post('/api/me/pieces', { ...KITE, ...change })).toMatchObject(refusal(status, words));
  }
});

test('with the shop off nothing is earned or sold', async () => {
  const plain = await testSite({ shop: 'off' }, FILES);
  onTestFinished(plain.close);
  const player = await plain.named('Ada');
  expect((await plain.send(player, 'mine', dropAt(MINUTE))).body.coins).toBe(0);
  expect(await player.post('/api/shop/starter-seed/buy')).toMatchObject(refusal(404, 'turned off'));
  expect((await player.get('/api/site')).body.shop).toBe(false);
});
