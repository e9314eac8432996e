import fc from 'fast-check';
import { sql } from 'kysely';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readReplay } from '../../../core/replay/read.ts';
import { verifyReplay } from '../../../core/replay/verify.ts';
import { sandbox } from '../../../host/package.ts';
import { pay } from '../../../host/store/coins.ts';
import { ordered, sortKey } from '../../../host/store/keys.ts';
import { matchRow } from '../../../host/store/matches.ts';
import { openPostgres } from '../../../host/store/postgres.ts';
import { TICKET_LIFE_MS } from '../../../host/store/runs.ts';
import { openSqlite } from '../../../host/store/sqlite.ts';
import { Store } from '../../../host/store/store.ts';
import { startServer } from '../../support/cli.ts';
import { newDatabase } from '../../support/databases.ts';
import { folderWith } from '../../support/files.ts';
import { testSite } from '../../support/server.ts';
import { storedData } from '../../support/stored-site.ts';

const RANKING = { by: [['score', 'high']] };
const boardOf = (hash: string) => ({ hash, variant: hash, ranking: RANKING, plugins: [], rulesVersion: 1 });
const RUN = { frames: 1200, paused: false, claim: { stats: { score: 5, lines: 4 }, result: { outcome: 'lost' } } };

/** Each makes an empty database, and returns a way to connect to it. */
const DATABASES = {
  SQLite: async () => openSqlite.bind(null, folderWith()),
  PostgreSQL: async (context) => openPostgres.bind(null, await newDatabase(context)),
};

async function migrated(db): Promise<Store> {
  const store = new Store(db);
  onTestFinished(() => store.close());
  await store.migrate();
  return store;
}

test('keys sort as their numbers do, and a missing stat comes last', () => {
  const number = fc.double({ noNaN: true });
  fc.assert(fc.property(number, number, (a, b) => ordered(a) < ordered(b) === a < b));
  for (const best of ['high', 'low']) {
    const key = (stats) => sortKey({ by: [['constructor', best]] }, stats, 0, 'a');
    expect([-1e15, 1e15].map((value) => key({ constructor: value }) < key({}))).toEqual([true, true]);
  }
});

test('however runs overlap, coins never outrun the clock', () => {
  const run = fc.record({ lines: fc.integer(), wait: fc.nat(30_000), age: fc.nat(1e6), durationMs: fc.nat(1e6) });
  fc.assert(
    fc.property(fc.array(run), (runs) => {
      let [now, paidUntil, total] = [0, 0, 0];
      for (const { wait, age, ...rest } of runs) {
        now += wait;
        const paid = pay({ ...rest, now, issuedAt: Math.max(0, now - age) }, paidUntil);
        expect(paid.coins).toBeGreaterThanOrEqual(0);
        total += paid.coins;
        paidUntil = paid.paidUntil;
      }
      expect(total).toBeLessThanOrEqual(now / 2000);
    }),
  );
});

