// site-8.db.gz holds one kept room: Ada's, of `nes` and first to 3, from which the browser in BANNED is banned.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { backUpPostgres, moveSite } from '../../../host/store/move.ts';
import { DATABASE_FILE } from '../../../host/store/sqlite.ts';
import { startServer } from '../../support/cli.ts';
import { newDatabase } from '../../support/databases.ts';
import { folderWith } from '../../support/files.ts';
import { enterRoom, keepRoom } from '../../support/room-member.ts';
import { quickGame, refusal } from '../../support/server.ts';
import { clientAt } from '../../support/server-client.ts';
import { freePort } from '../../support/services.ts';
import { storedData } from '../../support/stored-site.ts';
import { until } from '../../support/wait.ts';

const BANNED = { browser: 'the-browser-of-a-pest' };
const FIXTURE_ROOM = '711897ad0caae177';

async function serve(...flags: string[]) {
  const server = await startServer(flags);
  onTestFinished(() => server.stop('SIGKILL'));
  return server;
}

async function named(url: string, name: string) {
  const player = clientAt(url, { Connection: 'close' });
  await player.post('/api/me', { name });
  return player;
}

test("a kept room outlives its server with its owner's rules and bans, and not another host's", async () => {
  const data = folderWith();
  const flags = ['--data', data, '--port', String(await freePort())];
  const first = await serve(...flags);
  const { url } = first;
  const ada = await named(url, 'Ada');
  const { id, owner } = await keepRoom(url, ada);
  const [pest, guest] = [await enterRoom(url, id, BANNED), await enterRoom(url, id)];
  owner.send({ type: 'settings', settings: { variant: 'nes', firstTo: 3 } });
  owner.send({ type: 'ban', member: pest.you });
  owner.send({ type: 'host', member: guest.you });
  await until(() => guest.room.host === guest.you);
  expect(await guest.refusalOf({ type: 'ban', member: owner.you })).toBe('Ada owns this room.');
  expect(await guest.refusalOf({ type: 'unban', ban: 1 })).toMatch(/Only the room's owner/);
  expect(await guest.refusalOf({ type: 'keep', keep: false })).toMatch(/Only the room's owner/);
  guest.send({ type: 'settings', settings: { firstTo: 9 } });
  owner.send({ type: 'leave' });
  await until(() => guest.room.settings.firstTo === 9 && guest.room.members.length === 1);

  await first.stop();
  await serve(...flags);
  await until(() => guest.room.settings.firstTo === 3);
  expect(guest.room).toMatchObject({ host: guest.you, settings: { variant: 'nes' }, kept: { owner: 'Ada' } });
  expect((await enterRoom(url, id, BANNED)).problem).toMatch(/banned/);
  const back = await enterRoom(url, id, { cookie: ada.cookie });
  expect(back.room.host).toBe(back.you);
});

test('a named player keeps five rooms, finds them again, and gives one up', async () => {
  const { url } = await serve();
  const [ada, bo] = [await named(url, 'Ada'), await named(url, 'Bo')];
  const kept = [];
  while (kept.length < 5) kept.push(await keepRoom(url, ada));
  const { id } = (await ada.post('/api/rooms', { variant: 'guideline' })).body;
  const guest = await enterRoom(url, id);
  expect(await guest.refusalOf({ type: 'keep', keep: true })).toBe('Choose a name first.');
  expect(await guest.refusalOf({ type: 'name', name: 'BO' })).toMatch(/belongs to another player/);
  const sixth = await enterRoom(url, id, { cookie: ada.cookie });
  guest.send({ type: 'leave' });
  await until(() => sixth.room.host === sixth.you);
  expect(await sixth.refusalOf({ type: 'keep', keep: true })).toMatch(/at most 5 rooms/);
  expect((await ada.get('/api/me/rooms')).body).toMatchObject({ limit: 5, rooms: kept.map(({ id }) => ({ id })) });

  const path = `/api/me/rooms/${kept[0].id}`;
  expect(await bo.ask('DELETE', path)).toMatchObject(refusal(404, 'You keep no such room'));
  expect((await ada.ask('DELETE', path)).body.rooms).toHaveLength(4);
  await until(() => kept[0].owner.room.kept === null);
  sixth.send({ type: 'keep', keep: true });
  await until(() => sixth.room.kept);
});

test('a kept room whose plugin has gone says so, and its owner chooses another game', async () => {
  const [data, plugins] = [folderWith(), folderWith({ 'brief.ts': quickGame('brief') })];
  const first = await serve('--data', data, '--plugins', plugins);
  const before = await named(first.url, 'Ada');
  const { id } = await keepRoom(first.url, before, 'brief');
  await first.stop('SIGKILL');
  rmSync(join(plugins, 'brief.ts'));
  const { url } = await serve('--data', data, '--plugins', plugins);
  const ada = Object.assign(clientAt(url), { cookie: before.cookie });
  const listed = async () => (await ada.get('/api/me/rooms')).body.rooms[0];
  const owner = await enterRoom(url, id, { cookie: ada.cookie });
  expect(owner.room.kept.problem).toMatch(/no longer offers the room's game, brief/);
  owner.send({ type: 'settings', settings: { firstTo: 2 } });
  await expect.poll(listed).toMatchObject({ variant: 'brief', firstTo: 2, problem: owner.room.kept.problem });
  owner.send({ type: 'settings', settings: { variant: 'nes' } });
  await expect.poll(listed).toMatchObject({ variant: 'nes', problem: null });
  await until(() => owner.room.kept.problem === null);
});

test('a stored site keeps its rooms, on PostgreSQL and in a backup of that', async (context) => {
  const from = storedData('site-8');
  const [database, backup] = [await newDatabase(context), folderWith()];
  await moveSite(from, database);
  await backUpPostgres(database, join(backup, DATABASE_FILE));
  for (const flags of [
    ['--data', from],
    ['--database', database],
    ['--data', backup],
  ]) {
    const { url } = await serve(...flags);
    expect((await clientAt(url).get(`/api/rooms/${FIXTURE_ROOM}`)).body).toMatchObject({ variant: 'nes', host: null });
    expect((await enterRoom(url, FIXTURE_ROOM, BANNED)).problem).toMatch(/banned/);
    const { room } = await enterRoom(url, FIXTURE_ROOM);
    expect(room).toMatchObject({ settings: { variant: 'nes', firstTo: 3 }, kept: { owner: 'Ada', problem: null } });
  }
});
