import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { readReplay } from '../../../core/replay/read.ts';
import { verifyReplay } from '../../../core/replay/verify.ts';
import { readLog, writeLog } from '../../../core/timeline/log.ts';
import { sandbox } from '../../../host/package.ts';
import { pluginText } from '../../support/files.ts';
import { dropAt, quickGame, refusal, testSite } from '../../support/server.ts';
import { botFor, dropUntilOver, runOf } from '../../support/server-client.ts';
import { until } from '../../support/wait.ts';

const site = await testSite(
  {},
  {
    'quick.ts': quickGame('quick'),
    'long-list.ts': quickGame('long-list'),
    'edited.ts': quickGame('edited', "version: '1',"),
    'race.ts': quickGame('race', "ranking: { by: [['score', 'high'], ['frames', 'low']], winnersOnly: true },", {
      points: 'Math.floor(game.frame / 100)',
    }),
    'broken.ts': pluginText('broken', "lock() { throw new Error('oops'); }"),
  },
);
afterAll(() => site.close());

const entriesOf = (run) => [...readLog(Buffer.from(run.log, 'base64'))];
const withLog = (run, entries) => ({ ...run, log: Buffer.from(writeLog(entries)).toString('base64') });

async function replayOf(id: string) {
  const replay = readReplay((await site.visitor().get(`/api/scores/${id}/replay`)).body);
  return { ...replay, ...verifyReplay(sandbox(), replay) };
}

test("a guest's run is scored by the server, takes their name later, and downloads as a replay", async () => {
  const guest = site.visitor();
  const ticket = await guest.ticket('guideline');
  let stats;
  const play = (session) => {
    // More cells than the board holds, so lines are cleared whatever the seed.
    botFor(70, 30)(session);
    stats = session.game.stats;
  };
  const run = runOf(await guest.stack('guideline'), ticket, play, { arr: 0 });
  site.clock.now += 60_000;
  const { body } = await guest.post('/api/runs', { ...run, score: 999_999 });
  expect(stats.lines).toBeGreaterThan(5);
  expect(body).toMatchObject({ rank: 1, listed: true, score: { stats, paused: false, player: { name: null } } });

  await guest.post('/api/me', { name: 'Ada' });
  const { rows } = (await site.visitor().get('/api/board?variant=guideline')).body;
  expect(rows).toMatchObject([{ rank: 1, player: { name: 'Ada' }, stats }]);
  expect(await replayOf(rows[0].id)).toMatchObject({ stats, seed: ticket.seed, handling: { arr: 0 } });
});

test('a run sent twice, or five times at once, is one score with one answer', async () => {
  const player = site.visitor();
  const run = await site.play(player, 'quick', dropAt(7));
  const replies = await Promise.all([1, 2, 3, 4, 5].map(() => player.post('/api/runs', run)));
  replies.push(await player.post('/api/runs', run));
  expect(replies[0].body.top.filter(({ id }) => id === run.ticket)).toHaveLength(1);
  for (const { body } of replies) expect(body).toEqual(replies[0].body);
});

test("another player's run is refused, with their ticket or with one's own", async () => {
  const [owner, thief] = [site.visitor(), await site.named('Thief')];
  const run = await site.play(owner, 'guideline', botFor(60));
  const stolen = refusal(403, 'another player');
  expect(await thief.post('/api/runs', run)).toMatchObject(stolen);
  expect(await site.visitor().post('/api/runs', run)).toMatchObject(stolen);
  expect((await owner.post('/api/runs', run)).status).toBe(200);
  expect(await thief.post('/api/runs', run)).toMatchObject(stolen);
  const { id } = await thief.ticket('guideline');
  site.clock.now += 600_000;
  expect((await thief.post('/api/runs', { ...run, ticket: id })).status).toBe(422);
});

test('a run sent again with an idle input added is refused', async () => {
  const player = site.visitor();
  const run = await site.play(player, 'quick', dropAt(9));
  await player.post('/api/runs', run);
  const padded = withLog(run, [{ kind: 'key', action: 'left', down: false, time: 0 }, ...entriesOf(run)]);
  expect(await player.post('/api/runs', padded)).toMatchObject(refusal(409, 'already been used'));
});

