// The studio's type checker, inspector, files and storage, and the studio offline.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { builtClient } from '../../host/http/routes/files.ts';
import { openPage, phaseIs, siteWith, startGame, statOf } from '../support/browser.ts';
import { startServer } from '../support/cli.ts';
import { folderWith, pluginText } from '../support/files.ts';
import { agree } from './scores-support.ts';
import { button, codeIn, errorIn, playIn, writeCode } from './studio-support.ts';
import { eventually, press, statBecomes, TAPS_ONLY } from './support.ts';

const site = siteWith();
const scoring = (body: string, top = '') =>
  pluginText('pay', `role: 'scoring', rules: { gravity: 0 },\nscore(event, game) { ${body} }`, top);
const typeErrors = (page) => page.getByLabel('Type errors').getByRole('button');
const checked = (page) => page.getByText('No type errors').waitFor();

async function studio(context, prepare = async (_page) => {}) {
  const page = await openPage(context, { settings: TAPS_ONLY });
  await prepare(page);
  await page.goto(`${await site()}/studio`);
  await page.locator('.cm-content').waitFor();
  return page;
}

async function nameFile(page, opener: string, name: string): Promise<void> {
  await button(page, opener).click();
  await page.getByLabel('File name').fill(name);
  await press(page, 'Enter');
}

