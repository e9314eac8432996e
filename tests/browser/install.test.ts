import { expect, onTestFinished, test } from 'vitest';
import { openPage, phaseIs, siteWith, startGame } from '../support/browser.ts';
import { startServer } from '../support/cli.ts';
import { eventually } from './support.ts';

const site = siteWith();
const controlled = (page) => eventually(() => page.evaluate(() => !!navigator.serviceWorker.controller)).toBe(true);

test.for(['', 'studio'])(
  'Chromium would install the site from /%s, and each icon is as large as it says',
  async (path, context) => {
    const page = await openPage(context, { serviceWorkers: 'allow' });
    await page.goto(`${await site()}/${path}`);
    const browser = await page.context().newCDPSession(page);
    const { installabilityErrors } = await browser.send('Page.getInstallabilityErrors');
    // A test's window is a private one.
    expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);
    const { errors, data } = await browser.send('Page.getAppManifest');
    expect(errors).toEqual([]);
    const apple = { src: await page.locator('[rel=apple-touch-icon]').getAttribute('href'), sizes: '180x180' };
    const icons = [apple, ...JSON.parse(data).icons.filter(({ type }) => type === 'image/png')];
    expect(icons).toHaveLength(4);
    for (const { src, sizes } of icons) {
      const png = await (await page.request.get(`${await site()}/${src}`)).body();
      expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`).toBe(sizes);
    }
  },
);

test("an older client and unlisted plugins are dropped, and another site's files are not", async (context) => {
  const page = await openPage(context, { serviceWorkers: 'allow' });
  const root = `${await site()}/`;
  const left = {
    [`minosmith-old ${root}`]: `${root}chunks/old.js`,
    [`minosmith-plugins ${root}`]: `${root}api/code/old`,
    [`minosmith-old ${root}other/`]: `${root}other/main.js`,
  };
  await page.goto(`${root}manifest.json`);
  await page.evaluate(async (files) => {
    for (const [name, url] of Object.entries(files)) await (await caches.open(name)).put(url, new Response('old'));
  }, left);
  await page.goto(root);
  await controlled(page);
  const kept = (urls) => Promise.all(urls.map(async (url) => !!(await caches.match(url))));
  expect(await page.evaluate(kept, Object.values(left))).toEqual([false, false, true]);
});

test('with the server gone, the lobby searches what was opened, and options can still be changed', async (context) => {
  const page = await openPage(context, { serviceWorkers: 'allow' });
  const server = await startServer();
  onTestFinished(() => server.stop());
  await page.goto(`${server.url}/?screen=account`);
  await controlled(page);
  await startGame(page, server.url, 'sprint');
  await server.stop();
  await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
  await page.goto(`${server.url}/?v=nes`);
  await page.getByText('The server cannot be reached').waitFor();
  await page.goto(server.url);
  await page.getByRole('searchbox').fill('sprint');
  await eventually(() => page.locator('.games .card strong').allTextContents()).toEqual(['Sprint ']);
  await page.locator('[data-plugin=sprint] .picture > canvas').waitFor();
  await startGame(page, server.url, 'sprint:lines=3');
});

test('screens that were never opened work with the server gone', async (context) => {
  const page = await openPage(context, { serviceWorkers: 'allow' });
  const server = await startServer();
  onTestFinished(() => server.stop());
  await page.goto(`${server.url}/?screen=account`);
  await controlled(page);
  await startGame(page, server.url, 'triples');
  await server.stop();
  await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
  await page.goto(`${server.url}/?screen=practice&v=triples`);
  await phaseIs(page, 'paused');
  expect(await page.locator('.workspace').evaluate((each) => getComputedStyle(each).display)).not.toBe('block');
  await page.getByRole('button', { name: 'Settings' }).click();
  await page.getByLabel('DAS cut').waitFor();
});
