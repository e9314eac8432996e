import { expect, test } from 'vitest';
import { startGame, statOf } from '../support/browser.ts';
import { pluginText } from '../support/files.ts';
import { ADMIN_TOKEN } from '../support/server.ts';
import { click, community, drop, enter, looksRight, oneDrop, startRanked, visit } from './scores-support.ts';
import { eventually } from './support.ts';

const site = community({}, ['--publishing', 'open']);

test('a pinned mod plays as published, its author moves it, and the host is asked before it goes', async (context) => {
  const { url, named } = await site();
  const [ada, bo] = [await named('Ada'), await named('Bo')];
  const { hash } = (await ada.publish(oneDrop('lib', 1))).body.version;
  await bo.publish(pluginText('user', "playable: true, use: ['lib'],"));
  await ada.publish(oneDrop('lib', 2));
  const page = await visit(context, { serviceWorkers: 'allow' });
  const [name, value] = bo.cookie.split('=');
  await page.context().addCookies([{ name, value, url }]);
  const scoreOf = async (variant: string, start = startRanked) => {
    await start(page, url, variant);
    await drop(page);
    return statOf(page, 'Score');
  };
  expect([await scoreOf(`lib@${hash.slice(0, 8)}`), await scoreOf('user'), await scoreOf('lib')]).toEqual([
    '1',
    '1',
    '2',
  ]);
  await eventually(() => page.evaluate(() => !!navigator.serviceWorker.controller)).toBe(true);
  await scoreOf('user');
  await page.context().route('**/api/**', (route) => route.abort());
  await page.context().setOffline(true);
  expect(await scoreOf('user', startGame)).toBe('1');
  await page.context().setOffline(false);
  await page.context().unrouteAll();

  await page.goto(`${url}/?screen=mods`);
  await page.getByText('Version 2 is on offer.').waitFor();
  await looksRight(page, 'pin-news');
  await page.getByRole('button', { name: 'Check and move to version 2' }).dblclick();
  await page.getByText('Version 2 is on offer.').waitFor({ state: 'detached' });
  expect(await scoreOf('user')).toBe('2');

  await page.goto(`${url}/admin`);
  await enter(page, 'Admin token', ADMIN_TOKEN);
  const asked = page.waitForEvent('dialog');
  await click(page.getByRole('region', { name: 'lib' }), 'Hide');
  expect((await asked).message()).toContain('what depends on it: "user"');
  await page.getByRole('region', { name: 'user' }).getByText('Out of the lobby').waitFor();
  await looksRight(page, 'admin-pins');
});
