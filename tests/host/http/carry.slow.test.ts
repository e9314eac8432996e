import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readReplay } from '../../../core/replay/read.ts';
import { verifyReplay } from '../../../core/replay/verify.ts';
import { Session } from '../../../core/timeline/session.ts';
import { sandbox } from '../../../host/package.ts';
import { pluginText } from '../../support/files.ts';
import { dropAt, quickGame, testSite } from '../../support/server.ts';
import { until } from '../../support/wait.ts';

const game = (version: string, points = 'game.frame', fields = '') =>
  quickGame('quick', `version: '${version}', ${fields}`, { points, lines: 3 });

async function siteWith(text = game('a'), others = {}, settings = {}) {
  const site = await testSite(settings, { 'quick.ts': text, ...others });
  onTestFinished(site.close);
  const ada = await site.named('Ada');
  const settled = () => until(() => site.carrier.idle);
  const page = async (variant = 'quick') => (await ada.get(`/api/board?variant=${encodeURIComponent(variant)}`)).body;
  return {
    ...site,
    ada,
    page,
    settled,
    old: async ({ hash }) => (await ada.get(`/api/boards/${hash}`)).body,
    scores: async (variant?) => (await page(variant)).rows.map(({ stats }) => stats.score),
    drop: async (frame: number, client = ada, variant = 'quick') =>
      (await site.send(client, variant, dropAt(frame))).body,
    async edit(text: string | null, id = 'quick') {
      const [before, file] = [site.library.known.get(id)?.hash, join(site.settings.plugins, `${id}.ts`)];
      if (text === null) rmSync(file);
      else writeFileSync(file, text);
      await until(() => site.library.known.get(id)?.hash !== before);
      await settled();
    },
    async verified(id: string) {
      const replay = readReplay((await ada.get(`/api/scores/${id}/replay`)).body);
      verifyReplay(sandbox(), replay);
      return replay;
    },
  };
}

test('runs that score the same are carried with their player, date and order, and the others say why not', async () => {
  const site = await siteWith();
  const bo = await site.named('Bo');
  const { board } = await site.drop(400);
  for (const client of [bo, site.ada, bo]) await site.drop(200, client);
  const [before, me] = [await site.page(), (await site.ada.get('/api/me')).body];
  expect(me.player.coins).toBeGreaterThan(0);
  await site.edit(game('b', 'Math.min(game.frame, 300)'));

  const now = await site.page();
  const kept = ({ player, at, stats, result }) => ({ player, at, stats, result });
  expect(now.rows.map(kept)).toEqual(before.rows.slice(1).map(kept));
  expect([now.arriving, now.rows[0].carried]).toEqual([undefined, true]);
  expect((await site.ada.get('/api/me')).body).toEqual(me);
  expect((await site.verified(now.rows[0].id)).hash).toBe(now.board.hash);
  expect((await site.verified(before.rows[1].id)).hash).toBe(board.hash);

  const old = await site.old(board);
  expect(old.successors).toEqual([
    { hash: now.board.hash, variant: 'quick', total: 4, carried: 3, stayed: 1, done: true },
  ]);
  expect(old.rows.map(({ stayed }) => stayed?.values)).toEqual([{ stat: 'score', was: 400, now: 300 }, ...Array(3)]);
  const { bests } = (await bo.get('/api/me/bests')).body;
  expect(bests).toMatchObject([{ board: { current: true }, rank: 1 }]);
});

test('a run that one edit broke returns with the next, and going back lists none twice', async () => {
  const site = await siteWith();
  await site.drop(40);
  await site.drop(10);
  await site.edit(game('b', 'Math.min(game.frame, 30)'));
  await site.drop(20);
  expect(await site.scores()).toEqual([20, 10]);
  await site.edit(game('c'));
  expect(await site.scores()).toEqual([40, 20, 10]);
  await site.drop(30);
  await site.edit(game('a'));
  expect(await site.scores()).toEqual([40, 30, 20, 10]);
  await site.store.sweep(site.clock.now + 40 * 24 * 3600 * 1000);
  for (const { id } of (await site.page()).rows) await site.verified(id);
});

test('a run that arrives late on an old board is carried', async () => {
  const site = await siteWith();
  await site.drop(10);
  const late = await site.play(site.ada, 'quick', dropAt(20));
  await site.edit(game('b'));
  expect((await site.ada.post('/api/runs', late)).body.board.current).toBe(false);
  await site.settled();
  expect(await site.scores()).toEqual([20, 10]);
});

test('a removal and a ban reach every copy, made before or after', async () => {
  const site = await siteWith();
  const bo = await site.named('Bo');
  const { board } = await site.drop(10);
  await site.drop(20);
  await site.drop(30, bo);
  await site.edit(game('b'));
  await site.admin.ask('DELETE', `/api/admin/scores/${(await site.page()).rows[1].id}`);
  await site.admin.post('/api/admin/players/Bo/ban');
  expect((await site.old(board)).rows.map(({ stats }) => stats.score)).toEqual([10]);
  await site.edit(game('c'));
  expect(await site.scores()).toEqual([10]);
  await site.admin.post('/api/admin/players/Bo/unban');
  expect(await site.scores()).toEqual([30, 10]);
});

