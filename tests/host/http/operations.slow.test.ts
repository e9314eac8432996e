import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { DATABASE_FILE } from '../../../host/store/sqlite.ts';
import { minosmith, startServer } from '../../support/cli.ts';
import { folderWith, pluginText } from '../../support/files.ts';
import { dropAt, quickGame, refusal, testSite } from '../../support/server.ts';
import { clientOf, runOf } from '../../support/server-client.ts';

const FILES = { 'mine.ts': quickGame('mine', '', { lines: 1 }) };
const plugins = folderWith(FILES);

async function serve(data: string, ...args: string[]) {
  const server = await startServer(['--data', data, '--plugins', plugins, '--rate-limit', '0', ...args]);
  onTestFinished(() => server.stop('SIGKILL'));
  return server;
}

/** A data folder whose players hold tickets from an hour ago, and so have runs worth a coin each, ready to send. */
async function withUnsentRuns(players: number, each: number) {
  const site = await testSite({ plugins });
  site.clock.now = Date.now() - 3_600_000;
  const stack = await site.visitor().stack('mine');
  let sample;
  const unsent = [];
  for (let n = 0; n < players; n++) {
    const player = site.visitor();
    for (let issued = 0; issued < each; issued += 5) {
      for (const ticket of (await player.post('/api/tickets', { variant: 'mine', count: 5 })).body.tickets) {
        // This game ends the same way under any seed.
        sample ??= runOf(stack, ticket, dropAt(120));
        unsent.push({ cookie: player.cookie, run: { ...sample, ticket: ticket.id } });
      }
    }
  }
  await site.close();
  return { data: site.settings.data, unsent };
}

const at = ({ url }, cookie = '') => clientOf((path, init) => fetch(url + path, init), { Cookie: cookie });

async function scoreIds(server): Promise<string[]> {
  const ids = [];
  for (let after = ''; after !== '&after=null'; ) {
    const { rows, next } = (await at(server).get(`/api/board?variant=mine&limit=100${after}`)).body;
    ids.push(...rows.map(({ id }) => id));
    after = `&after=${next}`;
  }
  return ids;
}

async function coinsOf(server, cookies: string[]): Promise<number> {
  const replies = await Promise.all(cookies.map((cookie) => at(server, cookie).get('/api/me')));
  return replies.reduce((sum, { body }) => sum + body.player.coins, 0);
}

test('kill -9 amid submissions, twenty times, loses no acknowledged score or coin', { timeout: 600_000 }, async () => {
  const { data, unsent } = await withUnsentRuns(4, 250);
  const cookies = [...new Set(unsent.map(({ cookie }) => cookie))];
  const acknowledged: string[] = [];
  for (let round = 0; ; round++) {
    const server = await serve(data);
    const stored = await scoreIds(server);
    expect(acknowledged.filter((id) => !stored.includes(id))).toEqual([]);
    expect(await coinsOf(server, cookies)).toBe(stored.length);
    if (round === 20) break;

    const enough = acknowledged.length + 3;
    const sender = async () => {
      for (;;) {
        const next = unsent.shift();
        const reply = await at(server, next.cookie)
          .post('/api/runs', next.run)
          .catch(() => undefined);
        if (!reply) return unsent.unshift(next);
        expect(reply.body.coins).toBe(1);
        if (acknowledged.push(next.run.ticket) === enough) setTimeout(() => server.child.kill('SIGKILL'), round);
      }
    };
    await Promise.all(Array.from({ length: 8 }, sender));
    await server.stop('SIGKILL');
  }
  expect(acknowledged.length).toBeGreaterThanOrEqual(60);
});

test('two servers on one folder count a run once', async () => {
  const { data, unsent } = await withUnsentRuns(1, 10);
  const servers = await Promise.all([serve(data), serve(data)]);
  const sent = unsent.flatMap(({ cookie, run }) => servers.map((server) => at(server, cookie).post('/api/runs', run)));
  expect(new Set((await Promise.all(sent)).map(({ status }) => status))).toEqual(new Set([200]));
  expect([(await scoreIds(servers[0])).length, await coinsOf(servers[1], [unsent[0].cookie])]).toEqual([10, 10]);
});

