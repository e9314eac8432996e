import { expect, onTestFinished, test } from 'vitest';
import { openPage, phaseIs } from '../support/browser.ts';
import { startServer } from '../support/cli.ts';
import { looksRight } from './scores-support.ts';

const NAME = 'The <Thursday> Pentomino Society';

test('a host’s name, welcome and featured variants open the lobby', async (context) => {
  const server = await startServer(
    ['--site-name', NAME, '--featured', 'nes,pairs', '--featured', 'guideline+sprint:lines=20; nes'],
    {
      env: { MINOSMITH_WELCOME: ' Everyone is welcome.\r\n Bring <a> friend. ' },
    },
  );
  onTestFinished(() => server.stop());
  const page = await openPage(context);
  await page.goto(server.url);
  await expect.poll(() => page.locator('.welcome').textContent()).toBe('Everyone is welcome. Bring <a> friend.');
  expect([await page.title(), await page.locator('.brand').textContent()]).toEqual([NAME, NAME]);
  const shortcuts = page.getByRole('navigation', { name: 'Play now' });
  await expect
    .poll(() => shortcuts.locator('strong').allTextContents())
    .toEqual(['Quick play', 'Daily challenge', '8-bit classic', 'Chain Pairs', 'Guideline + Sprint']);
  await looksRight(page, 'own-site');
  await shortcuts.getByText('Guideline + Sprint').click();
  await phaseIs(page, 'running');
  expect(await page.title()).toBe(`Guideline + Sprint · ${NAME}`);
});
