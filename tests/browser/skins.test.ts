import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openPage, phaseIs, siteWith, startGame } from '../support/browser.ts';
import { startServer } from '../support/cli.ts';
import { develop } from '../support/dev.ts';
import { folderWith, pluginText } from '../support/files.ts';
import { png } from '../support/media.ts';
import { addEars, hears } from './ears.ts';
import { button } from './studio-support.ts';
import { DOTS, eventually, press, replayIn, statBecomes, TAPS_ONLY } from './support.ts';

const plainSkin = (id: string, color: number[]) => ({
  [`${id}/back.png`]: png(8, 8, () => [...color, 255]),
  [`${id}/index.ts`]: pluginText(
    id,
    `name: '${id}', skin: { backdrop, music: { voices: [[[300, 6000]]] } }`,
    "import backdrop from './back.png';",
  ),
});
const site = siteWith({
  ...DOTS,
  ...plainSkin('blue', [0, 0, 200]),
  ...plainSkin('zest', [0, 200, 0]),
  ...Object.fromEntries(
    Array.from({ length: 9 }, (_, n) => [`s${n}.ts`, pluginText(`s${n}`, "skin: { grid: '#fff' }")]),
  ),
});
const [BLUE, GREEN, COAL] = ['0,0,200', '0,200,0', '16,12,10'];

/** Of the bottom right corner. */
function colorBecomes(canvas, color: string): Promise<void> {
  const read = (each) =>
    each
      .getContext('2d')
      .getImageData(each.width - 9, each.height * 0.7, 1, 1)
      .data.slice(0, 3)
      .join();
  return eventually(() => canvas.evaluate(read)).toBe(color);
}

const boardBecomes = (page, color: string) => colorBecomes(page.locator('main .well canvas').first(), color);

async function openPicker(page): Promise<void> {
  await button(page, 'Settings').click();
  await button(page, 'Look and sound').click();
}

test('a skin is found, previewed, heard and picked for every tab, and leaves the replay as it was', async (context) => {
  const page = await openPage(context, { settings: { musicVolume: 50 } });
  await addEars(page);
  await startGame(page, await site(), 'dots');
  const { hash } = await replayIn(page);
  const other = await page.context().newPage();
  await startGame(other, await site(), 'dots');
  await openPicker(page);
  await colorBecomes(button(page, 'blue').locator('canvas'), BLUE);
  expect(await button(page, 'zest').count()).toBe(0);
  await button(page, 'Show more skins').click();
  await button(page, 'zest').dblclick();
  await boardBecomes(other, GREEN);
  await button(page, 'Listen').click();
  await hears(page, 300);
  await button(page, 'Done').click();
  await hears(page, 0);

  await page.reload();
  await phaseIs(page, 'running');
  await boardBecomes(page, GREEN);
  expect(hash).toMatch(/^\w{64}$/);
  expect((await replayIn(page)).hash).toBe(hash);
  await openPicker(page);
  expect(await button(page, 'zest').getAttribute('aria-pressed')).toBe('true');
  await page.getByLabel('Search skins').fill('blu');
  await eventually(() => page.locator('.skins button').allTextContents()).toEqual(['None', 'blue']);
  await button(page, 'None').click();
  await boardBecomes(page, COAL);
});

test("the player's pick comes before the variant's skin, and stays when mods' pictures are off", async (context) => {
  const page = await openPage(context, { settings: { skin: 'blue', modPictures: false } });
  await startGame(page, await site(), 'dots+zest');
  await boardBecomes(page, BLUE);
  await openPicker(page);
  await button(page, 'None').click();
  await boardBecomes(page, COAL);
  await page.getByLabel('Pictures').check();
  await boardBecomes(page, GREEN);
});

test('a pick that has gone means none, and Settings says so', async (context) => {
  const page = await openPage(context, { settings: { skin: 'gone' } });
  await startGame(page, await site(), 'dots+zest');
  await boardBecomes(page, GREEN);
  await openPicker(page);
  await page.getByText('The skin “gone” is not on offer here').waitFor();
});

test('a server that never answers about the skin holds up no game', async (context) => {
  const page = await openPage(context, { settings: { ...TAPS_ONLY, skin: 'blue' } });
  await page.route('**/api/listings?ids=blue', () => {});
  await startGame(page, await site(), 'dots');
  await press(page, 'ArrowLeft');
  await statBecomes(page, 'Column', '3');
});

test("a skin's page offers it, and the lobby does not", async (context) => {
  const page = await openPage(context);
  await page.goto(`${await site()}/?screen=mod&id=blue`);
  await button(page, 'Use this skin').dblclick();
  await button(page, 'This is your skin').waitFor();
  await page.getByRole('link', { name: 'Games' }).first().click();
  await page.getByText('Dots').first().waitFor();
  expect(await page.locator('main').textContent()).not.toMatch(/zest|Forge\b/);
  await page.goBack();
  await button(page, 'This is your skin').waitFor();
  await startGame(page, await site(), 'dots');
  await boardBecomes(page, BLUE);
});

test('in dev, the skin being written comes before the pick, and follows each save', async (context) => {
  const page = await openPage(context, { settings: { skin: 'neon' } });
  const { url, cwd } = await develop(plainSkin('blue', [0, 0, 200]), ['blue']);
  await page.goto(`${url}/?dev`);
  await boardBecomes(page, BLUE);
  writeFileSync(join(cwd, 'blue', 'back.png'), plainSkin('blue', [0, 200, 0])['blue/back.png']);
  await boardBecomes(page, GREEN);
});

test("the studio's skin template plays its music", async (context) => {
  const page = await openPage(context, { settings: { musicVolume: 50, skin: 'blue' } });
  await addEars(page);
  await page.goto(`${await site()}/studio`);
  await page.getByRole('button', { name: /^New/ }).click();
  await button(page, 'Skin').click();
  await boardBecomes(page, COAL);
  await button(page, 'Play').click();
  await hears(page, 700);
});

test('a skin follows an edit on the server, and is still there when the server is not', async (context) => {
  const page = await openPage(context, { serviceWorkers: 'allow', settings: { skin: 'blue', musicVolume: 50 } });
  const folder = folderWith({ ...DOTS, ...plainSkin('blue', [0, 0, 200]) });
  const server = await startServer(['--plugins', folder]);
  onTestFinished(() => server.stop());
  await addEars(page);
  await startGame(page, server.url, 'dots');
  await boardBecomes(page, BLUE);
  await eventually(() => page.evaluate(() => navigator.serviceWorker.controller !== null)).toBe(true);
  await startGame(page, server.url, 'dots');
  writeFileSync(join(folder, 'blue', 'back.png'), plainSkin('blue', [0, 200, 0])['blue/back.png']);
  const refocusing = setInterval(() => page.evaluate(() => dispatchEvent(new Event('focus'))).catch(() => {}), 200);
  await boardBecomes(page, GREEN).finally(() => clearInterval(refocusing));
  await server.stop();
  await startGame(page, server.url, 'dots');
  await press(page, 'ArrowLeft');
  await hears(page, 300);
  await boardBecomes(page, GREEN);
});
