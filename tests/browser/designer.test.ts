import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openPage, phaseIs, siteWith } from '../support/browser.ts';
import { minosmith } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';
import { button, codeIn, errorIn, giveName, playIn } from './studio-support.ts';
import { eventually, press, readCanvas, statBecomes, TAPS_ONLY } from './support.ts';

const site = siteWith();

async function designer(context) {
  const page = await openPage(context, { settings: TAPS_ONLY });
  await page.goto(`${await site()}/studio?designer`);
  return page;
}

test('a piece is drawn, played at once, kept, and exported as a plugin that passes the check', async (context) => {
  const page = await designer(context);
  const red = async () => (await page.evaluate(readCanvas, 10)).filter((row) => row.includes('#'));
  await button(page, 'Cell 2, 3').click();
  await button(page, 'Cell 1, 2').click();
  await button(page, 'Cell 1, 3').press('Enter');
  await button(page, 'Cell 3, 3').click();
  await button(page, 'Set the pivot').click();
  await button(page, 'Pivot 2.5, 2.5').click();
  await page.getByLabel('Name', { exact: true }).fill('Cup');
  await page.getByLabel('Edge colour').fill('#00ff00');
  await page.getByLabel('Inner colour').fill('#ff0000');
  expect(await page.locator('.turns').getByRole('img', { name: '5 cells' }).count()).toBe(4);
  await eventually(red).toEqual(['...#.#....', '...###....']);

  await playIn(page);
  await press(page, 'ArrowUp Space');
  await statBecomes(page, 'Pieces', '1');
  await eventually(async () => (await red()).slice(-3)).toEqual(['....##....', '....#.....', '....##....']);

  await page.reload();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download plugin').click()]);
  const path = join(folderWith(), download.suggestedFilename());
  await download.saveAs(path);
  expect(await minosmith(['check', path])).toMatchObject({ code: 0, stdout: expect.stringContaining('Cup') });
  await button(page, 'Open as code').click();
  await eventually(() => codeIn(page)).toMatch(
    /'\.#\.#\.',\s+'\.###\.',.*pivot: \[2\.5, 2\.5\].*edgeColor: '#00ff00'/s,
  );
  await page.getByRole('heading', { name: 'guideline+my-pieces' }).waitFor();
});

test("a design is saved among the player's pieces, once they have a name", async (context) => {
  const page = await designer(context);
  await page.getByLabel('Name', { exact: true }).fill('Elbow');
  await page.getByLabel('Rotatable').uncheck();
  await button(page, 'Save to the shop').click();
  await giveName(page, 'Drawer');
  await page.getByText('Saved among your pieces').waitFor();
  const { pieces } = await page.evaluate(async () => (await fetch('api/me/pieces')).json());
  expect(pieces).toMatchObject([{ name: 'Elbow', rotatable: false, designer: { name: 'Drawer' } }]);

  const isOnSale = async () => (await (await fetch(`${await site()}/api/shop`)).text()).includes('Elbow');
  expect(await isOnSale()).toBe(true);
  await page.getByLabel('Others may buy it').uncheck();
  await button(page, 'Save to the shop').click();
  await page.getByText('Saved among your pieces').waitFor();
  expect(await isOnSale()).toBe(false);
});

test('a set with no cells says so, and a removed piece can be brought back', async (context) => {
  const page = await designer(context);
  for (const cell of ['2, 3', '2, 2', '3, 2']) await button(page, `Cell ${cell}`).click();
  await eventually(() => errorIn(page)).toContain('The workshop has no pieces');
  await button(page, 'Add a piece').click();
  await phaseIs(page, 'paused');
  await button(page, 'Remove').click();
  await button(page, 'Bring back Piece 2').click();
  await button(page, 'Piece 2').waitFor();
  await page.getByRole('link', { name: 'Play full size' }).click();
  await phaseIs(page, 'running');
});
