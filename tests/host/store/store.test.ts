import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { readReplay } from '../../../core/replay/read.ts';
import { verifyReplay } from '../../../core/replay/verify.ts';
import { ROOT, sandbox } from '../../../host/package.ts';
import { pay } from '../../../host/store/coins.ts';
import { ordered, sortKey } from '../../../host/store/keys.ts';
import { TICKET_LIFE_MS } from '../../../host/store/runs.ts';
import { DATABASE_FILE, openSqlite } from '../../../host/store/sqlite.ts';
import { Store } from '../../../host/store/store.ts';
import { folderWith } from '../../support/files.ts';
import { testSite } from '../../support/server.ts';

const RANKING = { by: [['score', 'high']] };
const boardOf = (hash: string) => ({ hash, variant: hash, ranking: RANKING, plugins: [], rulesVersion: 1 });
const RUN = { frames: 1200, paused: false, claim: { stats: { score: 5, lines: 4 }, result: { outcome: 'lost' } } };

async function openStore(): Promise<Store> {
  const store = new Store(openSqlite(folderWith()));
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

test('a ticket that is recorded many times at once is spent once', async () => {
  const { players, runs, boards } = await openStore();
  const { player } = await players.addGuest(0);
  const [ticket] = await runs.issue(player.id, boardOf('a'), 1, true, 0);
  const spent = await Promise.all([1, 2, 3].map((n) => runs.record(ticket, RANKING, RUN, `run ${n}`, 60_000)));
  expect(spent.filter(Boolean)).toHaveLength(1);
  expect(await boards.rows('a', 9)).toHaveLength(1);
  expect((await players.byIdOrName(player.id)).coins).toBe(4);
});

test('sweeping forgets only expired tickets, and guests and boards with nothing else', async () => {
  const { players, runs, boards } = await openStore();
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

test('every commit is synced, and a database from a newer version is refused', async () => {
  const store = await openStore();
  expect((await sql`pragma synchronous`.execute(store.db)).rows).toEqual([{ synchronous: 2 }]);
  await sql`insert into kysely_migration values ('999-future', '2999-01-01T00:00:00.000Z')`.execute(store.db);
  await expect(store.migrate()).rejects.toThrow('newer Minosmith');
});

test('a database of the first version opens with its player, score, replay, mod and pieces', async () => {
  const data = folderWith();
  writeFileSync(join(data, DATABASE_FILE), gunzipSync(readFileSync(join(ROOT, 'tests/fixtures/site-1.db.gz'))));
  const site = await testSite({ data });
  onTestFinished(site.close);
  const ada = site.visitor();
  expect((await ada.post('/api/recover', { code: 'RQQZZ-K3MVF-ZMRGR-HRFVE' })).body.player.name).toBe('Ada');
  const [{ score, rank }] = (await ada.get('/api/me/bests')).body.bests;
  const replay = readReplay((await ada.get(`/api/scores/${score.id}/replay`)).body);
  expect([rank, verifyReplay(sandbox(), replay).stats]).toEqual([1, score.stats]);
  expect((await ada.get('/api/me/pieces')).body).toMatchObject({ coins: 15, set: [{ id: 'Seed' }] });
  expect((await site.send(ada, 'fog')).status).toBe(200);
});
