import { expect, onTestFinished, test } from 'vitest';
import { openPage, phaseIs, siteWith } from '../support/browser.ts';
import { folderWith } from '../support/files.ts';
import { clientAt } from '../support/server-client.ts';
import { needServers, startPostgres, startRedis, startServe } from '../support/services.ts';
import { until } from '../support/wait.ts';
import { looksRight } from './scores-support.ts';
import { button } from './studio-support.ts';

const site = siteWith();

test('two pages meet through different processes, play, chat, and see their ratings move', async (context) => {
  needServers(context, 'postgresql', 'redis-server');
  const [ada, bo] = [await openPage(context), await openPage(context)];
  const [postgres, redis] = await Promise.all([startPostgres(), startRedis()]);
  const servers = [];
  onTestFinished(async () => {
    await Promise.all(servers.map((server) => server.stop('SIGKILL')));
    await Promise.all([postgres.close(), redis.close()]);
  });
  const flags = ['--database', await postgres.newDatabase(), '--redis', redis.url];
  for (const [page, name] of [
    [ada, '<b>Ada</b>'],
    [bo, 'Bo'],
  ] as const) {
    const server = await startServe(flags, folderWith());
    servers.push(server);
    await page.request.post(`${server.url}/api/me`, { data: { name } });
    await page.goto(`${server.url}/?screen=rooms`);
  }
  for (const page of [ada, bo]) await page.getByRole('main').getByRole('link', { name: 'Quick play' }).click();
  for (const page of [ada, bo]) await page.getByText('Rated', { exact: true }).waitFor();
  await phaseIs(bo, 'running');
  await until(async () => {
    await bo.keyboard.press('Space');
    return bo.getByRole('heading', { name: '<b>Ada</b> wins' }).isVisible();
  });

  await bo.getByLabel('Say something').fill('Good game');
  await bo.keyboard.press('Enter');
  await ada.getByRole('complementary', { name: 'Chat' }).getByText('Good game').waitFor();
  const { rows } = (await clientAt(servers[0].url).get('/api/ladder')).body;
  expect(rows.map(({ player, rating }) => [player.name, Math.sign(rating - 1000)])).toEqual([
    ['<b>Ada</b>', 1],
    ['Bo', -1],
  ]);
  for (const page of [ada, bo])
    for (const { rating } of rows)
      await page
        .getByLabel('Ratings')
        .getByText(`1,000 → ${rating.toLocaleString('en')}`)
        .waitFor();
  expect(await ada.getByLabel('Ratings').locator('bdi').allTextContents()).toEqual(['<b>Ada</b>', 'Bo']);
  await looksRight(ada, 'quick-result');
  await button(ada, 'Ladder').click();
  await ada.getByRole('row', { name: /^1 <b>Ada<\/b> you provisional/ }).waitFor();
  await looksRight(ada, 'ladder');
});

test('a guest practises, is put back when the opponent never comes, and takes the bot', async (context) => {
  const [page, url] = [await openPage(context), await site()];
  await page.goto(`${url}/?screen=quick`);
  await phaseIs(page, 'paused');
  await page.keyboard.press('Space');
  await phaseIs(page, 'running');
  await clientAt(url).post('/api/quick');
  await page.getByText('Waiting for them to come in').waitFor();
  await page.getByText('The search goes on in a moment').waitFor();
  await page.getByText('That match did not start').waitFor();
  await phaseIs(page, 'paused');
  await looksRight(page, 'quick-waiting');
  await page.getByText('Looking for an opponent').waitFor();
  await button(page, 'Play a bot (Casual)').click();
  await page.getByRole('img', { name: 'The board of Casual bot' }).waitFor();
  await button(page, 'Give up').click();
  await button(page, 'Yes, give up').click();
  await page.getByText('A match against a bot is not rated.').waitFor();
  await page.reload();
  await page.getByRole('heading', { name: 'Casual bot wins' }).waitFor();
  await looksRight(page, 'quick-reloaded');
  await button(page, 'Next match').click();
  await page.getByText('Looking for an opponent').waitFor();
  await page.getByRole('link', { name: 'Cancel' }).click();
  await expect.poll(async () => (await clientAt(url).get('/api/quick')).body.queues[0].waiting).toBe(0);
});

test('a tab that stays out of sight leaves the queue, and is back in it once it is seen', async (context) => {
  const [page, url] = [await openPage(context), await site()];
  const setHidden = (hidden: boolean) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, hidden);
  const waiting = async () => (await clientAt(url).get('/api/quick')).body.queues[0].waiting;
  await page.clock.install();
  await page.goto(`${url}/?screen=quick`);
  await phaseIs(page, 'paused');
  await expect.poll(waiting).toBe(1);
  const leaving = page.waitForResponse((response) => response.request().method() === 'DELETE');
  await setHidden(true);
  await page.clock.fastForward(31_000);
  await leaving;
  expect(await waiting()).toBe(0);
  await setHidden(false);
  await expect.poll(waiting).toBe(1);
  await page.getByText('Looking for an opponent').waitFor();
});
