// played-3.db.gz is a backup of the first release's server, on which its bot played. played-3.json holds the boards as
// that server showed them, and a run that had yet to be sent.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readReplay } from '../../../core/replay/read.ts';
import { verifyReplay } from '../../../core/replay/verify.ts';
import { ROOT, sandbox } from '../../../host/package.ts';
import { assetsOf } from '../../../host/plugins/assets.ts';
import { shippedCatalogue } from '../../../host/plugins/catalogue.ts';
import { backUpPostgres, moveSite } from '../../../host/store/move.ts';
import { DATABASE_FILE } from '../../../host/store/sqlite.ts';
import { startServer } from '../../support/cli.ts';
import { newDatabase } from '../../support/databases.ts';
import { folderWith } from '../../support/files.ts';
import { dropAt, quickGame, testSite } from '../../support/server.ts';
import { clientAt } from '../../support/server-client.ts';
import { storedData } from '../../support/stored-site.ts';
import { until } from '../../support/wait.ts';

const fixture = (name: string) => readFileSync(join(ROOT, 'tests/fixtures', name));
const LEFT = JSON.parse(String(fixture('played-3.json')));
const oldSite = () => storedData('played-3');

/** Every shipped plugin, with a comment added. */
const EDITED = Object.fromEntries(
  [...shippedCatalogue().plugins].flatMap(([id, { source }]) => [
    ...Object.entries(source.files).map(([path, text]) => [`${id}/old/${path}`, text]),
    ...Object.entries(source.assets ?? {}).map(([path, hash]) => [
      `${id}/old/${path}`,
      assetsOf([{ source }]).get(hash),
    ]),
    [`${id}/index.ts`, `// Edited.\nexport { default } from './old/${source.entry}';\n`],
  ]),
);

const shown = ({ rank, player, at, result, stats }) => ({
  rank,
  player,
  at,
  result,
  score: stats.score,
  frames: stats.frames,
});

async function expectBoardsAsLeft(settings, files = {}) {
  const site = await testSite(settings, files);
  onTestFinished(site.close);
  await vi.waitUntil(() => site.carrier.idle, 200_000);
  const ada = site.visitor();
  ada.cookie = LEFT.cookie;
  for (const [variant, rows] of Object.entries(LEFT.boards)) {
    // Its controls were wrong, so its runs play otherwise now, and stay on their own board.
    if (variant === 'nes') {
      const { hash } = readReplay((await ada.get(`/api/scores/${rows[0].id}/replay`)).body);
      expect((await ada.get(`/api/boards/${hash}`)).body.rows.map(shown)).toEqual(rows.map(shown));
      continue;
    }
    const page = (await ada.get(`/api/board?variant=${encodeURIComponent(variant)}`)).body;
    expect(page.rows.map(shown), variant).toEqual(rows.map(shown));
    const bests = rows.filter(({ player }, index) => rows.findIndex((row) => row.player.id === player.id) === index);
    const players = (await ada.get(`/api/boards/${page.board.hash}?rows=players`)).body.rows;
    expect(players.map(shown), variant).toEqual(bests.map((row, index) => shown({ ...row, rank: index + 1 })));
    if (files === EDITED) expect(page.rows.map(({ carried }) => carried)).toEqual([true, true, true]);
    const replay = readReplay((await ada.get(`/api/scores/${page.rows[0].id}/replay`)).body);
    expect(replay.hash).toBe(page.board.hash);
    verifyReplay(sandbox(), replay);
  }
  expect((await ada.get('/api/me')).body.player.coins).toBe(LEFT.coins);
  expect(site.logs).toEqual([]);
  return { site, ada };
}

test("the first release's boards are as they were left, under today's plugins", async () => {
  await expectBoardsAsLeft({ data: oldSite() });
});

test('and when every plugin has changed, with a run that was played before the upgrade and sent after', async () => {
  const { site, ada } = await expectBoardsAsLeft({ data: oldSite() }, EDITED);
  site.clock.now = LEFT.now;
  const { score } = (await ada.post('/api/runs', LEFT.unsent)).body;
  await until(() => site.carrier.idle);
  const { rows } = (await ada.get('/api/board?variant=guideline')).body;
  expect(rows.filter(({ at }) => at === score.at)).toMatchObject([{ stats: score.stats, carried: true }]);
});

test('and on PostgreSQL, and in its backup', async (context) => {
  const database = await newDatabase(context);
  await moveSite(oldSite(), database);
  await expectBoardsAsLeft({ database }, EDITED);
  const data = folderWith();
  await backUpPostgres(database, join(data, DATABASE_FILE));
  await expectBoardsAsLeft({ data }, EDITED);
});

test.for(['SQLite', 'PostgreSQL'])(
  'on %s a carry outlives a kill and an edit, shared by two servers',
  async (kind, context) => {
    const RUNS = 60;
    const database = kind === 'SQLite' ? undefined : await newDatabase(context);
    const site = await testSite({ database }, { 'quick.ts': quickGame('quick') });
    const { data, plugins } = site.settings;
    const ada = await site.named('Ada');
    let hash = '';
    for (let run = 1; run <= RUNS; run++) hash = (await site.send(ada, 'quick', dropAt(run))).body.board.hash;
    await site.close();

    const edit = (fields: string) => writeFileSync(join(plugins, 'quick.ts'), quickGame('quick', fields));
    const start = async () => {
      const where = database ? ['--database', database] : ['--data', data];
      const server = await startServer([...where, '--plugins', plugins, '--rate-limit', '0']);
      onTestFinished(() => server.stop());
      return server;
    };
    const pageAt = async ({ url }) => (await clientAt(url).get('/api/board?variant=quick&limit=100')).body;
    const scoresAt = async (server) => (await pageAt(server)).rows.map(({ stats }) => stats.score);
    const all = Array.from({ length: RUNS }, (_, index) => RUNS - index);

    edit('setup() { for (let n = 0; n < 1e6; n++); },');
    const first = await start();
    const some = await until(async () => ((await scoresAt(first)).length > 0 ? scoresAt(first) : false));
    await first.stop('SIGKILL');
    expect(some).toEqual(all.slice(0, some.length));

    const [second, third] = await Promise.all([start(), start()]);
    await expect.poll(async () => (await scoresAt(second)).length).toBeGreaterThan(Math.min(some.length + 5, RUNS - 1));
    const { board } = await pageAt(second);
    edit("version: 'last',");
    for (const server of [second, third])
      await expect.poll(async () => (await pageAt(server)).board.hash).not.toBe(board.hash);
    await expect.poll(() => scoresAt(third)).toEqual(all);
    await expect
      .poll(async () => (await clientAt(second.url).get(`/api/boards/${hash}`)).body.successors)
      .toMatchObject([{ total: RUNS, carried: RUNS, stayed: 0, done: true }]);
  },
);
