import { expect, test } from 'vitest';
import { startGame, statOf } from '../support/browser.ts';
import { pluginText } from '../support/files.ts';
import { ADMIN_TOKEN } from '../support/server.ts';
import { agree, click, community, drop, enter, looksRight, oneDrop, startRanked, visit } from './scores-support.ts';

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
  // A page that is loading as the service worker starts may go without it. The next one has it.
  await page.evaluate(async () => void (await navigator.serviceWorker.ready));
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
  // A kept game opens before the server is asked, so the browser's copy must have moved too.
  const keptPins = await page.evaluate(async () => {
    const listings = await (await caches.match('api/plugins', { ignoreVary: true })).json();
    return listings.find(({ id }) => id === 'user').pins;
  });
  expect(keptPins.lib).not.toBe(hash);
  expect(await scoreOf('user')).toBe('2');

  await page.goto(`${url}/admin`);
  await enter(page, 'Admin token', ADMIN_TOKEN);
  await click(page.getByRole('region', { name: 'lib' }), 'Hide');
  expect(await page.getByRole('dialog').textContent()).toContain('what depends on it: "user"');
  await agree(page);
  await page.getByRole('region', { name: 'user' }).getByText('Out of the lobby').waitFor();
  await looksRight(page, 'admin-pins');
});

test('a mod that has lost a version under it says so, and comes back once its author moves it', async (context) => {
  const { url, named, admin } = await site();
  const [cy, di] = [await named('Cy'), await named('Di')];
  const { hash } = (await cy.publish(oneDrop('low', 1))).body.version;
  await cy.publish(pluginText('middle', "playable: true, use: ['low'],"));
  await di.publish(pluginText('high', "base: 'middle',"));
  await cy.publish(oneDrop('low', 2));
  await admin.post('/api/admin/mods/low/reject?force=true', { hash });
  const page = await visit(context);
  await page.goto(`${url}/mod?id=high`);
  await page.getByText('the version of low that it uses is not on offer').waitFor();
  await looksRight(page, 'mod-lacking');

  await cy.post('/api/mods/middle/pins');
  const [name, value] = di.cookie.split('=');
  await page.context().addCookies([{ name, value, url }]);
  await page.reload();
  await click(page, 'Check and move to what is on offer');
  await page.getByText('In the lobby', { exact: true }).waitFor();

  await cy.publish(oneDrop('middle', 3));
  await page.reload();
  await click(page, 'Mix with other rules', 'link');
  await page.waitForURL(/middle(@|%40)\w{12}/);
  await page.locator('.picker[data-checked=true]').waitFor();
  await looksRight(page, 'pinned-base');
});
