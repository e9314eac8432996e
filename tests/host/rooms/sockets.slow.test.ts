// The built server and command, over real sockets.

import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { RoomLink } from '../../../core/match/link.ts';
import { readReplay } from '../../../core/replay/read.ts';
import { verifyReplay } from '../../../core/replay/verify.ts';
import { dialRoom } from '../../../host/cli/dial.ts';
import { sandbox } from '../../../host/package.ts';
import { minosmith, startServer } from '../../support/cli.ts';
import { folderWith, pluginText } from '../../support/files.ts';
import { startProxy } from '../../support/proxy.ts';
import { clientAt } from '../../support/server-client.ts';
import { until } from '../../support/wait.ts';

const plugins = folderWith({
  /** Sends twenty numbered messages in five seconds. The last seat gives up once it has heard them all. */
  'counter.ts': pluginText(
    'counter',
    `options: { seat: { default: 0, min: 0, max: 15 } },
    setup(event, game) { game.stats.heard = 0; game.stats.wrong = 0; },
    tick(event, game) {
      if (game.frame % 15 === 0 && game.frame <= 300) game.send(game.frame / 15);
      if (game.frame >= 480 && game.stats.heard >= 20 && game.options.seat === 1) game.end('lost', 'done');
    },
    receive({ message }, game) { if (message !== ++game.stats.heard) game.stats.wrong++; },`,
  ),
  'runaway.ts': pluginText('runaway', 'tick(event, game) { while (game.frame === 30); },'),
});

let server: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => {
  server = await startServer(['--plugins', plugins, '--rate-limit', '0']);
});
afterAll(() => server.stop());

async function openRoom(url: string, settings = {}): Promise<string> {
  return (await clientAt(url).post('/api/rooms', { variant: 'guideline', ...settings })).body.id;
}

const socketTo = (id: string, headers = {}) =>
  new WebSocket(`${server.url.replace('http', 'ws')}/api/rooms/${id}/socket`, { headers });

async function member(url: string, id: string): Promise<RoomLink> {
  const hello = { token: randomUUID() };
  const link = new RoomLink({ dial: dialRoom(`${url}/`, id), now: () => performance.now(), hello, onChange() {} });
  onTestFinished(() => link.close());
  await until(() => link.room);
  return link;
}

test('bots finish a match through 300 ms of jitter and cut connections, while a runaway ends another', async () => {
  const proxy = await startProxy(server.url, 300);
  onTestFinished(proxy.close);
  const playing = minosmith(['match', 'guideline+counter', '--to', proxy.url, '--pace', '2', '--json']);
  const client = clientAt(server.url);
  await until(() => proxy.count('round') > 0);
  const runningAway = minosmith(['match', 'guideline+runaway', '--to', server.url]);
  // The first break comes amid the twenty messages, and the second once the bots are back from the first.
  await until(() => proxy.count('mail') > 0);
  proxy.cut();
  await until(() => proxy.count('welcome') >= 4);
  proxy.strand();

  const runaway = await runningAway;
  expect(runaway).toMatchObject({ code: 1, stderr: expect.stringMatching(/plugin "runaway", hook "tick"/) });

  const { code, stdout } = await playing;
  const { id, winner, players } = JSON.parse(stdout);
  expect([code, winner, players]).toMatchObject([
    0,
    0,
    [
      { stats: { heard: 20, wrong: 0 }, result: { outcome: 'won' } },
      { stats: { heard: 20, wrong: 0 }, result: { outcome: 'lost', reason: 'done' } },
    ],
  ]);
  expect((await client.get(`/api/matches/${id}`)).body.summary.players).toEqual(players);
  for (const seat of [0, 1]) {
    const file = (await client.get(`/api/matches/${id}/replay?seat=${seat}`)).body;
    expect(verifyReplay(sandbox(), readReplay(file)).stats).toEqual(players[seat].stats);
  }
  expect((await client.get(`/api/matches/${id}/replay?seat=2`)).status).toBe(404);
});

test('the command explains what it cannot do', async () => {
  const match = async (...args: string[]) => (await minosmith(['match', ...args, '--to', server.url])).stderr;
  expect(await match('guideline+versos')).toMatch(/Did you mean "versus"/);
  expect(await match('guideline', '--players', '100')).toMatch(/from 2 to 99/);
  expect(await match('guideline', '--seconds', '1')).toMatch(/try guideline\+versus[\s\S]*Nobody had won after 1 s/);
});

