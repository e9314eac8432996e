// Storage that takes no writes for a while: what callers are told, what /ready says, and that all is well after.
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { sql } from 'kysely';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { isTemporary } from '../../../host/store/errors.ts';
import { matchRow } from '../../../host/store/matches.ts';
import { openPostgres } from '../../../host/store/postgres.ts';
import { DATABASE_FILE, openSqlite } from '../../../host/store/sqlite.ts';
import { minosmith, startServer } from '../../support/cli.ts';
import { deliver, finish, matchOn, runsFor, visitorOf } from '../../support/cluster.ts';
import { newDatabase } from '../../support/databases.ts';
import { lockDatabase, needPrlimit, setRoom, withRoom } from '../../support/faults.ts';
import { folderWith, pluginText } from '../../support/files.ts';
import { dropAt, quickGame, testSite } from '../../support/server.ts';
import { needServers, startPostgres, startRedis } from '../../support/services.ts';

const FILES = {
  'quick.ts': quickGame('quick'),
  'still.ts': pluginText('still', "playable: true, use: ['tetrominoes', 'bag'], rules: { gravity: 0 },"),
};
const plugins = folderWith(FILES);

async function serve(args: string[], options = {}) {
  const server = await startServer(['--plugins', plugins, '--rate-limit', '0', ...args], options);
  onTestFinished(() => server.stop('SIGKILL'));
  return server;
}

async function siteWith(settings = {}) {
  const site = await testSite(settings, FILES);
  onTestFinished(site.close);
  return site;
}

async function untilTroubles(client, troubles?: object): Promise<void> {
  const read = ({ status, body }) => [status, body.troubles];
  await expect.poll(() => client.get('/ready').then(read)).toEqual([troubles ? 503 : 200, troubles]);
}

const unwritable = (because: string) => ({ status: 503, body: { code: 'unwritable', values: { because } } });

async function connect(url: string): Promise<pg.Client> {
  const client = new pg.Client(url);
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}

test('a locked SQLite file fails writes clearly, holds up no read, and loses no later write', async () => {
  const site = await siteWith();
  const ada = await site.named('Ada');
  const { id } = (await site.send(ada, 'quick', dropAt(2))).body.score;
  const unlock = lockDatabase(site.settings.data);
  let answered = false;
  const writes = Promise.all([
    site.admin.ask('DELETE', `/api/admin/scores/${id}`),
    site.admin.ask('DELETE', '/api/admin/pieces/starter-seed'),
    ada.post('/api/me', { name: 'Eve' }),
    site.store.matches.add(matchRow({}, {}, true, 0)).catch(isTemporary),
  ]).finally(() => {
    answered = true;
  });
  await untilTroubles(ada, { database: 'locked' });
  expect([(await ada.get('/api/board?variant=quick')).body.rows.length, answered]).toEqual([1, false]);
  expect(await writes).toMatchObject([...Array(3).fill(unwritable('locked')), true]);
  expect(site.logs).toContainEqual(expect.objectContaining({ service: 'database', trouble: 'locked' }));

  const waiting = ada.post('/api/me', { name: 'Eve' });
  await untilTroubles(ada, { database: 'locked' });
  unlock();
  expect((await waiting).status).toBe(200);
  await untilTroubles(ada);
  expect((await site.admin.ask('DELETE', `/api/admin/scores/${id}`)).status).toBe(200);
  const other = openSqlite(site.settings.data);
  onTestFinished(() => other.destroy());
  expect(await other.selectFrom('scores').select('state').execute()).toEqual([{ state: 'removed' }]);
  expect(await other.selectFrom('matches').select('id').execute()).toEqual([]);
});

test('a read-only SQLite file makes the site unready, and reads go on', async () => {
  const site = await siteWith();
  const ada = await site.named('Ada');
  await sql`pragma query_only = on`.execute(site.store.db);
  await untilTroubles(ada, { database: 'read-only' });
  expect(await ada.post('/api/me', { name: 'Eve' })).toMatchObject(unwritable('read-only'));
  expect((await ada.get('/api/me')).body.player.name).toBe('Ada');
  await sql`pragma query_only = off`.execute(site.store.db);
  await untilTroubles(ada);
  expect((await ada.post('/api/me', { name: 'Eve' })).status).toBe(200);
});

