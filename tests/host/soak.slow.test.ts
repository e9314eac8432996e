// Players who never stop, on a real server whose database is locked, whose disk fills and which is killed.
// The seed decides the faults, their moments and what players choose. The machine decides how they interleave.
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { createRandom } from '../../core/random.ts';
import { openSqlite } from '../../host/store/sqlite.ts';
import { startServer } from '../support/cli.ts';
import { finish, matchOn, visitorOf } from '../support/cluster.ts';
import { lockDatabase, needPrlimit, setRoom, withRoom } from '../support/faults.ts';
import { folderWith, pluginText } from '../support/files.ts';
import { SEED } from '../support/seed.ts';
import { dropAt, quickGame, testSite } from '../support/server.ts';
import { runOf } from '../support/server-client.ts';
import { until } from '../support/wait.ts';

/** No page of the database can be written, nor the index of its log made. A short match's file can. */
const FULL = 16 * 1024;

const plugins = folderWith({
  'quick.ts': quickGame('quick', '', { lines: 3 }),
  'still.ts': pluginText('still', "playable: true, use: ['tetrominoes', 'bag'], rules: { gravity: 0 },"),
});

/** Players with finished runs from an hour ago, which therefore earn coins as fast as they are sent. */
async function prepare() {
  const site = await testSite({ plugins });
  site.clock.now = Date.now() - 3_600_000;
  const stack = await site.visitor().stack('quick');
  const players = [];
  for (const name of ['Ada', 'Bo', 'Cy']) {
    const client = await site.named(name);
    const tickets = [];
    while (tickets.length < 200)
      tickets.push(...(await client.post('/api/tickets', { variant: 'quick', count: 5 })).body.tickets);
    // This game ends the same way under any seed.
    const run = runOf(stack, tickets[0], dropAt(360));
    const unsent = tickets.map(({ id }) => ({ ...run, ticket: id }));
    players.push({ cookie: client.cookie, unsent, earned: 0, bought: new Set<string>() });
  }
  const { pieces } = (await site.visitor().get('/api/shop')).body;
  await site.close();
  return { data: site.settings.data, players, pieces };
}

test('every acknowledged write outlasts locks, a full disk and kill -9', async (context) => {
  needPrlimit(context);
  const { data, players, pieces } = await prepare();
  const flags = ['--data', data, '--plugins', plugins, '--rate-limit', '0', '--publishing', 'open', '--workers', '1'];
  let server = await startServer(flags);
  const told = { scores: [], tickets: [], mods: [], matches: [], statuses: new Set<number>() };
  let busy = true;
  onTestFinished(() => {
    busy = false;
    return server.stop('SIGKILL');
  });

  /** As a browser does, it sends again until it has a final answer. */
  const insist = (player, send) =>
    until(async () => {
      const reply = await send(visitorOf(server, player.cookie)).catch(() => undefined);
      if (reply) told.statuses.add(reply.status);
      return reply?.status < 500 && reply;
    });
  async function repeat(seed: number, act: (random: () => number) => Promise<void>): Promise<void> {
    for (const random = createRandom(seed); busy; await sleep(200 * random())) await act(random);
  }
  const playing = players.map((player, seat) =>
    repeat(SEED + 1 + seat, async (random) => {
      const choice = random();
      if (choice < 0.6 && player.unsent.length > 0) {
        const run = player.unsent.shift();
        const { body } = await insist(player, (client) => client.post('/api/runs', run));
        told.scores.push(body.score.id);
        player.earned += body.coins;
      } else if (choice < 0.8) {
        const { body } = await insist(player, (client) => client.post('/api/tickets', { variant: 'quick' }));
        told.tickets.push(body.tickets[0].id);
      } else {
        const { id } = pieces[Math.floor(random() * pieces.length)];
        const { status, body } = await insist(player, (client) => client.post(`/api/shop/${id}/buy`));
        if (status === 200) player.bought.add(id);
        else expect(body.code).toBe('too-few-coins');
      }
    }),
  );
  const publishing = repeat(SEED + 9, async () => {
    const text = quickGame(`mod-${told.mods.length}`);
    const { body } = await insist(players[0], (client) => client.publish(text));
    told.mods.push([body.id, body.version.hash]);
  });
  const everyone = Promise.all([...playing, publishing]);

  const random = createRandom(SEED);
  const restart = async (under = []) => {
    await server.stop('SIGKILL');
    server = await startServer(flags, { under });
  };
  const untilReady = (status: number) => until(async () => (await visitorOf(server).get('/ready')).status === status);
  const rounds = ['lock', 'full'].flatMap((fault) => [true, false].map((kill) => ({ fault, kill, order: random() })));
  for (const { fault, kill } of rounds.sort((a, b) => a.order - b.order)) {
    const match = await matchOn(server, [server], [server]);
    await sleep(1000 + 1500 * random());
    const unlock = fault === 'lock' ? lockDatabase(data) : setRoom(server.child, FULL);
    await untilReady(503);
    told.matches.push((await finish(match)).players.map(({ member }) => member));
    if (kill) await server.stop('SIGKILL');
    unlock?.();
    if (kill) await restart(fault === 'full' ? withRoom(FULL) : []);
    setRoom(server.child, 'unlimited');
    await untilReady(200);
    // Amid writes that are going well, too.
    await sleep(1000 * random());
    if (!kill) await restart();
  }
  await until(() => told.mods.length > 0 && players.every(({ bought }) => bought.size > 0));
  busy = false;
  await everyone;
  await restart();

  const stored = async () => (await visitorOf(server).get('/api/matches')).body.matches.toReversed();
  await expect.poll(async () => (await stored()).length).toBe(told.matches.length);
  expect((await stored()).map(({ players }) => players.map(({ member }) => member))).toEqual(told.matches);
  for (const { cookie, earned, bought } of players) {
    const { coins, pieces: owned } = (await visitorOf(server, cookie).get('/api/me/pieces')).body;
    expect(owned.map(({ id }) => id).sort()).toEqual([...bought].sort());
    expect(coins).toBe(earned - owned.reduce((sum, { price }) => sum + price, 0));
  }
  for (const [id, hash] of told.mods)
    expect((await visitorOf(server).get(`/api/mods/${id}`)).body).toMatchObject({
      listing: { hash },
      versions: [{ hash }],
    });
  const db = openSqlite(data);
  onTestFinished(() => db.destroy());
  const idsIn = async (table) => (await db.selectFrom(table).select('id').orderBy('id').execute()).map(({ id }) => id);
  expect([await idsIn('scores'), await idsIn('runs')]).toEqual(Array(2).fill(told.scores.sort()));
  expect(await idsIn('tickets')).toEqual(expect.arrayContaining(told.tickets));
  expect((await sql`pragma integrity_check`.execute(db)).rows).toEqual([{ integrity_check: 'ok' }]);
  expect([...told.statuses].filter((status) => ![200, 409, 503, 507].includes(status))).toEqual([]);
  expect(told.statuses).toContain(507);
});