describe.for(Object.keys(DATABASES))('on %s', (kind) => {
  const openStore = async (context) => migrated((await DATABASES[kind](context))());

  test('a ticket that is recorded many times at once is spent once', async (context) => {
    const { players, runs, boards } = await openStore(context);
    const { player } = await players.addGuest(0);
    const [ticket] = await runs.issue(player.id, boardOf('a'), 1, true, 0);
    const spent = await Promise.all([1, 2, 3].map((n) => runs.record(ticket, RANKING, RUN, `run ${n}`, 60_000)));
    expect(spent.filter(Boolean)).toHaveLength(1);
    expect(await boards.rows('a', 9)).toHaveLength(1);
    expect((await players.byIdOrName(player.id)).coins).toBe(4);
  });

  test('sweeping forgets only expired tickets, and guests and boards with nothing else', async (context) => {
    const { players, runs, boards } = await openStore(context);
    const [idle, scorer, named, waiting] = await Promise.all([1, 2, 3, 4].map(() => players.addGuest(0)));
    await players.rename(named.player.id, 'Ada');
    await runs.issue(idle.player.id, boardOf('empty'), 1, false, 0);
    await runs.issue(waiting.player.id, boardOf('awaited'), 1, false, 2);
    const [ticket] = await runs.issue(scorer.player.id, boardOf('played'), 1, false, 0);
    await runs.record(ticket, RANKING, RUN, '', 1);
    await runs.sweep(TICKET_LIFE_MS + 1);
    const kept = async (found) => (await Promise.all(found)).map(Boolean);
    const people = [idle, scorer, named, waiting].map(({ cookie }) => players.byCookie(cookie));
    expect(await kept(people)).toEqual([false, true, true, true]);
    expect(await kept(['empty', 'awaited', 'played'].map((hash) => boards.find(hash)))).toEqual([false, true, true]);
  });

  test('a match is stored once, and goes only when the host has set a number of days', async (context) => {
    const store = await openStore(context);
    const day = 24 * 3600 * 1000;
    const rows = Array.from({ length: 250 }, (_, n) => matchRow({}, {}, n % 2 === 0, n === 0 ? day : day - 1));
    for (const row of [...rows, rows[0]]) await store.matches.add(row);
    const kept = () => store.db.selectFrom('matches').select('id').execute();
    await store.sweep(9999 * day);
    expect(await kept()).toHaveLength(250);
    await store.sweep(31 * day, 30);
    expect(await kept()).toEqual([{ id: rows[0].id }]);
  });

  test('sweeping forgets a design only once nobody owns it or can buy it', async (context) => {
    const store = await openStore(context);
    const { shop } = store;
    const { player } = await store.players.addGuest(0);
    await shop.stock([{ name: 'withdrawn', shape: ['#'] }]);
    await shop.withdraw('starter-withdrawn');
    for (const [at, name] of ['discarded', 'private'].entries())
      await shop.design(player.id, { name, shape: ['#'] }, at === 0, at);
    const [discarded, owned] = await shop.owned(player.id);
    await shop.discard(player.id, discarded.id);
    await store.sweep(0);
    const left = await store.db.selectFrom('pieces').select('id').orderBy('id').execute();
    expect(left).toEqual([{ id: owned.id }, { id: 'starter-withdrawn' }]);
  });

  test('purchases at once never spend a coin twice, and one name goes to one player', async (context) => {
    const { db, players, shop } = await openStore(context);
    await shop.stock(['a', 'b', 'c', 'd'].map((name) => ({ name, shape: ['##'] })));
    const guests = (await Promise.all([1, 2, 3, 4].map(() => players.addGuest(0)))).map(({ player }) => player.id);
    await db.updateTable('players').set({ coins: 50 }).execute();
    await Promise.allSettled([...'aabbccdd'].map((name) => shop.buy(guests[0], `starter-${name}`, 0)));
    expect([(await shop.owned(guests[0])).length, (await players.byIdOrName(guests[0])).coins]).toEqual([2, 10]);
    const namings = await Promise.allSettled(guests.map((id) => players.rename(id, 'Ada')));
    expect(namings.map(({ reason }) => reason?.name).sort()).toEqual(['Conflict', 'Conflict', 'Conflict', undefined]);
  });

  test('boards sort by their numbers, and large seeds and times come back exactly', async (context) => {
    const { players, runs, boards } = await openStore(context);
    const now = Date.UTC(2100, 0, 1) + 1;
    const { player } = await players.addGuest(now);
    const scores = fc.sample(fc.integer({ min: -1e6, max: 1e9 }), 40);
    const tickets = await runs.issue(player.id, boardOf('a'), scores.length, false, now);
    expect(await Promise.all(tickets.map(({ id }) => runs.ticket(id)))).toEqual(tickets);
    const runOf = (score) => ({ ...RUN, claim: { stats: { score } } });
    await Promise.all(tickets.map((ticket, n) => runs.record(ticket, RANKING, runOf(scores[n]), '', now)));
    const rows = await boards.rows('a', 99);
    expect(rows.map(({ score }) => score.stats.score)).toEqual(scores.toSorted((a, b) => b - a));
    expect([await boards.rank(rows[30]), rows[0].score.at]).toEqual([31, now]);
    expect(await boards.bests(player.id)).toEqual([rows[0]]);
    expect(await boards.played(9)).toMatchObject([{ playedAt: now }]);
  });

  test('processes that start together migrate once, and a newer database is refused', async (context) => {
    const connect = await DATABASES[kind](context);
    // Within one thread, a SQLite connection that waits for another would stop them both.
    const [store] = await Promise.all(Array.from({ length: kind === 'SQLite' ? 1 : 4 }, () => migrated(connect())));
    await sql`insert into kysely_migration values ('999-future', '2999-01-01T00:00:00.000Z')`.execute(store.db);
    await expect(store.migrate()).rejects.toThrow('newer Minosmith');
  });
});