test('a run under other rules than its ticket is refused', async () => {
  const player = site.visitor();
  const ticket = await player.ticket('guideline');
  const run = runOf(await player.stack('quick'), ticket, dropAt(5));
  site.clock.now += 1000;
  expect(await player.post('/api/runs', run)).toMatchObject(refusal(422, 'other rules'));
  expect(await player.post('/api/runs', { ...run, hash: ticket.hash })).toMatchObject(refusal(422, 'do not finish'));
});

test('a run is refused when sped up, accepted ten minutes late, and refused once its ticket has expired', async () => {
  const player = site.visitor();
  const { tickets } = (await player.post('/api/tickets', { variant: 'quick', count: 2 })).body;
  const stack = await player.stack('quick');
  const [first, second] = tickets.map((ticket) => runOf(stack, ticket, dropAt(600)));
  site.clock.now += 9000;
  expect(await player.post('/api/runs', first)).toMatchObject(refusal(422, 'sped up'));
  site.clock.now += 600_000;
  expect((await player.post('/api/runs', first)).status).toBe(200);
  site.clock.now = tickets[1].expiresAt + 1;
  expect(await player.post('/api/runs', second)).toMatchObject(refusal(404, 'expired'));
});

test('a run that no honest game gives is refused, and the ticket is not spent', async () => {
  const player = site.visitor();
  const run = await site.play(player, 'quick', dropAt(20));
  const entries = entriesOf(run);
  for (const [altered, status, words] of [
    [withLog(run, [{ kind: 'arrange', position: { queue: ['I'] }, time: 0 }, ...entries]), 422, 'set by hand'],
    [withLog(run, [{ kind: 'message', plugin: 'quick', sender: 1, message: 1, time: 0 }, ...entries]), 422, 'messages'],
    [withLog(run, [...entries, { ...entries.at(-1), down: false }]), 422, 'after the end'],
    [withLog(run, []), 422, 'do not finish'],
    [{ ...run, frames: 21 }, 422, 'ends after 20'],
    [{ ...run, log: 'AP4=' }, 422, 'damaged'],
    [{ ...run, log: '<>' }, 400, 'log'],
    [{ ...run, frames: -1 }, 400, 'frames'],
    [{ ...run, handling: { das: -1 } }, 400, 'handling.das'],
  ]) {
    expect(await player.post('/api/runs', altered)).toMatchObject(refusal(status, words));
  }
  expect((await player.post('/api/runs', run)).status).toBe(200);
  expect(await site.send(player, 'guideline+broken')).toMatchObject(refusal(422, 'oops'));
});

const taps = (count: number, time: number) =>
  Array.from({ length: 2 * count }, (_, index) => ({ kind: 'key', action: 'left', down: index % 2 === 0, time }));
const times = (count: number, entry) => Array(count).fill({ ...entry, time: 0 });

test.each([
  ['presses', taps(121, 0)],
  ['presses', [...taps(60, 15), ...taps(61, 59 * 16)]],
  ['idle-key', times(1, { kind: 'key', action: 'left', down: false })],
  ['idle-key', times(2, { kind: 'key', action: 'left', down: true })],
  ['idle-key', times(1, { kind: 'key', action: 'dance', down: true })],
  ['pause', times(101, { kind: 'pause' })],
  ['handling', times(101, { kind: 'handling', handling: {} })],
  ['padding', times(1, { kind: 'pause', junk: 'x'.repeat(50) })],
  ['padding', times(750_000, { kind: 'key', action: 'left', down: false })],
])('a run is refused for its %s', async (because, before) => {
  const player = site.visitor();
  const run = await site.play(player, 'quick', dropAt(200));
  const { status, body } = await player.post('/api/runs', withLog(run, [...before, ...entriesOf(run)]));
  expect([status, body.code, body.values.because]).toEqual([422, 'not-ranked', because]);
});