test('with room for small writes only, the site is unready once a large one has failed', async () => {
  const { store, visitor } = await siteWith();
  const [{ page_count: pages }] = (await sql`pragma page_count`.execute(store.db)).rows;
  await sql`pragma max_page_count = ${sql.lit(pages + 100)}`.execute(store.db);
  await untilTroubles(visitor());
  expect(await store.matches.add(matchRow({}, 'x'.repeat(2 ** 20), true, 0)).catch(isTemporary)).toBe(true);
  await untilTroubles(visitor(), { database: 'full' });
  await sql`pragma max_page_count = ${sql.lit(pages + 1000)}`.execute(store.db);
  await untilTroubles(visitor());
});

test.for(['SIGTERM', 'SIGKILL'])(
  'after %s on a full disk, a backup is whole, and the server starts, reads, and writes once there is room',
  async (signal, context) => {
    needPrlimit(context);
    const data = folderWith();
    const first = await serve(['--data', data]);
    const ada = visitorOf(first);
    await ada.post('/api/me', { name: 'Ada' });
    if (signal === 'SIGKILL') setRoom(first.child, 0);
    if (signal === 'SIGKILL') await untilTroubles(ada, { database: 'full' });
    await first.stop(signal);

    const second = await serve(['--data', data], { under: withRoom(0) });
    const again = visitorOf(second, ada.cookie);
    await untilTroubles(again, { database: 'full' });
    expect((await again.get('/api/me')).body.player.name).toBe('Ada');
    expect(await again.post('/api/me', { name: 'Eve' })).toMatchObject({ status: 507, body: { code: 'disk-full' } });
    const copy = folderWith();
    expect((await minosmith(['backup', join(copy, DATABASE_FILE), '--data', data])).code).toBe(0);
    setRoom(second.child, 'unlimited');
    await untilTroubles(again);
    expect((await again.post('/api/me', { name: 'Eve' })).status).toBe(200);
    expect((await visitorOf(await serve(['--data', copy]), ada.cookie).get('/api/me')).body.player.name).toBe('Ada');
  },
);

test('a match that ends while SQLite is locked is stored once, after kill -9 and a start under the lock', async () => {
  const data = folderWith();
  const first = await serve(['--data', data]);
  const match = await matchOn(first, [first], [first]);
  const unlock = lockDatabase(data);
  expect((await finish(match)).id).toBeNull();
  await first.stop('SIGKILL');
  const visitor = visitorOf(await serve(['--data', data]));
  await untilTroubles(visitor, { database: 'locked' });
  unlock();
  await expect.poll(async () => (await visitor.get('/api/matches')).body.matches).toMatchObject([{ winner: 0 }]);
  await expect.poll(() => readdirSync(data).filter((name) => name.endsWith('.json'))).toEqual([]);
});

test('a match that ends while PostgreSQL is away outlives its server, and goes only to its own site', async (context) => {
  needServers(context, 'postgresql');
  const postgres = await startPostgres();
  onTestFinished(postgres.close);
  const data = folderWith();
  const [ours, theirs] = [await postgres.newDatabase(), await postgres.newDatabase()];
  const [dying, sibling, stranger] = await Promise.all(
    [ours, ours, theirs].map((url) => serve(['--data', data, '--database', url])),
  );
  const match = await matchOn(dying, [dying], [dying]);
  await postgres.stop('SIGQUIT');
  await finish(match);
  await dying.stop('SIGKILL');
  await postgres.start();
  const matchesOn = async (server) => (await visitorOf(server).get('/api/matches')).body.matches;
  await expect.poll(() => matchesOn(sibling)).toMatchObject([{ winner: 0 }]);
  await expect.poll(() => matchesOn(stranger)).toEqual([]);
});

