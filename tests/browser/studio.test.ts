import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { writeFragment } from '../../web/pages/studio/link.ts';
import { fromText } from '../../web/pages/studio/starts.ts';
import { openPage, phaseIs, siteWith, startGame, statOf } from '../support/browser.ts';
import { minosmith } from '../support/cli.ts';
import { folderWith, pluginText } from '../support/files.ts';
import { button, codeIn, errorIn, playIn, writeCode } from './studio-support.ts';
import { DOTS, eventually, press, statBecomes, TAPS_ONLY } from './support.ts';

const site = siteWith(DOTS);
const paying = (points: string, hook = 'score') =>
  pluginText('my-scoring', `role: 'scoring', rules: { gravity: 0 },\n${hook}(event) { event.points = ${points}; }`);
/** A type error on the same line cuts the mark into parts. */
const markedIn = async (page) => (await page.locator('.cm-lintRange-error').allTextContents()).join('');
const draftsIn = (page) => page.getByLabel('Draft', { exact: true }).locator('option').allTextContents();

async function studio(context, address = '') {
  const page = await openPage(context, { settings: TAPS_ONLY });
  await page.goto(`${await site()}/studio${address}`);
  await page.locator('.cm-content').waitFor();
  return page;
}

test('a rule is edited mid-game, broken and mended, and the draft outlives its tab', async (context) => {
  const page = await studio(context);
  const complaints: string[] = [];
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  await playIn(page);
  await press(page, 'Space Space Space');
  await writeCode(page, paying('10'));
  await statBecomes(page, 'Score', '30');

  const misspelt = paying('10', 'scroe');
  await writeCode(page, misspelt);
  await eventually(() => errorIn(page)).toContain('Did you mean "score"?');
  const { stderr } = await minosmith(['run', 'guideline+./my-scoring.ts'], {
    cwd: folderWith({ 'my-scoring.ts': misspelt }),
  });
  expect(stderr).toContain(await errorIn(page));
  await eventually(() => markedIn(page)).toMatch(/^scroe/);
  expect(await statOf(page, 'Score')).toBe('30');

  await writeCode(page, paying('(() => { for (;;); })()'));
  await eventually(() => errorIn(page)).toContain('hook "score"');
  await writeCode(page, paying('7'));
  await statBecomes(page, 'Score', '21');
  expect(await page.locator('.cm-lintRange-error, .trouble').count()).toBe(0);
  await press(page, 'Control+Enter');
  await phaseIs(page, 'running');
  await press(page, 'Space');
  await statBecomes(page, 'Score', '28');
  await press(page, 'Escape');
  await phaseIs(page, 'paused');
  expect(complaints).toEqual([]);

  const next = await page.context().newPage();
  await page.close();
  await next.goto(`${await site()}/studio`);
  await eventually(() => codeIn(next)).toBe(paying('7'));
});

test("a shipped rule of several files opens, and the inspector shows the edited rule's kick", async (context) => {
  const page = await studio(context, '?open=srs');
  await button(page, 'parts/super.ts').click();
  await eventually(() => codeIn(page)).not.toContain("id: 'srs'");
  await button(page, 'srs.ts').click();
  await writeCode(page, pluginText('srs', `role: 'rotation', rotate(event) { event.kicks = [[40, 0], [0, -3]]; }`));
  await button(page, 'Inspector').click();
  await button(page, 'Step a frame').click();
  await page.getByText('Frame 1', { exact: true }).waitFor();
  await button(page, 'Turn right').click();
  const turn = page.locator('[data-hook="rotate"]');
  await eventually(() => turn.textContent()).toMatch(
    /Took kick 2 of 2.*srs.*kicks.*\[\[0, 0\]\] → \[\[40, 0\], \[0, -3\]\]/,
  );
  expect(await turn.locator('mark').textContent()).toBe('[0, -3]');
});

