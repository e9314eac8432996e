// In site-13.db.gz Ada has beaten Bo in a rated match, scored 10 and 30 in "once", kept her settings, and reported a line
// of Bo's. Bo scored 20 in the daily challenge of 2026-12-30.

import { expect, onTestFinished, test } from 'vitest';
import { moveSite } from '../../../host/store/move.ts';
import { newDatabase } from '../../support/databases.ts';
import { quickGame, testSite } from '../../support/server.ts';
import { storedData } from '../../support/stored-site.ts';

const ADAS_CODE = 'HZRHD-Z4XJ8-CQEHD-SFR2Q';

test('a stored site keeps its ratings, days, settings and reports, on SQLite and on PostgreSQL', async (context) => {
  const data = storedData('site-13');
  const database = await newDatabase(context);
  await moveSite(data, database);
  for (const settings of [{ data }, { database }]) {
    const site = await testSite(settings, { 'once.ts': quickGame('once') });
    onTestFinished(() => site.close());
    site.clock.now = Date.UTC(2027, 0, 2);
    const ada = site.visitor();
    const { player } = (await ada.post('/api/recover', { code: ADAS_CODE })).body;
    const read = async (path: string) => (await ada.get(`/api/${path}`)).body;
    const scores = async (path: string) =>
      (await read(path)).rows.map((row) => `${row.player.name} ${row.stats.score}`);
    expect((await read('ladder')).rows).toMatchObject([
      { player: { name: 'Ada' }, wins: 1, provisional: true },
      { player: { name: 'Bo' }, wins: 0, matches: 1 },
    ]);
    expect((await read(`players/${player.id}/matches`)).matches).toHaveLength(1);
    expect(await scores('board?variant=once&rows=players&period=week')).toEqual(['Ada 30']);
    expect(await scores('daily?date=2026-12-30')).toEqual(['Bo 20']);
    expect((await read('me/settings')).settings).toMatchObject({ theme: 'dark' });
    expect((await site.admin.get('/api/admin/reports')).body.reports).toMatchObject([
      { name: 'Bo', text: 'You were lucky.' },
    ]);
  }
});
