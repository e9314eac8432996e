import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { phaseIs } from '../support/browser.ts';
import { pluginText } from '../support/files.ts';
import { click, community, looksRight, NAMES, oneDrop, visit } from './scores-support.ts';

const site = community({}, ['--publishing', 'open']);
const DESCRIPTION = `${NAMES.join(' ')} <img src=x>`;
const bricks = (color: string): string =>
  pluginText(
    'bricks',
    `name: '<b>Bricks</b>', description: '${DESCRIPTION}', author: 'Somebody else', role: 'pieces',
  pieces: [{ id: 'brick', shape: ['##'], color: '${color}' }], // \u202e`,
  );

test('the lobby follows added, changed and removed files by itself', async (context) => {
  const { url, plugins } = await site();
  const page = await visit(context);
  await page.goto(url);
  await page.locator('[data-plugin="guideline"]').waitFor();
  const card = page.locator('[data-plugin="fresh"]');
  const file = join(plugins, 'fresh.ts');
  writeFileSync(file, oneDrop('fresh', 1, `name: 'Fresh',`));
  await card.getByText('Fresh').waitFor();
  writeFileSync(file, oneDrop('fresh', 1, `name: 'Stale',`));
  await card.getByText('Stale').waitFor();
  rmSync(file);
  await card.waitFor({ state: 'detached' });
  const unchanged = { headers: { 'If-None-Match': (await fetch(`${url}/api/plugins`)).headers.get('ETag') } };
  expect((await fetch(`${url}/api/plugins`, unchanged)).status).toBe(304);
});

test('a published mod shows with its publisher, and has a page with its versions', async (context) => {
  const { url, named } = await site();
  const author = await named(NAMES[1]);
  const first = (await author.publish(bricks('#cc5533'))).body.version;
  expect((await author.publish(bricks('#3355cc'))).status).toBe(200);
  const page = await visit(context);
  await page.goto(url);
  await page.getByRole('searchbox').fill(NAMES[1]);
  await page.locator('[data-plugin="bricks"]').getByText(`by ${NAMES[1]}`).click();
  await page.getByRole('link', { name: '<b>Bricks</b>' }).waitFor();
  await looksRight(page, 'lobby');
  await click(page, 'Mods', 'link');
  const card = page.getByRole('region', { name: 'From players' }).getByRole('link');
  await card.waitFor();
  await looksRight(page, 'mods');
  await card.click();

  await page.getByRole('img', { name: 'Piece brick' }).first().waitFor();
  expect(page.url()).toBe(`${url}/mod?id=bricks`);
  expect(await page.locator('h1').textContent()).toBe('<b>Bricks</b>');
  await page.getByText(DESCRIPTION, { exact: true }).waitFor();
  expect(await page.locator('.source pre').textContent()).toBe(bricks('#3355cc').replace('\u202e', '\\u202e'));
  const studio = () => page.getByRole('link', { name: 'Open in the studio' }).getAttribute('href');
  expect(await studio()).toBe('studio?open=bricks');
  await looksRight(page, 'mod');

  await click(page, 'Version 1', 'link');
  await page.locator('.source').getByText('#cc5533').waitFor();
  expect(await studio()).toBe(`studio?open=bricks&hash=${first.hash}`);
  const old = await page.getByRole('link', { name: 'Play this version' }).getAttribute('href');
  expect(old).toBe(`./?v=guideline+bricks%40${first.hash.slice(0, 12)}`);
  await click(page, 'Version 2', 'link');
  await page.locator('.source').getByText('#3355cc').waitFor();
  await page.getByRole('link', { name: /^Play/ }).click();
  await phaseIs(page, 'running');
  expect(page.url()).toBe(`${url}/?v=guideline+bricks`);

  await page.goto(`${url}/mod?id=bricks&hash=${first.hash}`);
  await click(page, 'Open in the studio', 'link');
  await page.locator('.cm-content').getByText('#cc5533').waitFor();

  await page.goto(`${url}/mod?id=nothing`);
  await page.getByText('There is no mod named "nothing" here.').waitFor();
});