test('SIGTERM answers runs under way, does not wait for runaways, and leaves one whole file', async () => {
  const { data, unsent } = await withUnsentRuns(1, 5);
  const server = await serve(data);
  const player = at(server, unsent[0].cookie);
  await player.post('/api/me', { name: 'Ada' });
  const spin = pluginText('spin', 'tick() { for (;;); }');
  const uploads = Array.from({ length: 16 }, () => player.publish(spin).catch(() => ({ status: 0 })));
  const reply = player.post('/api/runs', unsent[0].run);
  let answered = false;
  reply.then(() => {
    answered = true;
  });
  while (!answered && !/verification_queue 1/.test((await player.get('/metrics')).body)) await sleep(5);
  expect(await server.stop('SIGTERM')).toBe(0);
  const unchecked = (await Promise.all(uploads)).filter(({ status }) => status === 503 || status === 0);
  expect(unchecked.length).toBeGreaterThan(0);
  const { status } = await reply;

  const moved = folderWith();
  copyFileSync(join(data, DATABASE_FILE), join(moved, DATABASE_FILE));
  expect([status, await scoreIds(await serve(moved))]).toEqual([200, [unsent[0].run.ticket]]);
});

test('a backup taken amid submissions restores to a whole site', async () => {
  const { data, unsent } = await withUnsentRuns(1, 300);
  const server = await serve(data);
  const { cookie } = unsent[0];
  const send = () => at(server, cookie).post('/api/runs', unsent.shift().run);
  const before = (await send()).body.score.id;
  const file = join(folderWith(), 'new', DATABASE_FILE);
  let done = false;
  const backingUp = minosmith(['backup', file, '--data', data]).finally(() => {
    done = true;
  });
  while (!done && unsent.length > 0) expect((await send()).status).toBe(200);
  expect((await backingUp).code).toBe(0);
  expect((await minosmith(['backup', file, '--data', data])).stderr).toContain('--force');
  expect((await minosmith(['backup', 'copy.db'])).stderr).toContain('There is no database');
  expect(readdirSync(join(file, '..'))).toEqual([DATABASE_FILE]);

  const restored = await serve(join(file, '..'));
  const ids = await scoreIds(restored);
  expect(ids).toContain(before);
  expect(await coinsOf(restored, [cookie])).toBe(ids.length);
});

test('on a full disk a run is refused clearly and not half saved, and is taken once there is room', async () => {
  const site = await testSite({}, FILES);
  onTestFinished(site.close);
  const player = site.visitor();
  const run = await site.play(player, 'mine', (session) => {
    for (let n = 0; n < 5000; n++) {
      session.tick(2);
      session.tap('left');
    }
    dropAt(120)(session);
  });
  await sql`pragma max_page_count = 1`.execute(site.store.db);
  expect(await player.post('/api/runs', run)).toMatchObject(refusal(507, 'disk is full'));
  await expect.poll(() => site.logs.map(({ msg }) => msg).join()).toContain('The disk is full');
  expect((await player.get('/api/board?variant=mine')).body.rows).toEqual([]);
  expect((await player.get('/api/me')).body.player.coins).toBe(0);
  await sql`pragma max_page_count = 1000000`.execute(site.store.db);
  expect((await player.post('/api/runs', run)).body).toMatchObject({ rank: 1, coins: 1 });
});

test('a port in use, a bad token or data folder and a damaged database each stop the server with one clear line', async () => {
  const { port } = new URL((await serve(folderWith())).url);
  const folder = folderWith({ file: '' });
  const damaged = join(folder, DATABASE_FILE);
  writeFileSync(damaged, 'not a database, but precious'.repeat(100));
  for (const [args, line] of [
    [['--port', port], /^Port \d+ is already in use\..*\n$/],
    [['--port', '0', '--data', join(folder, 'file')], /^Cannot open the database in .*\n$/],
    [['--port', '0', '--admin-token', 'пароль'], /^The admin token goes in a header.*\n$/],
    [['--port', '0', '--data', folder], /^Cannot open the database in .*not a database\n$/],
  ]) {
    expect(await minosmith(['serve', ...args])).toMatchObject({ code: 1, stderr: expect.stringMatching(line) });
  }
  expect(readFileSync(damaged, 'utf8')).toContain('precious');
});