test('type errors are found across files and do not stop the game, and the API is completed', async (context) => {
  const page = await studio(context);
  await nameFile(page, 'Add a file', 'rate.ts');
  await writeCode(page, `export const rate: number = '7';`);
  await button(page, 'my-scoring.ts').click();
  await writeCode(page, scoring('event.points = +rate; event.pionts += 777;', `import { rate } from './rate';`));
  await eventually(() => typeErrors(page).allTextContents()).toEqual([
    expect.stringMatching(/^(my-scoring|rate)\.ts:/),
    expect.stringMatching(/^(my-scoring|rate)\.ts:/),
  ]);
  await eventually(() => page.locator('.cm-lintRange-warning').allTextContents()).toEqual(['pionts']);
  await page.getByLabel('Warnings').getByText('Did you mean "points"?').waitFor();
  await playIn(page);
  await press(page, 'Space');
  await statBecomes(page, 'Score', '7');
  await typeErrors(page).filter({ hasText: 'rate.ts:1' }).click();
  await eventually(() => page.locator('.cm-lintRange-warning').allTextContents()).toEqual(['rate']);

  await button(page, 'my-scoring.ts').click();
  await writeCode(page, pluginText('a', '\n'));
  await press(page, 'ArrowUp ArrowUp');
  await page.keyboard.type('settl');
  await page.getByRole('option', { name: /^settled/ }).click();
  await page.keyboard.type('game.rando');
  await page.getByRole('option', { name: /^random/ }).waitFor();
  await page.getByText('seeded stream').waitFor();
  expect(await codeIn(page)).toMatch(/settled\(event, game\) \{\s+game\.rando/);
});

test.for(['studio.worker.js', 'studio-types.json'])('without %s the editor still works', async (file, context) => {
  const page = await studio(context, (opened) => opened.context().route(`**/${file}`, (route) => route.abort()));
  await page.getByText('The type checker is not available').waitFor();
  await writeCode(page, scoring('event.points = 4;'));
  await page.getByRole('heading', { name: 'guideline+pay' }).waitFor();
  await playIn(page);
  await press(page, 'Space');
  await statBecomes(page, 'Score', '4');
});

test('the inspector shows writes, and its slider goes back and on again', async (context) => {
  const page = await studio(context);
  await writeCode(page, scoring(`event.points = 1; game.draw('dot', [{ circle: [1, game.stats.pieces, 1] }]);`));
  await page.getByRole('heading', { name: 'guideline+pay' }).waitFor();
  await button(page, 'Inspector').click();
  for (const score of ['1', '2']) {
    await button(page, 'Step a second').click();
    await button(page, 'Hard drop').click();
    await statBecomes(page, 'Score', score);
  }
  const drawn = () => page.locator('.write', { hasText: 'game.draw("dot"' }).count();
  await eventually(drawn).toBe(2);
  const slider = page.getByLabel('Go to a frame');
  await slider.fill('70');
  await statBecomes(page, 'Score', '1');
  await eventually(drawn).toBe(1);
  await slider.press('End');
  await statBecomes(page, 'Score', '2');
  await slider.press('Home');
  await statBecomes(page, 'Score', '0');
  await phaseIs(page, 'paused');
  await button(page, 'Hard drop').click();
  await page.getByText('of 0', { exact: true }).waitFor();
  expect(await statOf(page, 'Score')).toBe('1');
});

test('files are added, renamed and removed, and the download runs under dev', async (context) => {
  const page = await studio(context);
  await writeCode(page, scoring('event.points = rate;', `import { rate } from './rate';`));
  await nameFile(page, 'Add a file', 'rate.ts');
  await writeCode(page, 'export const rate = 6;');
  await nameFile(page, 'Change this file', 'MY-SCORING.ts');
  await page.getByText('has a file named MY-SCORING.ts already').waitFor();
  await page.getByLabel('File name').fill('index.ts');
  await press(page, 'Enter');
  await nameFile(page, 'Add a file', 'spare.ts');
  await button(page, 'Change this file').click();
  await button(page, 'Remove').click();
  await agree(page);
  await eventually(() => codeIn(page)).toContain(`from './index.ts'`);
  expect(await button(page, 'spare.ts').count()).toBe(0);
  await eventually(() => errorIn(page)).toBe('');

  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  const folder = folderWith(unzipSync(readFileSync(await download.path())));
  const server = await startServer([join(folder, 'my-scoring')], { command: 'dev' });
  onTestFinished(() => void server.stop());
  await page.goto(`${server.url}/?dev`);
  await phaseIs(page, 'running');
  await press(page, 'Space');
  await statBecomes(page, 'Score', '6');
});

test.for([true, false])('the first edit asks to keep the drafts; granted: %s', async (granted, context) => {
  const answer = (given: boolean) => {
    navigator.storage.persist = async () => {
      document.title = 'asked';
      return given;
    };
  };
  const page = await studio(context, (opened) => opened.addInitScript(answer, granted));
  const warning = page.getByText('This browser may delete your drafts');
  await warning.waitFor();
  await writeCode(page, scoring(''));
  await eventually(() => page.title()).toBe('asked');
  await eventually(() => warning.count()).toBe(granted ? 0 : 1);
});

test('the map editor asks to keep its maps too', async (context) => {
  const page = await openPage(context);
  await page.addInitScript(() => {
    navigator.storage.persist = async () => true;
  });
  await page.goto(`${await site()}/studio?map`);
  await button(page, 'Add T').waitFor();
  const warning = page.getByText('This browser may delete your maps');
  await warning.waitFor();
  await button(page, 'Add T').click();
  await eventually(() => warning.count()).toBe(0);
});

test('a player is not given the studio, and after one visit it opens with the server gone', async (context) => {
  const page = await openPage(context, { serviceWorkers: 'allow', settings: TAPS_ONLY });
  const isKept = (path: string) =>
    page.evaluate(async (url) => !!(await caches.match(url, { ignoreVary: true })), path);
  await startGame(page, await site(), 'guideline');
  await eventually(() => page.evaluate(() => !!navigator.serviceWorker.controller)).toBe(true);
  const { addresses } = builtClient();
  const scripts = [addresses['main.js'], addresses['studio.js'], 'studio.worker.js'];
  expect(await Promise.all(scripts.map(isKept))).toEqual([true, false, false]);

  const server = await startServer();
  onTestFinished(() => server.stop());
  await page.goto(`${server.url}/studio`);
  await writeCode(page, scoring('event.points = 9;'));
  await page.getByRole('heading', { name: 'guideline+pay' }).waitFor();
  await eventually(() => isKept('studio.worker.js')).toBe(true);
  await server.stop();
  await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
  await page.reload();
  await page.getByRole('heading', { name: 'guideline+pay' }).waitFor();
  await checked(page);
  await playIn(page);
  await press(page, 'Space');
  await statBecomes(page, 'Score', '9');

  await button(page, 'New or open').click();
  await button(page, 'Rotation').click();
  await page.getByRole('heading', { name: 'guideline+my-rotation' }).waitFor();
  await button(page, 'New or open').click();
  await button(page, 'srs').click();
  await eventually(() => codeIn(page)).toContain(`id: 'srs'`);
  await button(page, 'New or open').click();
  expect(await button(page, 'nes').count()).toBe(0);

  await page.goto(`${server.url}/studio?designer`);
  await page.getByRole('heading', { name: 'workshop' }).waitFor();
  await button(page, 'Map editor').click();
  await page.getByLabel('To win').selectOption('lines');
  await button(page, 'Add I').click();
  await button(page, 'Solve').click();
  await statBecomes(page, 'Lines left', '1');
});

test("a draft gets `check`'s warnings", async (context) => {
  const page = await studio(context);
  await writeCode(page, pluginText('pay', 'choose() {}'));
  await page.getByLabel('Warnings').getByText('hook "choose" never fired').waitFor();
});
