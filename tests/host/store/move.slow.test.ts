import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { matchRow } from '../../../host/store/matches.ts';
import { backUpPostgres, moveSite } from '../../../host/store/move.ts';
import { DATABASE_FILE, openSqlite } from '../../../host/store/sqlite.ts';
import { Store } from '../../../host/store/store.ts';
import { minosmith } from '../../support/cli.ts';
import { newDatabase } from '../../support/databases.ts';
import { folderWith } from '../../support/files.ts';
import { testSite } from '../../support/server.ts';
import { freePort } from '../../support/services.ts';
import { storedData, storedDatabase } from '../../support/stored-site.ts';

const oldSite = () => storedData('site-1');

async function addGuests(folder: string, count: number): Promise<string> {
  const store = new Store(openSqlite(folder));
  await store.migrate();
  for (let n = 0; n < count; n++) await store.players.addGuest(Date.now() + n / 3);
  await store.matches.add(matchRow({ variant: 'guideline' }, { rounds: [] }, true, Date.now()));
  await store.close();
  return folder;
}

test('an old site moves whole, is played on, and is not undone by moving it again', async (context) => {
  const [from, database] = [oldSite(), await newDatabase(context)];
  const migrate = () => minosmith(['migrate', '--from', from, '--to', database]);
  expect(await migrate()).toMatchObject({ code: 0, stdout: expect.stringMatching(/ 1 {2}scores\n[\s\S]*Moved/) });
  expect(await migrate()).toMatchObject({ code: 0, stdout: expect.stringContaining('the same rows') });
  expect(readFileSync(join(from, DATABASE_FILE)).equals(storedDatabase('site-1'))).toBe(true);

  const site = await testSite({ database });
  onTestFinished(site.close);
  const ada = site.visitor();
  await ada.post('/api/recover', { code: 'RQQZZ-K3MVF-ZMRGR-HRFVE' });
  const [{ score, rank }] = (await ada.get('/api/me/bests')).body.bests;
  expect([rank, (await ada.get(`/api/scores/${score.id}/replay`)).status]).toEqual([1, 200]);
  expect((await ada.get('/api/me/pieces')).body).toMatchObject({ coins: 15, set: [{ id: 'Seed' }] });
  const later = (await site.send(ada, 'fog')).body.score;

  expect(await migrate()).toMatchObject({ code: 0, stdout: expect.stringContaining('Nothing was changed') });
  await expect(moveSite(await addGuests(from, 1), database)).rejects.toThrow('changes that the folder lacks');
  expect(await site.store.boards.score(later.id)).toBeDefined();
});

test('a second move brings what is new, and another site is refused', async (context) => {
  const [from, database] = [await addGuests(folderWith(), 230), await newDatabase(context)];
  await moveSite(from, database);
  const { outcome, census } = await moveSite(await addGuests(from, 1), database);
  expect([outcome, census.players.rows, census.matches.rows]).toEqual(['copied', 231, 2]);
  await expect(moveSite(oldSite(), database)).rejects.toThrow('a different site');
  expect((await moveSite(from, database)).outcome).toBe('same');
});

test('a database that a server has only started on takes a site, once that server has stopped', async (context) => {
  const database = await newDatabase(context);
  const site = await testSite({ database });
  await expect(moveSite(oldSite(), database)).rejects.toThrow('a server is using it');
  await site.close();
  await expect.poll(async () => (await moveSite(oldSite(), database)).outcome).toBe('copied');
});

test('a backup of PostgreSQL is a data folder with the same rows, which restores by moving', async (context) => {
  const [database, empty] = [await newDatabase(context), await newDatabase(context)];
  await moveSite(await addGuests(oldSite(), 120), database);
  const folder = folderWith();
  const env = { MINOSMITH_DATABASE: database };
  expect((await minosmith(['backup', join(folder, DATABASE_FILE)], { env })).code).toBe(0);
  expect((await moveSite(folder, database)).outcome).toBe('same');
  await expect(backUpPostgres(empty, join(folder, 'none.db'))).rejects.toThrow('holds no site');
  expect((await moveSite(folder, empty)).census.scores.rows).toBe(1);
});

test('a bad address or an absent server gets one line, without the password', async () => {
  const away = `someone:hunter2@127.0.0.1:${await freePort()}`;
  const cases = [
    [['migrate', '--from', 'nowhere', '--to', `postgres://${away}/x`], 'with --from'],
    [['migrate', '--from', oldSite(), '--to', `postgres://${away}/x`], 'ECONNREFUSED'],
    [['serve', '--port', '0', '--database', `mysql://${away}`], 'must look like postgres://'],
    [['serve', '--port', '0', '--database', `postgres://${away}/x`], 'ECONNREFUSED'],
    [['serve', '--port', '0', '--workers', '0'], 'add --redis'],
    [['worker', '--redis', `redis://${away}`], 'ECONNREFUSED'],
  ];
  for (const [index, { code, stderr }] of (await Promise.all(cases.map(([args]) => minosmith(args)))).entries()) {
    expect([code, stderr.trim().split('\n')]).toEqual([1, [expect.stringContaining(cases[index][1])]]);
    expect(stderr).not.toContain('hunter2');
  }
});
