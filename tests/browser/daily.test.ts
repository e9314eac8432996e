import { expect, test } from 'vitest';
import { ADMIN_TOKEN } from '../support/server.ts';
import { botFor, runOf } from '../support/server-client.ts';
import { agree, click, enter, looksRight, rowsOf, siteWithClock, visit } from './scores-support.ts';
import { eventually, topOut } from './support.ts';

test('the first try of the day is ranked, the next says that it is not, and a rival can be raced', async (context) => {
  const { url, clock, named } = await siteWithClock({ daily: ['marathon+cascade'] });
  // Time passes, but from the start of a day, so that the test never meets midnight.
  const offset = clock.now - Date.now();
  Object.defineProperty(clock, 'now', { get: () => Date.now() + offset });
  const bob = await named('Bob');
  const run = runOf(await bob.stack('marathon+cascade'), (await bob.post('/api/daily')).body.ticket, botFor(14, 10));
  await eventually(async () => (await bob.post('/api/runs', run)).status).toBe(200);

  const page = await visit(context);
  await page.goto(`${url}/?screen=daily`);
  await page.getByText('Your first finished try is ranked.').waitFor();
  await looksRight(page, 'daily');
  await click(page, 'Play', 'link');
  await page.locator('.standing').getByText('Ranked', { exact: true }).waitFor();
  await topOut(page);
  await page.getByText('You are number 2.').waitFor();
  await enter(page, 'Your name', 'Ada');
  await click(page, 'Play again');
  await page.locator('.standing').getByText('Unranked. Only your first finished try').waitFor();
  await click(page, 'Board', 'link');
  await page.getByText('Any more are unranked.').waitFor();
  expect(await rowsOf(page)).toEqual([expect.stringMatching(/^1 Bob/), expect.stringMatching(/^2 Ada you/)]);
  await looksRight(page, 'daily-tried');

  await page.getByRole('link', { name: 'Race this run' }).first().click();
  const { rows } = (await bob.get('/api/daily')).body;
  await page.locator('.ghost[data-over]').waitFor();
  expect((await page.locator('.ghost output').textContent()).replace(/\D/g, '')).toBe(String(rows[0].stats.score));
  await looksRight(page, 'race');
  await click(page, 'Restart');
  await page.locator('.ghost:not([data-over])').waitFor();
  await topOut(page);
  await page.getByText('You did not beat Bob').waitFor();
  await looksRight(page, 'race-over');
  expect((await bob.get('/api/daily')).body.rows).toEqual(rows);
  expect((await bob.get('/api/board?variant=marathon%2Bcascade')).body.rows).toEqual([]);

  await page.goto(`${url}/?screen=admin`);
  await enter(page, 'Admin token', ADMIN_TOKEN);
  await click(page, 'Daily');
  await page.getByRole('button', { name: 'Remove' }).first().click();
  await agree(page);
  await eventually(() => rowsOf(page)).toEqual([expect.stringMatching(/^1 Ada/)]);
  await looksRight(page, 'daily-admin');
});
