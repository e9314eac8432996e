// Real processes, with each of them failing in turn.

import { once } from 'node:events';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { openPage, startGame, statOf } from '../../support/browser.ts';
import { minosmith } from '../../support/cli.ts';
import {
  deliver,
  finish,
  matchOn,
  memberOf,
  openRoom,
  QUEUE,
  runsFor,
  scoresOf,
  untilDown,
  useCluster,
  visitorOf,
} from '../../support/cluster.ts';
import { enterRoom, keepRoom } from '../../support/room-member.ts';
import { ADMIN_TOKEN, quickGame, refusal } from '../../support/server.ts';
import { until } from '../../support/wait.ts';

const cluster = useCluster();
const ticketsOf = (runs) => runs.map(({ ticket }) => ticket).sort();
const offers = async (server, id: string) =>
  (await visitorOf(server).get('/api/plugins')).body.some((each) => each.id === id);
const roomsAt = async (server) => (await visitorOf(server).get('/api/rooms')).body.rooms.map(({ id }) => id);
const metricAt = async (server, name: string) =>
  Number(new RegExp(`^${name} (.*)`, 'm').exec(String((await visitorOf(server).get('/metrics')).body))[1]);

/** All that a browser fetches to play alone. */
async function expectSoloPlay(server): Promise<void> {
  const player = visitorOf(server);
  const plugins = (await player.get('/api/plugins')).body;
  const wanted = plugins.filter(({ id, origin }) => id === 'guideline' || origin === 'published');
  for (const path of ['/', '/main.js', '/sandbox.wasm', '/health', ...wanted.map(({ hash }) => `/api/code/${hash}`)])
    expect([path, (await player.get(path)).status]).toEqual([path, 200]);
}

describe('two servers act as one site', () => {
  test('through nginx a player is known to both, and a run sent to both at once is one score', async () => {
    const ada = visitorOf(cluster.nginx);
    await ada.post('/api/me', { name: 'Ada' });
    const asked = [await ada.get('/api/me'), await ada.get('/api/me')];
    expect(new Set(asked.map(({ headers }) => headers.get('X-Upstream'))).size).toBe(2);
    expect(asked.map(({ body }) => body.player.name)).toEqual(['Ada', 'Ada']);
    const [run, spoilt] = await runsFor(ada, 2);
    const replies = await Promise.all([1, 2, 3, 4].map(() => deliver(ada, run)));
    expect(replies).toEqual(Array(4).fill(replies[0]));
    expect(await ada.post('/api/runs', { ...spoilt, log: '' })).toMatchObject({
      status: 422,
      body: { error: expect.stringContaining('do not finish'), code: 'unfinished' },
    });
    expect(await scoresOf(ada)).toEqual([run.ticket]);
  });

  test('a mod published at one is played at the other, and hidden at both', async () => {
    const { a, b } = cluster;
    const author = visitorOf(a);
    await author.post('/api/me', { name: 'Author' });
    expect((await author.publish(quickGame('guest-game'))).status).toBe(200);
    await until(() => offers(b, 'guest-game'));
    const player = visitorOf(b);
    expect((await deliver(player, (await runsFor(player, 1, 'guest-game'))[0])).rank).toBe(1);
    for (const verb of ['hide', 'show']) {
      await player.post(`/api/admin/mods/guest-game/${verb}`, {}, { Authorization: `Bearer ${ADMIN_TOKEN}` });
      await until(async () => (await offers(a, 'guest-game')) === (verb === 'show'));
    }
  });

  test('chat crosses between them, and a report and a ban at one hold at the other', async () => {
    const { a, b } = cluster;
    const admin = (...args: string[]) => minosmith(['admin', '--to', b.url, '--token', ADMIN_TOKEN, ...args]);
    const pest = visitorOf(b);
    const { player } = (await pest.post('/api/me', { name: 'Pest' })).body;
    const id = await openRoom(a);
    const near = await enterRoom(a.url, id, { chat: true });
    const relayed = await enterRoom(b.url, id, { chat: true, role: 'spectator' });
    const far = await enterRoom(b.url, id, { chat: true, cookie: pest.cookie });
    far.send({ type: 'say', text: 'a rude word' });
    const [line] = await until(() => relayed.lines.length > 0 && near.lines.length > 0 && near.lines);
    relayed.send({ type: 'report', line: line.id });
    const listed = await until(async () => /^(\w+) .*1 report\n(.*)/s.exec((await admin('reports')).stdout));
    expect(listed.slice(1)).toEqual([line.id, `  by ${player.id} Pest\n  > a rude word\n`]);
    await admin('ban', player.id);
    expect(await far.refusalOf({ type: 'say', text: 'another' })).toContain('banned');
    await admin('dismiss', line.id);
    expect((await admin('reports')).stdout).toBe('No reports.\n');
  });

  test('an address has one allowance, whichever server it asks', async () => {
    const headers = { Authorization: 'Bearer wrong', 'X-Forwarded-For': '198.51.100.1' };
    const guesses = Array.from({ length: 30 }, (_, n) =>
      visitorOf(n % 2 ? cluster.a : cluster.b).get('/api/admin/mods', headers),
    );
    expect((await Promise.all(guesses)).filter(({ status }) => status === 401)).toHaveLength(20);
  });

  test('players on different servers meet in one room, and their match is stored', async () => {
    const { a, b } = cluster;
    const match = await matchOn(a, [b], [a]);
    expect(await roomsAt(b)).toContain(match.id);
    await until(async () => (await visitorOf(b).get(`/api/rooms/${match.id}`)).body.playing);
    expect(await metricAt(b, 'minosmith_matches')).toBe(0);
    expect((await visitorOf(b).get(`/api/matches/${(await finish(match)).id}`)).status).toBe(200);
    expect((await memberOf('0123456789abcdef', b)).problem).toContain('no such room');
  });

  test('bots that nginx sends to different servers play a match to its end', async () => {
    const args = ['match', 'guideline+counting', '--to', cluster.nginx.url, '--pace', '2', '--json'];
    const { stdout, stderr } = await minosmith(args);
    expect(JSON.parse(stdout || JSON.stringify(stderr))).toMatchObject({
      winner: 0,
      players: [{ stats: { heard: 5 } }, { stats: { heard: 5 } }],
    });
  });
});

