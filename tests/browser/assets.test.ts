import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { readReplay } from '../../core/replay/read.ts';
import { gemFiles, hashOf, inFolder, picture, uploadOf } from '../support/asset-plugin.ts';
import { openPage, PHONE, phaseIs, saveReplay, siteWith, startGame } from '../support/browser.ts';
import { startServer } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';
import { wav } from '../support/media.ts';
import { ADMIN_TOKEN } from '../support/server.ts';
import { button } from './studio-support.ts';
import { eventually, keptForOffline } from './support.ts';

const FILES = inFolder('gems', gemFiles('gems', picture(0), wav(), ''));
const HASHES = [picture(0), wav()].map(hashOf);
const site = siteWith({ ...FILES, ...inFolder('once', gemFiles('once')) });
const bareSite = siteWith();

test('a saved replay has the files, even a sound that was never played, and keeps them on another site', async (context) => {
  const page = await openPage(context);
  await startGame(page, await site(), 'gems');
  const path = await saveReplay(page);
  expect([...readReplay(readFileSync(path)).assets.keys()]).toEqual(HASHES);

  const asked: string[] = [];
  page.on('request', (request) => request.url().includes('api/assets') && asked.push(request.url()));
  await page.goto(`${await bareSite()}/?replay`);
  await page.locator('input[type=file]').setInputFiles(path);
  await button(page, 'Take over').waitFor();
  await page.reload();
  const [again] = await Promise.all([page.waitForEvent('download'), button(page, 'Save').click()]);
  expect([...readReplay(readFileSync(await again.path())).assets.keys()]).toEqual(HASHES);
  await button(page, 'Take over').click();
  await page.locator('main .game').waitFor();
  expect(asked).toEqual([]);
});

test('while the server never gives the files, the game plays, saves once for a double click, and is watched', async (context) => {
  const page = await openPage(context);
  await page.route('**/api/assets/*', () => {});
  await startGame(page, await site(), 'once');
  await page.keyboard.press('Space');
  await button(page, 'Watch').waitFor();
  const downloads = [];
  page.on('download', (download) => downloads.push(download));
  await button(page, 'Save replay').dblclick();
  await page.getByText('Saved without 2 of its pictures and sounds').waitFor();
  await button(page, 'Watch').dblclick();
  await button(page, 'Take over').waitFor();
  expect(downloads).toHaveLength(1);
  expect(readReplay(readFileSync(await downloads[0].path())).variant).toBe('once');
});

test('a game that was opened once has all its files with the server gone', async (context) => {
  const page = await openPage(context, { serviceWorkers: 'allow' });
  const server = await startServer(['--plugins', folderWith(FILES)]);
  onTestFinished(() => void server.stop());
  await startGame(page, server.url, 'gems');
  await keptForOffline(page, server.url, 'gems');
  const paths = HASHES.map((hash) => `api/assets/${hash}`);
  const areKept = async (all) => (await Promise.all(all.map((path) => caches.match(path)))).every(Boolean);
  await eventually(() => page.evaluate(areKept, paths)).toBe(true);
  await server.stop();
  await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
  await page.reload();
  await phaseIs(page, 'running');
  expect(readReplay(readFileSync(await saveReplay(page))).assets.size).toBe(2);
});

test('the admin and the author see and hear a mod that awaits review', async (context) => {
  const server = await startServer(['--check-seconds', '150', '--admin-token', ADMIN_TOKEN]);
  onTestFinished(() => void server.stop());
  const [author, admin] = [await openPage(context, PHONE), await openPage(context)];
  await author.request.post(`${server.url}/api/me`, { data: { name: 'Ada' } });
  await author.request.post(`${server.url}/api/mods`, { data: uploadOf(gemFiles('gems', picture(0), wav(2))) });
  await author.goto(`${server.url}/mod?id=gems`);
  await admin.goto(`${server.url}/admin`);
  await admin.getByLabel('Admin token').fill(ADMIN_TOKEN);
  await button(admin, 'Unlock').click();
  await button(admin, 'Source').click();
  for (const page of [author, admin]) {
    await page.getByText('16 × 16 pixels').waitFor();
    await eventually(() => page.locator('audio').evaluate((audio) => audio.duration)).toBe(2);
  }
});

test('a replay can be watched while its saving waits for the files', async (context) => {
  const page = await openPage(context);
  await page.route('**/api/assets/*', () => {});
  await startGame(page, await site(), 'once');
  await page.keyboard.press('Space');
  await button(page, 'Save replay').click();
  await button(page, 'Watch').click();
  await button(page, 'Take over').waitFor();
});
