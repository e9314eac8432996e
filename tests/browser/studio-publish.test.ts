import { expect, onTestFinished, test } from 'vitest';
import { openPage } from '../support/browser.ts';
import { startServer } from '../support/cli.ts';
import { pluginText } from '../support/files.ts';
import { button, giveName, writeCode } from './studio-support.ts';

async function publishing(context, mode: string, text = pluginText('slow', 'rules: { gravity: 1 / 120 }')) {
  const page = await openPage(context);
  const server = await startServer(['--publishing', mode, '--check-seconds', '150']);
  onTestFinished(() => void server.stop());
  await page.goto(`${server.url}/studio`);
  await writeCode(page, text);
  await button(page, 'Publish').click();
  const isListed = async () =>
    (await (await fetch(`${server.url}/api/plugins`)).json()).some(({ id }) => id === 'slow');
  return { page, isListed };
}

test('a draft that fails the check is told why, and once mended is published', async (context) => {
  const { page, isListed } = await publishing(context, 'open', pluginText('slow', 'lock() { cracked; }'));
  await giveName(page, 'Smith');
  await button(page, 'Check and publish').click();
  const refusal = await page.getByRole('dialog').getByRole('alert').textContent();
  expect(refusal).toMatch(/^It failed the check, and was not published\..*hook "lock".*cracked/s);
  expect(await isListed()).toBe(false);
  await button(page, 'Close').click();
  await writeCode(page, pluginText('slow'));
  await button(page, 'Publish').click();
  await button(page, 'Check and publish').click();
  await page.getByText('Version 1 of "slow" is published').waitFor();
  expect(await isListed()).toBe(true);
});

test('where the host reviews mods, the studio says that it is awaiting review', async (context) => {
  const { page, isListed } = await publishing(context, 'reviewed');
  await giveName(page, 'Smith');
  await button(page, 'Check and publish').click();
  await page.getByText('awaiting review').waitFor();
  expect(await isListed()).toBe(false);
  await page.getByRole('link', { name: 'Open its page' }).click();
  await page.evaluate(() => localStorage.clear());
  await page.getByRole('link', { name: 'Open in the studio' }).click();
  await page.getByRole('heading', { name: 'guideline+slow' }).waitFor();
});

test('where publishing is closed, the studio says so and asks for no name', async (context) => {
  const { page } = await publishing(context, 'closed');
  await page.getByText('Publishing is closed on this server').waitFor();
  expect(await page.getByLabel('Your name').count()).toBe(0);
});
