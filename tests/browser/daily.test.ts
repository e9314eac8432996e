import { expect, test } from 'vitest';
import { DAY_MS } from '../../host/store/periods.ts';
import { phaseIs } from '../support/browser.ts';
import { ADMIN_TOKEN } from '../support/server.ts';
import { botFor, runOf } from '../support/server-client.ts';
import { click, community, enter, looksRight, rowsOf, visit } from './scores-support.ts';
import { eventually } from './support.ts';

const site = community({}, ['--daily', 'marathon+cascade']);

async function topOut(page): Promise<void> {
  await phaseIs(page, 'running');
  while (await page.locator('[data-phase="running"]').count()) await page.keyboard.press('Space');
}

test('the first try of the day is ranked, the next says that it is not, and a rival can be raced', async (context) => {
  context.skip(Date.now() % DAY_MS > DAY_MS - 300_000, 'The day is about to change.');
  const { url, named } = await site();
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
  await eventually(() => rowsOf(page)).toEqual([expect.stringMatching(/^1 Ada/)]);
  await looksRight(page, 'daily-admin');
});