test('serve --keep-matches deletes older matches as it starts', async () => {
  const data = folderWith();
  const { matches } = await migrated(openSqlite(data));
  const rows = [0, Date.now()].map((at) => matchRow({}, {}, true, at));
  for (const row of rows) await matches.add(row);
  await (await startServer(['--data', data, '--keep-matches', '7'])).stop();
  expect(await matches.latest(9)).toMatchObject([{ id: rows[1].id }]);
});

test('every commit to SQLite is synced', async () => {
  const store = await migrated(openSqlite(folderWith()));
  expect((await sql`pragma synchronous`.execute(store.db)).rows).toEqual([{ synchronous: 2 }]);
});

/** `version` is the number of migrations that had been run. */
async function storedSite(version: number) {
  const site = await testSite({ data: storedData(`site-${version}`) });
  onTestFinished(site.close);
  return site;
}

test('a database of version 3 opens with its match, and both boards of it verify', async () => {
  const visitor = (await storedSite(3)).visitor();
  const path = '/api/matches/5d669c4260b25410bc22c8c5';
  const { players, winner } = (await visitor.get(path)).body.summary;
  expect([winner, ...players.map(({ stats }) => stats.score)]).toEqual([1, 7863, 710]);
  for (const seat of [0, 1]) {
    const replay = readReplay((await visitor.get(`${path}/replay?round=1&seat=${seat}`)).body);
    expect(verifyReplay(sandbox(), replay).stats).toEqual(players[seat].stats);
  }
});

test('a database of version 6 opens with its carried score, and the reason why that stayed off another board', async () => {
  const { store } = await storedSite(6);
  const [{ id, run }] = await store.db.selectFrom('copies').selectAll().execute();
  expect((await store.runs.find(id))?.run.log).toBe((await store.runs.find(run))?.run.log);
  const stays = await store.db.selectFrom('stays').select('id').execute();
  expect([...(await store.copies.stays(stays.map(({ id }) => id))).values()]).toContainEqual(
    expect.objectContaining({ code: 'other-stat' }),
  );
});

test('a database of version 6 opens with its progress and costs, and ranks the run that was waiting in it', async () => {
  const site = await storedSite(6);
  const rows = async () => (await site.visitor().get('/api/board?variant=saga')).body.rows;
  await expect.poll(rows).toMatchObject([{ stats: { score: 2 } }, { stats: { score: 1 } }]);
  const [{ player }] = await rows();
  expect(await site.store.progress.list(player.id)).toMatchObject([{ plugin: 'saga', data: 2, ranked: true }]);
  expect((await site.admin.get('/api/admin/costs')).body.costs).toContainEqual(expect.objectContaining({ id: 'saga' }));
});

test.for([1, 3, 6])(
  'a database of version %i opens with its player, score, replay, mod and pieces',
  async (version) => {
    const site = await storedSite(version);
    const ada = site.visitor();
    expect((await ada.post('/api/recover', { code: 'RQQZZ-K3MVF-ZMRGR-HRFVE' })).body.player.name).toBe('Ada');
    const [{ score, rank }] = (await ada.get('/api/me/bests')).body.bests;
    const replay = readReplay((await ada.get(`/api/scores/${score.id}/replay`)).body);
    expect([rank, verifyReplay(sandbox(), replay).stats]).toEqual([1, score.stats]);
    expect((await ada.get('/api/me/pieces')).body).toMatchObject({ coins: 15, set: [{ id: 'Seed' }] });
    expect((await site.send(ada, 'fog')).status).toBe(200);
  },
);
