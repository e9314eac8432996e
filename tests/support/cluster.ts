// A whole site: two servers and a worker behind nginx, on PostgreSQL and Redis.

import { randomUUID } from 'node:crypto';
import { afterAll, beforeEach, expect } from 'vitest';
import { RoomLink } from '../../core/match/link.ts';
import { dialRoom } from '../../host/cli/dial.ts';
import { folderWith, pluginText } from './files.ts';
import { stayConnected } from './room-member.ts';
import { ADMIN_TOKEN, dropAt, quickGame } from './server.ts';
import { clientAt, runOf } from './server-client.ts';
import { needServers, startCommand, startNginx, startPostgres, startRedis, startServe } from './services.ts';
import { until } from './wait.ts';

export const QUEUE = 30;

const PLUGINS = {
  'quick.ts': quickGame('quick'),
  /** A match that lasts until someone leaves. */
  'still.ts': pluginText('still', "playable: true, use: ['tetrominoes', 'bag'], rules: { gravity: 0 },"),
  /** Each board sends five numbers. The second seat gives up once it has heard them in order. */
  'counting.ts': pluginText(
    'counting',
    `options: { seat: { default: 0, min: 0, max: 15 } },
    setup(event, game) { game.stats.heard = 0; },
    tick(event, game) {
      if (game.frame % 15 === 1 && game.frame < 75) game.send((game.frame + 14) / 15);
      if (game.frame >= 180 && game.stats.heard === 5 && game.options.seat === 1) game.end('lost', 'done');
    },
    receive({ message }, game) { if (message === game.stats.heard + 1) game.stats.heard++; },`,
  ),
};

/** Started once for a test file. Whatever a test has stopped is running again, and ready, for the next. */
export function useCluster() {
  const cluster: Record<string, Awaited<ReturnType<typeof startServe>>> = {};
  const keep = async (name: string, starting) => {
    cluster[name] = await starting;
  };
  async function start() {
    await Promise.all([keep('postgres', startPostgres()), keep('redis', startRedis())]);
    const cwd = folderWith(PLUGINS);
    const flags = ['--database', await cluster.postgres.newDatabase(), '--redis', cluster.redis.url, '--trust-proxy'];
    flags.push('--plugins', cwd, '--workers', '0', '--queue', String(QUEUE));
    flags.push('--publishing', 'open', '--check-seconds', '150', '--admin-token', ADMIN_TOKEN);
    const work = ['worker', '--redis', cluster.redis.url, '--workers', '1', '--log-level', 'debug'];
    await Promise.all([
      keep('a', startServe(flags, cwd)),
      keep('b', startServe(flags, cwd)),
      keep('worker', startCommand(work, cwd)),
    ]);
    await keep('nginx', startNginx([cluster.a.port, cluster.b.port]));
  }
  let starting: Promise<void> | undefined;
  beforeEach(async (context) => {
    needServers(context, 'postgresql', 'redis-server', 'nginx');
    starting ??= start();
    await starting;
    for (const names of [
      ['postgres', 'redis'],
      ['a', 'b', 'worker'],
    ])
      await Promise.all(names.map((name) => cluster[name].start()));
    await untilDown(cluster, []);
  });
  afterAll(() => Promise.all(Object.values(cluster).map((each) => each.close?.() ?? each.stop('SIGKILL'))));
  return cluster;
}

/** Until both servers say that just these services are away. */
export async function untilDown({ a, b }, down: string[]): Promise<void> {
  for (const server of [a, b]) {
    await until(async () => {
      const { status, body } = await visitorOf(server).get('/ready');
      return status === (down.length > 0 ? 503 : 200) && String(body.down ?? []) === String(down);
    });
  }
}

let addresses = 0;

/** From an address of their own, so that no test spends another's rate limits. */
export function visitorOf({ url }, cookie = '', address = `2001:db8:${(++addresses).toString(16)}::1`) {
  // A kept connection could be to a process that has since been killed.
  const headers = { 'X-Forwarded-For': address, Connection: 'close' };
  return Object.assign(clientAt(url, headers), { cookie, address });
}

/** Finished games that are yet to be sent. */
export async function runsFor(player, count: number, variant = 'quick') {
  const stack = await player.stack(variant);
  const runs = [];
  while (runs.length < count) runs.push(runOf(stack, await player.ticket(variant), dropAt(2)));
  return runs;
}

/** As the web client does, it tries again while the site says to. */
export async function deliver(player, run) {
  const reply = await until(async () => {
    const sent = await player.post('/api/runs', run);
    return sent.status < 502 && sent.status !== 429 && sent;
  });
  expect(reply).toMatchObject({ status: 200 });
  return reply.body;
}

export async function scoresOf(player): Promise<string[]> {
  const { id } = (await player.get('/api/me')).body.player;
  const { rows } = (await player.get('/api/board?variant=quick&limit=100')).body;
  return rows.flatMap((row) => (row.player.id === id ? [row.id] : [])).sort();
}

export async function openRoom(server, variant = 'still'): Promise<string> {
  return (await visitorOf(server).post('/api/rooms', { variant, public: true })).body.id;
}

/** Connects through the first of `servers`, and after a drop through the last. */
export async function memberOf(id: string, ...servers): Promise<RoomLink> {
  const dial = (on) => dialRoom(`${(servers.length > 1 ? servers.shift() : servers[0]).url}/`, id)(on);
  const link = new RoomLink({ dial, now: () => performance.now(), hello: { token: randomUUID() }, onChange() {} });
  await stayConnected(link);
  return link;
}

/** Two players in a match that has begun. Each of `routes` is a player's servers. */
export async function matchOn(home, ...routes) {
  const id = await openRoom(home);
  const players = [];
  for (const route of routes) players.push(await memberOf(id, ...route));
  await until(() => {
    for (const link of players) if (!link.room.match) link.send({ type: 'ready', ready: true });
    return players.every((link) => link.round);
  });
  return { id, players };
}

/** The last player leaves, so the first must win. */
export async function finish({ players: [winner, loser] }) {
  await until(() => [winner, loser].every((link) => link.status === 'open'));
  loser.send({ type: 'leave' });
  const result = await until(() => winner.room.result);
  expect(result).toMatchObject({ winner: 0, problem: null });
  return result;
}
