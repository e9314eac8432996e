import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readReplay } from '../../core/replay/read.ts';
import { hashOf, picture } from '../support/asset-plugin.ts';
import { openPage, phaseIs, saveReplay, siteWith } from '../support/browser.ts';
import { minosmith } from '../support/cli.ts';
import { folderWith, pluginText } from '../support/files.ts';
import { button, writeCode } from './studio-support.ts';
import { press, statBecomes } from './support.ts';

const site = siteWith();
const DRAFT = pluginText(
  'bars',
  `role: 'pieces', rules: { width: 4 }, pieces: [{ id: 'bar', shape: ['####'], color: '#ff0000' }],
  ready(_, game) { game.draw('gem', [{ sprite: gem, at: [1, 1], size: [2, 2] }]); }`,
  "import gem from './gem.png';",
);

test('the studio exports a draft on its game, with its picture, and never a version with a mistake', async (context) => {
  const page = await openPage(context);
  const downloads = [];
  page.on('download', (download) => downloads.push(download));
  await page.goto(`${await site()}/studio`);
  await writeCode(page, 'export default {{');
  await button(page, 'Export').click();
  await page.locator('dialog .problem').waitFor();
  expect(await button(page, 'Download one file').count()).toBe(0);
  await button(page, 'Close').click();

  await button(page, 'Add a file').click();
  await page.locator('dialog input[type=file]').setInputFiles({ name: 'gem.png', buffer: picture(7), mimeType: '' });
  await page.getByRole('button', { name: /^my-scoring.ts/ }).click();
  await writeCode(page, DRAFT);
  await button(page, 'Export').click();
  await page.getByLabel('Title').fill('Bar none');
  await page.getByLabel('Id', { exact: true }).fill('bar-none');
  await button(page, 'Download one file').dblclick();
  await button(page, 'Download a zip').click();
  await expect.poll(() => downloads.map((each) => each.suggestedFilename())).toEqual(['bars.html', 'bars.zip']);
  expect(Object.keys(unzipSync(readFileSync(await downloads[1].path())))).toContain('index.html');

  await page.reload();
  await button(page, 'Export').click();
  const given = ['Title', 'Id'].map((label) => page.getByLabel(label, { exact: true }).inputValue());
  expect(await Promise.all(given)).toEqual(['Bar none', 'bar-none']);

  const file = join(folderWith(), 'bars.html');
  await downloads[0].saveAs(file);
  await page.goto(pathToFileURL(file).href);
  await phaseIs(page, 'running');
  await press(page, 'Space');
  await statBecomes(page, 'Lines', '1');
  expect(await page.title()).toBe('Bar none');
  const replay = await saveReplay(page);
  expect([...readReplay(readFileSync(replay)).assets.keys()]).toEqual([hashOf(picture(7))]);
  expect(JSON.parse((await minosmith(['verify', replay, '--json'])).stdout).variant).toBe('guideline+bars');
});