test('120 presses a second count, as does rolling at 30 a second', async () => {
  const player = site.visitor();
  const run = await site.play(player, 'quick', dropAt(200));
  const fastest = withLog(run, [...taps(120, 15), ...taps(120, 60 * 16), ...entriesOf(run)]);
  expect((await player.post('/api/runs', fastest)).status).toBe(200);
  const rolling = await site.send(player, 'nes', (session) => {
    while (!session.result) {
      session.tap(session.frame % 80 < 40 ? 'left' : 'right');
      session.tick(2);
    }
  });
  expect(rolling.body.score.stats.frames).toBeGreaterThan(600);
});

test('a game that ends by itself counts, and one that was paused is marked', async () => {
  const player = site.visitor();
  const idle = await site.send(player, 'guideline', (session) => session.tick(1e6));
  expect(idle.body.score).toMatchObject({ paused: false, result: { outcome: 'lost' } });
  const paused = await site.send(player, 'guideline', (session) => {
    session.input({ kind: 'pause' });
    dropUntilOver(session);
  });
  expect(paused.body.score.paused).toBe(true);
});

test('a board follows its ranking: several stats, high or low, winners only, ties to the earlier', async () => {
  const player = site.visitor();
  const replies = [];
  for (const frame of [20, 140, 301, 120, 140]) replies.push((await site.send(player, 'race', dropAt(frame))).body);
  expect(replies.map(({ rank }) => rank)).toEqual([1, 1, null, 1, 3]);
  expect(replies[2].listed).toBe(false);
  expect(replies[4].top.map(({ id }) => id)).toEqual([3, 1, 4, 0].map((index) => replies[index].score.id));
  expect((await player.get('/api/me/bests')).body.bests).toMatchObject([{ rank: 1, score: replies[3].score }]);
});

test('the reply has the top nine, and the whole board comes in pages', async () => {
  const player = site.visitor();
  let last;
  for (let frame = 11; frame > 0; frame--) last = (await site.send(player, 'long-list', dropAt(frame))).body;
  expect([last.rank, last.top.length]).toEqual([11, 9]);
  const seen = [];
  for (let after = ''; after !== '&after=null'; ) {
    const { rows, next } = (await player.get(`/api/boards/${last.board.hash}?limit=4${after}`)).body;
    seen.push(...rows.map(({ rank, stats }) => [rank, stats.score]));
    after = `&after=${next}`;
  }
  expect(seen).toEqual(Array.from({ length: 11 }, (_, index) => [index + 1, 11 - index]));
});

test('editing a plugin starts a new board; the old one, its replays and a game in progress stand', async () => {
  const player = site.visitor();
  const old = (await site.send(player, 'edited', dropAt(4))).body;
  const inProgress = await site.play(player, 'edited', dropAt(6));
  const file = join(site.settings.plugins, 'edited.ts');
  writeFileSync(file, quickGame('edited', "version: '1',", { points: '1000' }));
  await until(async () => (await player.ticket('edited')).hash !== old.board.hash);
  expect((await site.send(player, 'edited', dropAt(2))).body.top).toMatchObject([{ stats: { score: 1000 } }]);
  const { boards, next } = (await player.get('/api/boards?limit=1')).body;
  boards.push(...(await player.get(`/api/boards?limit=1&after=${next}`)).body.boards);
  expect(boards).toMatchObject([true, false].map((current) => ({ variant: 'edited', current })));

  rmSync(file);
  await until(() => !site.library.known.has('edited'));
  expect((await player.post('/api/runs', inProgress)).body.top.map(({ stats }) => stats.score)).toEqual([6, 4]);
  expect((await replayOf(old.score.id)).stats.score).toBe(4);
  expect((await player.get(`/api/code/${old.board.plugins.at(-1).hash}`)).body.manifest.id).toBe('edited');
});

test('a ticket is refused for a path, an unknown plugin or too many at once', async () => {
  const ask = (body) => site.visitor().post('/api/tickets', body);
  expect(await ask({ variant: './quick.ts' })).toMatchObject(refusal(422, 'by id'));
  expect(await ask({ variant: 'quik' })).toMatchObject(refusal(422, 'Did you mean "quick"'));
  expect(await ask({ variant: 'quick', count: 6 })).toMatchObject(refusal(400, 'count'));
});
