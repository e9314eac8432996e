import { afterAll, expect, test } from 'vitest';
import { readReplay } from '../../../core/replay/read.ts';
import { verifyReplay } from '../../../core/replay/verify.ts';
import { Session } from '../../../core/timeline/session.ts';
import { sandbox } from '../../../host/package.ts';
import { pluginText } from '../../support/files.ts';
import { dropAt, quickGame, refusal, testSite } from '../../support/server.ts';

/** Each game is worth as much as its number, and saves that number as it begins. */
const COUNTING = `setup(event, game) { game.save({ games: (game.saved?.games ?? 0) + 1, kind: 'x' }); },`;
const site = await testSite({}, { 'saga.ts': quickGame('saga', COUNTING, { points: '(game.saved?.games ?? 0) + 1' }) });
afterAll(() => site.close());

const after = (games: number) => ({ saga: { games, kind: 'x' } });

async function runFrom(player, saved, play = dropAt(2), variant = 'saga') {
  const [stack, ticket] = [await player.stack(variant), await player.ticket(variant)];
  const session = new Session(sandbox(), stack, { seed: ticket.seed, saved });
  play(session);
  const log = Buffer.from(session.log.bytes).toString('base64');
  return { ticket: ticket.id, hash: stack.hash, handling: {}, saved, frames: session.frame, log };
}

const send = async (player, saved) => player.post('/api/runs', await runFrom(player, saved));

test("a run is ranked only from what one of the player's own verified runs saved", async () => {
  const [player, other] = [site.visitor(), site.visitor()];
  expect((await send(player, after(1))).body.values).toEqual({ because: 'saved' });
  await send(player, undefined);
  for (const [who, saved] of [
    [other, after(1)],
    [player, after(2)],
    [player, { ...after(1), other: 1 }],
  ])
    expect((await send(who, saved)).body.code).toBe('not-ranked');
  const { score } = (await send(player, { saga: { kind: 'x', games: 1 } })).body;
  expect(score.stats.score).toBe(2);
  expect(verifyReplay(sandbox(), readReplay((await player.get(`/api/scores/${score.id}/replay`)).body)).stats).toEqual(
    score.stats,
  );
  expect((await send(player, after(1))).status).toBe(200);
});

test('runs that build on each other can be sent in order, without waiting for their checks', async () => {
  const player = site.visitor();
  const runs = [];
  for (const saved of [undefined, after(1), after(2)]) runs.push(await runFrom(player, saved));
  for (const run of runs) await player.post('/api/runs', run, { Prefer: 'wait=0' });
  const replies = await Promise.all(runs.map((run) => player.post('/api/runs', run)));
  expect(replies.map(({ body }) => body.score?.stats.score)).toEqual([1, 2, 3]);
});

test('a game that was left earns what it saved and no score, and its ticket still serves', async () => {
  const player = site.visitor();
  const finished = await runFrom(player, undefined);
  expect((await player.post('/api/runs', { ...finished, frames: 1, log: '', left: true })).status).toBe(204);
  expect((await player.get('/api/me/bests')).body.bests).toEqual([]);
  expect((await send(player, after(1))).status).toBe(200);
  expect((await player.post('/api/runs', finished)).status).toBe(200);
});

test('the later save stands, a blind one replaces nothing, and a reset is kept for other devices', async () => {
  const player = await site.named('Keeper');
  const put = async (body) => (await player.ask('PUT', '/api/me/progress/saga', body)).body;
  expect(await put({ data: [5], at: 20, ranked: true })).toEqual({ plugin: 'saga', data: [5], at: 20, ranked: true });
  for (const body of [{ at: 10 }, { at: 30, blind: true }])
    expect((await put({ data: [1], ...body })).data).toEqual([5]);
  await put({ data: null, at: 40 });
  expect((await player.get('/api/me/progress?ids=saga,bag')).body.progress).toMatchObject([{ data: null, at: 40 }]);
  expect((await site.visitor().get('/api/me/progress')).body.progress).toEqual([]);
  expect(await player.ask('PUT', '/api/me/progress/saga', { data: 'x'.repeat(17_000), at: 50 })).toMatchObject(
    refusal(400, '16 KB'),
  );
});

test("a guest's progress comes along on recovery, where the player has none of their own", async () => {
  const [player, guest] = [site.visitor(), site.visitor()];
  const { recoveryCode } = (await player.post('/api/me', { name: 'Traveller' })).body;
  await send(guest, undefined);
  for (const [who, id, data] of [
    [player, 'saga', 'own'],
    [guest, 'saga', 'guest'],
    [guest, 'other', 'guest'],
  ])
    await who.ask('PUT', `/api/me/progress/${id}`, { data, at: 1 });
  await guest.post('/api/recover', { code: recoveryCode });
  const { progress } = (await player.get('/api/me/progress')).body;
  expect(Object.fromEntries(progress.map(({ plugin, data }) => [plugin, data]))).toEqual({
    saga: 'own',
    other: 'guest',
  });
  expect((await send(player, after(1))).status).toBe(200);
});

test('a game of menus is published after the library that it needs, and ranked from what it saved', async () => {
  const author = await site.named('Author');
  const ask = "game.ask('m', { title: 'Go', choices: [{ id: 'a', label: 'A' }] })";
  const game = pluginText(
    'quiz',
    `playable: true, use: ['bank'], needs: ['bank'], rules: { autoSpawn: false },
    ready(event, game) { game.stats.score = game.saved ?? 0; ${ask}; },
    choose(event, game) { game.service('bank').pay(); game.save(game.stats.score); game.end('won'); },`,
  );
  const library = pluginText('bank', 'provides: { bank: (game) => ({ pay() { game.stats.score += 5; } }) }');
  const lone = await author.publish(game.replace("use: ['bank'],", ''));
  expect(lone.body.error).toContain('name a plugin that does in "use"');
  for (const text of [library, game]) expect((await author.publish(text)).body).not.toHaveProperty('error');
  for (const [saved, score] of [
    [undefined, 5],
    [{ quiz: 5 }, 10],
  ]) {
    const run = await runFrom(author, saved, (session) => session.choose('a'), 'quiz');
    expect((await author.post('/api/runs', run)).body.score.stats.score).toBe(score);
  }
});