test('a hello sent as the socket opens is never lost', async () => {
  const id = await openRoom(server.url);
  await member(server.url, id);
  for (let times = 0; times < 100; times++) {
    const socket = socketTo(id);
    socket.on('open', () => socket.send(JSON.stringify({ type: 'hello', version: 1, token: 'the-same-every-time' })));
    expect(JSON.parse((await once(socket, 'message'))[0])).toMatchObject({ type: 'welcome', you: 2 });
    socket.terminate();
  }
});

test('bad JSON, a huge message or another site is turned away, and the room goes on', async () => {
  const id = await openRoom(server.url, { public: true });
  const link = await member(server.url, id);
  for (const text of ['{', 'x'.repeat(100_000)]) {
    const socket = socketTo(id);
    socket.on('open', () => socket.send(text));
    await once(socket, 'close');
  }
  expect(String((await once(socketTo(id, { Origin: 'http://other.invalid' }), 'error'))[0])).toMatch(/403/);
  link.send({ type: 'name', name: 'Ada' });
  await until(() => link.room.members[0].name === 'Ada');
  await member(server.url, await openRoom(server.url));
  expect((await clientAt(server.url).get('/api/rooms')).body.rooms).toMatchObject([{ id, host: 'Ada', players: 1 }]);
});

test('a match is stopped at its time limit even if the connections are down just then', async () => {
  const proxy = await startProxy(server.url);
  onTestFinished(proxy.close);
  const playing = minosmith(['match', 'guideline', '--to', proxy.url, '--seconds', '2']);
  await until(() => proxy.count('round') > 0);
  const thaw = proxy.freeze();
  proxy.cut();
  // The limit is on the command's own clock, and it shows no sign that it has passed. A longer wait does no harm.
  await sleep(3000);
  thaw();
  expect((await playing).stderr).toContain('Nobody had won after 2 s');
});

test('sockets are capped for an address and in all, and a closed one frees its place', async () => {
  const capped = await startServer(['--sockets', '3', '--rate-limit', '0.01', '--trust-proxy']);
  onTestFinished(() => capped.stop());
  const sockets: WebSocket[] = [];
  async function answerTo(address: string) {
    const headers = { 'X-Forwarded-For': address };
    const socket = new WebSocket(`${capped.url.replace('http', 'ws')}/api/rooms/any/socket`, { headers });
    sockets.push(socket.on('open', () => socket.send('{"type":"ping","sent":0}')));
    return JSON.parse((await once(socket, 'message'))[0]);
  }
  const answers = [];
  for (const last of [1, 1, 1, 2, 2]) answers.push(await answerTo(`192.0.2.${last}`));
  const pong = { type: 'pong' };
  expect(answers).toMatchObject([
    pong,
    pong,
    { type: 'closed', message: 'Too many connections from your address: the limit is 2.', retry: false },
    pong,
    { type: 'closed', message: expect.stringContaining('full'), retry: true },
  ]);
  sockets[0].close();
  await until(async () => /minosmith_sockets [0-2]/.test((await clientAt(capped.url).get('/metrics')).body));
  expect(await answerTo('192.0.2.1')).toMatchObject(pong);
});

test('an idle connection is kept for longer than a balancer keeps it', async () => {
  expect((await fetch(`${server.url}/health`)).headers.get('Keep-Alive')).toBe('timeout=75');
});

test('SIGTERM in a match tells the players, keeps the match and exits', async () => {
  const data = join(folderWith(), 'data');
  const first = await startServer(['--data', data]);
  onTestFinished(() => void first.child.kill());
  const link = await member(first.url, await openRoom(first.url));
  link.send({ type: 'addBot', pace: 2 });
  link.send({ type: 'ready', ready: true });
  await until(() => link.boards.length > 0);
  expect(await first.stop()).toBe(0);
  await until(() => link.status === 'closed');
  expect(link.problem).toBe('The server is shutting down.');
  const second = await startServer(['--data', data]);
  onTestFinished(() => void second.child.kill());
  const { summary } = (await clientAt(second.url).get(`/api/matches/${link.room.result.id}`)).body;
  expect(summary).toMatchObject(link.room.result);
});

test('a request that offers an upgrade to HTTP/2 is answered as any other', async () => {
  const headers = { connection: 'Upgrade', upgrade: 'h2c', 'content-type': 'application/json' };
  const sent = request(`${server.url}/api/rooms`, { method: 'POST', headers });
  const [response] = await once(sent.end(JSON.stringify({ variant: 'guideline+versus' })), 'response');
  expect(await json(response)).toMatchObject({ variant: 'guideline+versus', players: 0 });
});