test('a new ranking orders the carried runs, and may leave out losses or take them in', async () => {
  const site = await siteWith();
  const { board } = await site.drop(10);
  for (const frame of [20, 15]) await site.drop(frame);
  await site.edit(game('b', 'game.frame', "ranking: { by: [['score', 'low']], winnersOnly: true },"));
  expect(await site.scores()).toEqual([10, 20]);
  expect((await site.old(board)).rows[1].stayed.code).toBe('winners-only');
  expect((await site.drop(25)).listed).toBe(false);
  await site.edit(game('c'));
  expect(await site.scores()).toEqual([25, 20, 15, 10]);
});

test('a game that now ends sooner is carried without its last inputs, and one that ends later stays', async () => {
  const endsAfter = (pieces: number) =>
    pluginText(
      'quick',
      `playable: true, use: ['tetrominoes', 'bag'], rules: { gravity: 0 },
      settled(event, game) { game.stats.score = 7; if (game.stats.pieces >= ${pieces}) game.end('won', 'done'); },`,
    );
  const site = await siteWith(endsAfter(3));
  const { board, score } = (await site.send(site.ada, 'quick')).body;
  await site.edit(endsAfter(2));
  const [copy, first] = [await site.verified((await site.page()).rows[0].id), await site.verified(score.id)];
  expect(copy.frames).toBeLessThan(first.frames);
  expect(copy.log.length).toBeLessThan(first.log.length);
  await site.edit(endsAfter(4));
  expect((await site.old(board)).rows[0].stayed.code).toBe('unfinished');
});

test("a mod's runs follow its versions, and wait while it is hidden", async () => {
  const site = await siteWith();
  const publish = (version: string) => site.ada.publish(pluginText('fog', `version: '${version}'`));
  await publish('1');
  const { board } = await site.drop(10, site.ada, 'quick+fog');
  await publish('2');
  await site.settled();
  expect(await site.scores('quick+fog')).toEqual([10]);
  await site.admin.post('/api/admin/mods/fog/hide');
  await site.edit(game('b'));
  expect(await site.old(board)).toMatchObject({
    successors: [],
    stranded: { message: expect.stringContaining('fog') },
  });
  await site.admin.post('/api/admin/mods/fog/show');
  await site.settled();
  expect(await site.scores('quick+fog')).toEqual([10]);
});

test('a board is found by its other names', async () => {
  const goal = (id: string, size = 1) =>
    pluginText(id, `role: 'goal', options: { size: { label: 'Size', default: ${size}, min: 0, max: 9 } }`);
  const site = await siteWith(game('a'), { 'near.ts': goal('near'), 'far.ts': goal('far') });
  await site.drop(10, site.ada, 'quick+far+near:size=1');
  await site.edit(null, 'far');
  expect((await site.ada.get('/api/boards')).body.boards).toMatchObject([{ variant: 'quick+near', current: true }]);
  await site.edit(goal('near', 2), 'near');
  expect([await site.scores('quick+near'), await site.scores('quick+near:size=1')]).toEqual([[10], [10]]);
});

test('a board that was stored under the first text typed takes the name of its rules', async () => {
  const goal = (id: string) => pluginText(id, `role: 'goal'`);
  const site = await siteWith(game('a'), { 'near.ts': goal('near') });
  await site.ada.publish(goal('far'));
  const { board } = await site.drop(10, site.ada, 'quick+far+near');
  expect(board.variant).toBe('quick+near');
  await site.store.boards.rename(await site.store.boards.find(board.hash), 'quick+far+near');
  const named = { variant: 'quick+near', current: true };
  expect((await site.old(board)).board).toMatchObject(named);
  await site.admin.post('/api/admin/mods/far/hide');
  expect((await site.ada.get('/api/boards')).body.boards).toMatchObject([named]);
  await site.settled();
  expect((await site.store.boards.find(board.hash)).variant).toBe('quick+near');
});

test('code that another compiler stored is never served', async () => {
  const site = await siteWith();
  const { hash } = site.library.known.get('quick');
  const fresh = await site.ada.get(`/api/code/${hash}`);
  await site.edit(game('b'));
  const code = JSON.stringify({ ...fresh.body, modules: [{ path: 'quick.ts', code: 'stale', imports: {} }] });
  await site.store.db.updateTable('plugins').set({ code }).where('hash', '=', hash).execute();
  const served = await site.ada.get(`/api/code/${hash}`);
  expect([served.body, served.headers.get('Cache-Control')]).toEqual([fresh.body, 'no-cache']);
  expect(await site.library.load([hash])).toEqual([fresh.body]);
  expect((await site.ada.get(`/api/code/${hash}`, { 'If-None-Match': served.headers.get('ETag') })).status).toBe(304);
});

test('a run that began from saved progress is carried with it, and that progress stays ranked', async () => {
  const saga = (version: string) =>
    game(version, '(game.saved ?? 0) + 1', 'ready(event, game) { game.save((game.saved ?? 0) + 1); },');
  const site = await siteWith(saga('a'));
  const send = async (saved) => {
    const [stack, ticket] = [await site.ada.stack('quick'), await site.ada.ticket('quick')];
    const session = new Session(sandbox(), stack, { seed: ticket.seed, saved });
    dropAt(2)(session);
    const log = Buffer.from(session.log.bytes).toString('base64');
    await site.ada.post('/api/runs', { ticket: ticket.id, hash: stack.hash, handling: {}, saved, frames: 2, log });
  };
  await send(undefined);
  await send({ quick: 1 });
  await site.edit(saga('b'));
  const [carried] = (await site.page()).rows;
  expect([carried.stats.score, (await site.verified(carried.id)).saved]).toEqual([2, { quick: 1 }]);
  await send({ quick: 2 });
  expect(await site.scores()).toEqual([3, 2, 1]);
});