test('a read-only or locked PostgreSQL makes the site unready, and reads go on', async (context) => {
  const database = await newDatabase(context);
  const site = await siteWith({ database });
  const ada = await site.named('Ada');
  const owner = await connect(database);
  const alter = `alter database ${new URL(database).pathname.slice(1)}`;
  await owner.query(`${alter} set default_transaction_read_only = on`);
  await untilTroubles(ada, { database: 'read-only' });
  await owner.query(`select pg_terminate_backend(pid) from pg_stat_activity
    where datname = current_database() and pid <> pg_backend_pid()`);
  await expect.poll(() => ada.post('/api/me', { name: 'Ada' })).toMatchObject(unwritable('read-only'));
  expect((await ada.get('/api/me')).body.player.name).toBe('Ada');
  await owner.query(`${alter} set temp_file_limit = 0`);
  await owner.query(`${alter} reset default_transaction_read_only`);
  await untilTroubles(ada);
  await expect.poll(async () => (await ada.post('/api/me', { name: 'Eve' })).status).toBe(200);

  await owner.query('begin; lock table players in exclusive mode');
  await untilTroubles(ada, { database: 'locked' });
  expect((await ada.get('/api/me')).body.player.name).toBe('Eve');
  expect(await ada.post('/api/me', { name: 'Ivy' })).toMatchObject(unwritable('locked'));
  await owner.query('rollback');
  await untilTroubles(ada);
  expect((await ada.post('/api/me', { name: 'Ivy' })).status).toBe(200);
});

test('a server starts on a standby, serves its rows, and takes writes once that is promoted', async (context) => {
  needServers(context, 'postgresql');
  const postgres = await startPostgres();
  onTestFinished(postgres.close);
  const database = await postgres.newDatabase();
  const before = await testSite({ database }, FILES);
  const { cookie } = await before.named('Ada');
  await before.close();
  await postgres.stop('SIGINT');
  writeFileSync(join(postgres.folder, 'standby.signal'), '');
  await postgres.start();
  const ada = Object.assign((await siteWith({ database })).visitor(), { cookie });
  await untilTroubles(ada, { database: 'read-only' });
  expect((await ada.get('/api/me')).body.player.name).toBe('Ada');
  await (await connect(database)).query('select pg_promote()');
  await untilTroubles(ada);
  expect((await ada.post('/api/me', { name: 'Eve' })).status).toBe(200);
});

test('PostgreSQL syncs each commit whatever its default, and one that it turns into a rollback fails', async (context) => {
  const url = await newDatabase(context);
  await (await connect(url)).query(`alter database ${new URL(url).pathname.slice(1)} set synchronous_commit = off`);
  const db = openPostgres(url);
  onTestFinished(() => db.destroy());
  expect((await sql`show synchronous_commit`.execute(db)).rows).toEqual([{ synchronous_commit: 'on' }]);
  const careless = db.transaction().execute((each) => sql`select 1 / 0`.execute(each).catch(() => {}));
  await expect(careless).rejects.toThrow('rolled back');
});

test('a Redis that is a replica or out of memory makes the site unready, until it is not', async (context) => {
  needServers(context, 'redis-server');
  const [redis, primary] = await Promise.all([startRedis(), startRedis()]);
  onTestFinished(() => Promise.all([redis.close(), primary.close()]));
  const server = await serve(['--redis', redis.url]);
  const owner = new Redis(redis.url);
  onTestFinished(() => owner.disconnect());
  const player = visitorOf(server);
  for (const [trouble, cause, cure] of [
    ['read-only', ['replicaof', '127.0.0.1', new URL(primary.url).port], ['replicaof', 'no', 'one']],
    ['full', ['config', 'set', 'maxmemory', '1'], ['config', 'set', 'maxmemory', '0']],
  ]) {
    const [run] = await runsFor(player, 1);
    await owner.call(...cause);
    await untilTroubles(player, { redis: trouble });
    await expect.poll(server.output).toContain(`"service":"redis","trouble":"${trouble}"`);
    expect((await player.post('/api/runs', run)).status).toBe(503);
    expect((await player.get('/api/board?variant=quick')).status).toBe(200);
    await owner.call(...cure);
    await untilTroubles(player);
    await deliver(player, run);
  }
});