test('painted cells are part of the game, and stay through an edit', async (context) => {
  const page = await studio(context, '?open=dots');
  await button(page, 'Inspector').click();
  await phaseIs(page, 'paused');
  const { x, y, width, height } = await page.locator('.well canvas').boundingBox();
  const moveTo = (column: number) => page.mouse.move(x + ((column + 0.5) * width) / 9, y + height - width / 18);
  await moveTo(0);
  await page.mouse.down();
  await moveTo(8);
  await page.mouse.up();
  await moveTo(4);
  await page.mouse.down();
  await page.mouse.up();
  await button(page, 'Hard drop').click();
  await statBecomes(page, 'Lines', '1');
  await writeCode(
    page,
    DOTS['dots.ts'].replace('rules:', 'score(event) { event.points = 5 * event.rows.length; }, rules:'),
  );
  await statBecomes(page, 'Score', '5');
});

test('a draft gains a second file, whose mistakes are marked there, and is named after its id', async (context) => {
  const page = await studio(context);
  await writeCode(page, pluginText('tiny', 'ready() { console.log(size); }', `import { size } from './parts/size';`));
  await eventually(() => errorIn(page)).toContain('there is no such file');
  await button(page, 'Add a file').click();
  await page.getByLabel('File name').fill('parts/size.ts');
  await press(page, 'Enter');
  await writeCode(page, 'export const size = 6 *;');
  await eventually(() => markedIn(page)).toContain('export const size');
  await writeCode(page, 'export const size = 6 * 7;');
  await page.getByLabel('Console', { exact: true }).getByText('42').waitFor();
  await eventually(() => draftsIn(page)).toEqual(['tiny']);
});

test('a link or a file is a new draft beside the old ones, and a damaged link is only a notice', async (context) => {
  const page = await studio(context);
  await writeCode(page, paying('1'));
  await button(page, 'Share').click();
  const link = await page.getByLabel('Link', { exact: true }).inputValue();
  await button(page, 'Close').click();
  await writeCode(page, paying('2'));
  await page.goto(link);
  await eventually(() => codeIn(page)).toBe(paying('1'));
  await page.goto(link.slice(0, -12));
  await page.getByText('it is damaged or was cut short').waitFor();

  await button(page, 'New or open').click();
  const buffer = Buffer.from(`\ufeff${paying('3').replaceAll('\n', '\r\n')}`, 'utf16le');
  await page.getByLabel('Open a file').setInputFiles({ name: 'my-scoring.ts', mimeType: 'text/plain', buffer });
  await eventually(() => codeIn(page)).toBe(paying('3'));
  expect(await draftsIn(page)).toEqual(['my-scoring', 'my-scoring 2', 'my-scoring 3']);
  await page.getByLabel('Draft', { exact: true }).selectOption({ label: 'my-scoring' });
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  expect(readFileSync(await download.path(), 'utf8')).toBe(paying('2'));
});

test('code from a link sees nothing of the page, and cannot stall it', async (context) => {
  const peek = pluginText(
    'peek',
    `ready() { console.log(typeof fetch, typeof localStorage, typeof postMessage, '<b>'); }`,
  );
  const page = await studio(context, await writeFragment(fromText('peek', peek)));
  await page.getByText('undefined undefined undefined <b>').waitFor();
  await page.goto(`${await site()}/studio${await writeFragment(fromText('spin', 'for (;;);'))}`);
  await eventually(() => errorIn(page)).toMatch(/^spin\.ts/);
  await writeCode(page, paying('1'));
  await page.getByLabel('Play it on').selectOption('nes');
  await page.getByRole('heading', { name: 'nes+my-scoring' }).waitFor();
  await playIn(page);
});

test('the play page fetches nothing of the studio', async (context) => {
  const page = await openPage(context);
  const files: string[] = [];
  page.on('request', (request) => /\.(js|css)$/.test(request.url()) && files.push(request.url()));
  await startGame(page, await site(), 'guideline');
  const fetched = (await Promise.all(files.map(async (url) => (await fetch(url)).text()))).join();
  expect(fetched).toContain('Heating the forge');
  expect(fetched.match(/cm-editor|keepUnusedImports|Step a frame/)?.[0]).toBeUndefined();
});
