import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { openSqlite } from '../../host/store/sqlite.ts';
import { Store } from '../../host/store/store.ts';
import { dropAt } from '../support/server.ts';
import { clientAt, runOf } from '../support/server-client.ts';
import { person, storeMatch } from '../support/stored-match.ts';
import { click, community, enter, looksRight, oneDrop, postRun, startRanked, visit } from './scores-support.ts';
import { eventually } from './support.ts';

const site = community(
  {
    'points.ts': oneDrop('points', 1250),
    'timed.ts': oneDrop('timed', 7, `ranking: { by: [['frames', 'low']], winnersOnly: true },`),
  },
  ['--publishing', 'open'],
);
const named = (url: string, name: string) => person({ visitor: () => clientAt(url) }, name);
const settingsOf = (page) => page.evaluate(() => JSON.parse(localStorage['minosmith.settings']));

async function signIn(page, url: string, { recoveryCode }): Promise<void> {
  await page.goto(`${url}/?screen=account`);
  await enter(page, 'Recovery code', recoveryCode);
  await page.getByText('Welcome back').waitFor();
}

test('a name on a board leads to a profile, whose player can download it all and leave', async (context) => {
  const { url, data } = await site();
  const [ada, bo] = [await named(url, '<b>Ada</b>'), await named(url, 'ليلى')];
  await postRun(ada, 'points');
  const stack = await ada.stack('timed');
  for (const frame of [24, 28, 18, 21, 19, 12, 16, 9, 11])
    await ada.post('/api/runs', runOf(stack, await ada.ticket('timed'), dropAt(frame)));
  await ada.publish(oneDrop('fog', 1, "name: 'Fog', description: 'The stack fades as it grows.',"));
  const direct = { store: new Store(openSqlite(data)), clock: { now: Date.now() } };
  await storeMatch(direct, [ada, bo], { rated: true });
  await storeMatch(direct, [bo, ada], { listed: false });
  await direct.store.close();

  const page = await visit(context);
  await signIn(page, url, ada);
  await page.goto(`${url}/?screen=scores&v=points`);
  await page.locator('.scores').getByRole('link', { name: ada.name }).click();
  await page.getByRole('img', { name: /Time over 9 runs: first 0:00.4\d, last 0:00.\d\d, best 0:00.1\d/ }).waitFor();
  expect(await page.locator('.plot .record').count()).toBe(4);
  await page.getByText('Private').waitFor();
  await looksRight(page, 'profile');
  await page.getByRole('region', { name: 'Mods' }).scrollIntoViewIfNeeded();
  await looksRight(page, 'profile-end');

  await click(page, 'Your name and data', 'link');
  const [zip] = await Promise.all([page.waitForEvent('download'), click(page, 'Download your data')]);
  const paths = Object.keys(unzipSync(readFileSync(await zip.path())));
  expect(paths.filter((path) => path.endsWith('.replay'))).toHaveLength(12);
  await page.getByRole('button', { name: 'Delete your identity…' }).dblclick();
  await enter(page, 'Type “delete” to confirm', 'yes');
  await page.getByText('Nothing was deleted').waitFor();
  await looksRight(page, 'delete');
  expect((await ada.get('/api/me')).body.player.name).toBe(ada.name);
  await enter(page, 'Type “delete” to confirm', 'delete');
  await page.getByText('Your identity has been deleted.').waitFor();
  expect(await page.context().cookies()).toEqual([]);
  await page.goBack();
  await page.getByText('No player has a profile at this address.').waitFor();
});

test('settings follow a name, wait while offline, and ask when two devices disagree', async (context) => {
  const { url } = await site();
  const cy = await named(url, 'Cy');
  const stored = async () => (await cy.get('/api/me/settings')).body.settings;
  const desk = await visit(context, { settings: { theme: 'dark', handling: { das: 7 } } });
  await signIn(desk, url, cy);
  await eventually(stored).toMatchObject({ theme: 'dark' });

  const laptop = await visit(context, { settings: { handling: { das: 5 }, volume: 9 } });
  await signIn(laptop, url, cy);
  await laptop.getByText('DAS (5 here, 7 there)').waitFor();
  expect(await settingsOf(laptop)).toMatchObject({ theme: 'dark', handling: { das: 5 }, volume: 9 });
  await looksRight(laptop, 'settings-differ');

  await click(desk, 'Settings');
  await click(desk, 'Look and sound');
  await desk.context().setOffline(true);
  await desk.getByLabel('Patterns on pieces').check();
  await click(laptop, 'Use this device’s');
  await eventually(stored).toMatchObject({ handling: { das: 5 }, patterns: false });
  await desk.context().setOffline(false);
  await eventually(stored).toMatchObject({ handling: { das: 5 }, patterns: true });
  expect(await settingsOf(desk)).toMatchObject({ handling: { das: 5 }, patterns: true, volume: 0 });
});

test('a request for settings that hangs holds up no ticket', async (context) => {
  const { url } = await site();
  const page = await visit(context);
  // So that only the test ends the request.
  await page.addInitScript(() => {
    AbortSignal.timeout = () => new AbortController().signal;
  });
  await page.context().route('**/api/me/settings', () => {});
  await Promise.all([page.waitForRequest('**/api/me/settings'), signIn(page, url, await named(url, 'Di'))]);
  await startRanked(await page.context().newPage(), url, 'points');
});