describe('when a part fails', () => {
  test('a kept room whose server has stopped is revived at exactly one, and follows that one dying', async () => {
    const { a, b } = cluster;
    const ada = visitorOf(a);
    await ada.post('/api/me', { name: 'Keeper' });
    const { id, owner } = await keepRoom(a.url, ada, 'still');
    owner.close();
    await a.stop();
    await a.start();
    const servers = [a, b, a, b];
    const members = await Promise.all(servers.map(({ url }) => enterRoom(url, id)));
    await until(() => members.every(({ room }) => room.members.length === 4));

    const [home, other] = (await metricAt(a, 'minosmith_room_members')) === 4 ? [a, b] : [b, a];
    const survivors = members.filter((_, index) => servers[index] === other);
    await home.stop('SIGKILL');
    await until(() => survivors.every(({ room }) => room.members.length === 2));
    expect(survivors[0].room).toMatchObject({ settings: { variant: 'still' }, kept: { owner: 'Keeper' } });

    await home.start();
    await visitorOf(home, ada.cookie).ask('DELETE', `/api/me/rooms/${id}`);
    await until(() => survivors[0].room.kept === null);
  });

  test('a full queue answers 503, and runs whose worker is killed are counted once by the next', async () => {
    const { a, b, worker } = cluster;
    const player = visitorOf(a);
    const runs = await runsFor(player, QUEUE + 1);
    const counted = async () =>
      (await metricAt(a, 'minosmith_runs_total')) + (await metricAt(b, 'minosmith_runs_total'));
    const before = await counted();
    expect(await worker.stop()).toBe(0);
    const sending = [];
    for (const run of runs.slice(1)) {
      sending.push(deliver(player, run));
      await expect.poll(() => metricAt(b, 'minosmith_verification_queue')).toBe(sending.length);
    }
    const turnedAway = await visitorOf(b, player.cookie, player.address).post('/api/runs', runs[0]);
    expect([turnedAway, turnedAway.headers.get('Retry-After')]).toMatchObject([refusal(503, 'too busy'), '5']);

    await worker.start();
    await expect.poll(() => worker.output, { interval: 5 }).toContain('Checking a run');
    await worker.stop('SIGKILL');
    await worker.start();
    await Promise.all([...sending, deliver(visitorOf(b, player.cookie), runs[0])]);
    expect(await scoresOf(player)).toEqual(ticketsOf(runs));
    expect((await counted()) - before).toBe(runs.length);
  });

  test('a killed server ends only its own matches, and their players are told', async () => {
    const { a, b, nginx } = cluster;
    const [doomed, spared] = await Promise.all([matchOn(a, [a, nginx], [b]), matchOn(b, [a, nginx], [b])]);
    await a.stop('SIGKILL');
    for (const link of doomed.players) {
      await until(() => link.status === 'closed');
      expect(link.problem).toContain('server that held this room has stopped');
    }
    const listed = await roomsAt(nginx);
    expect([listed.includes(doomed.id), listed.includes(spared.id)]).toEqual([false, true]);
    await finish(spared);
  });

  test('a server that is asked to stop tells its own players, and hands the others on', async () => {
    const { a, b } = cluster;
    const [ended, spared] = await Promise.all([matchOn(a, [b], [b]), matchOn(b, [a, b], [b])]);
    expect(await a.stop()).toBe(0);
    await until(() => ended.players.every(({ status }) => status === 'closed'));
    expect(ended.players[0].problem).toContain('shutting down');
    await until(() => spared.players[0].room.members.every(({ connected }) => connected));
    await finish(spared);
  });

  test.for([
    ['Redis', 'redis', 'redis', 'SIGKILL'],
    ['PostgreSQL', 'postgres', 'database', 'SIGQUIT'],
  ])(
    'while %s restarts the site is unready, solo play goes on, and nothing is lost',
    async ([, name, shown, signal]) => {
      const { a, b } = cluster;
      const player = visitorOf(a);
      const [first, last, ...racing] = await runsFor(player, 8);
      const match = await matchOn(a, [b], [a]);
      const acknowledged = await deliver(player, first);
      const sending = racing.map((run) => deliver(visitorOf(b, player.cookie), run));
      await Promise.race(sending);
      await cluster[name].stop(signal);

      await untilDown(cluster, [shown]);
      expect((await player.get('/health')).body).toMatchObject({ status: 'unready', down: [shown] });
      await Promise.all([a, b].map(expectSoloPlay));
      expect(await player.post('/api/runs', last)).toMatchObject(refusal(503, 'Try again'));

      await cluster[name].start();
      await untilDown(cluster, []);
      await Promise.all([...sending, deliver(player, last)]);
      expect((await deliver(player, first)).score).toEqual(acknowledged.score);
      expect(await scoresOf(player)).toEqual(ticketsOf([first, last, ...racing]));
      await until(async () => (await roomsAt(b)).includes(match.id));
      expect((await finish(match)).id).toEqual(expect.any(String));
    },
  );

  test('a match that begins and ends while PostgreSQL is away is stored once it is back', async () => {
    const { a, b, postgres } = cluster;
    const known = visitorOf(a);
    await known.ticket('quick');
    // The servers share a folder, so each may still count a match that the other has stored.
    for (const server of [a, b]) await until(async () => (await metricAt(server, 'minosmith_unstored_matches')) === 0);
    await postgres.stop('SIGQUIT');
    await untilDown(cluster, ['database']);
    expect((await known.post('/api/rooms', { variant: 'still' })).status).toBe(200);
    const socket = new WebSocket(`ws://127.0.0.1:${a.port}/api/rooms/any/socket`, {
      headers: { Cookie: known.cookie },
    });
    await once(socket, 'open');
    socket.terminate();
    const match = await matchOn(a, [b], [a]);
    expect([(await finish(match)).id, await metricAt(a, 'minosmith_unstored_matches')]).toEqual([null, 1]);
    await postgres.start();
    await untilDown(cluster, []);
    const id = await until(() => match.players[0].room.result.id);
    expect((await known.get(`/api/matches/${id}`)).body.summary).toMatchObject({ id, winner: 0 });
  });

  test('while Redis is frozen, what can do without it is answered, and the rest is told to try again', async () => {
    const { a, b, redis } = cluster;
    const [elsewhere, player] = [await openRoom(b), visitorOf(a)];
    const [run] = await runsFor(player, 1);
    redis.child.kill('SIGSTOP');
    onTestFinished(() => void redis.child.kill('SIGCONT'));
    const replies = await Promise.all([
      ...['/api/plugins', '/api/rooms', '/metrics', `/api/rooms/${elsewhere}`].map((path) => player.get(path)),
      player.post('/api/rooms', { variant: 'still' }),
      player.post('/api/runs', run),
    ]);
    expect(replies.map(({ status }) => status)).toEqual([200, 200, 200, 503, 200, 503]);
    redis.child.kill('SIGCONT');
    await deliver(player, run);
  });

  test('a room opened and a mod hidden while Redis is away reach the other server once it is back', async () => {
    const { a, b, redis } = cluster;
    const author = visitorOf(a);
    await author.post('/api/me', { name: 'Hidden author' });
    expect((await author.publish(quickGame('doomed'))).status).toBe(200);
    await until(() => offers(b, 'doomed'));
    await redis.stop('SIGKILL');
    await untilDown(cluster, ['redis']);
    const id = await openRoom(a);
    await memberOf(id, a);
    await visitorOf(a).post('/api/admin/mods/doomed/hide', {}, { Authorization: `Bearer ${ADMIN_TOKEN}` });
    expect(await offers(b, 'doomed')).toBe(true);
    await redis.start();
    expect((await memberOf(id, b)).room.members).toHaveLength(2);
    await until(async () => !(await offers(b, 'doomed')));
  });

  test('with both away, a new visitor still plays in a browser', async (context) => {
    const page = await openPage(context);
    await Promise.all([cluster.postgres.stop('SIGQUIT'), cluster.redis.stop('SIGKILL')]);
    await untilDown(cluster, ['database', 'redis']);
    await startGame(page, cluster.nginx.url, 'guideline');
    await page.keyboard.press('Space');
    await until(async () => Number(await statOf(page, 'Score')) > 0);
  });
});
