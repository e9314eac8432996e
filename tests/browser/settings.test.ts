import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readLog } from '../../core/timeline/log.ts';
import { openPage, phaseIs, siteWith, startGame, statOf } from '../support/browser.ts';
import { pluginText } from '../support/files.ts';
import { click } from './scores-support.ts';
import { DOTS, eventually, expectAccessible, keysIn, press, replayIn } from './support.ts';

const site = siteWith({
  ...DOTS,
  'swatches.ts': pluginText(
    'swatches',
    `ready(_, game) {
      const colors = [...game.pieces.map((piece) => piece.color), '#8a8f9c'];
      colors.forEach((color, x) => game.board.set(x, 0, { color }));
    }, rules: { ghost: false, gravity: 0, width: 20 }`,
  ),
});

test('handling is checked, shown in milliseconds, tried on a board, kept, and carried by the replay', async (context) => {
  const page = await openPage(context);
  await startGame(page, await site(), 'dots');
  await click(page, 'Settings');
  await phaseIs(page, 'paused');
  const das = page.getByLabel('Delay before repeat (DAS)');
  for (const bad of ['', '-1', '1e9']) {
    await das.fill(bad);
    expect(await page.locator('.mistake').textContent()).toMatch(/\(DAS\) must be a number from 0 to 60/);
  }
  await das.fill('7.5');
  await page.getByText('125 ms').waitFor();
  await page.locator('.try .well').click();
  await press(page, 'Space');
  await eventually(() => page.locator('.try .stats').textContent()).toContain('Pieces1');
  await click(page, 'Done');
  // The change reaches the game once it runs again.
  await page.locator('main .banner .primary').click();
  await phaseIs(page, 'running');
  for (let frames = 0; frames < 3; frames++) {
    const time = await statOf(page, 'Time');
    await eventually(() => statOf(page, 'Time')).not.toBe(time);
  }
  const entries = [...readLog((await replayIn(page)).log)];
  expect(entries.slice(0, 2)).toMatchObject([{ kind: 'pause' }, { kind: 'handling', handling: { das: 7.5 } }]);
  await startGame(page, await site(), 'dots');
  expect((await replayIn(page)).handling).toMatchObject({ das: 7.5, arr: 2, softDropFactor: 6, heldHold: 'waiting' });
});

test("keys are rebound, a plugin's too, and travel in an exported file", async (context) => {
  const page = await openPage(context);
  await page.goto(await site());
  await click(page, 'Settings');
  await click(page, 'Controls');
  for (const [action, key] of [
    ['Left', 'j'],
    ['Ping', 'x'],
  ]) {
    await click(page, `Add a key for ${action}`);
    await press(page, key);
  }
  const [download] = await Promise.all([page.waitForEvent('download'), click(page, 'Export')]);
  await click(page, 'Reset');
  const file = (buffer) =>
    page.locator('input[type=file]').setInputFiles({ name: 'a.json', mimeType: 'text/plain', buffer });
  await file(Buffer.from('{"version":1,"volume":"loud"}'));
  await page.getByText(/Nothing was imported: volume must be/).waitFor();
  await file(readFileSync(await download.path()));
  await page.getByText('Imported.', { exact: true }).waitFor();
  await startGame(page, await site(), 'dots');
  await press(page, 'j ArrowLeft x');
  expect(await keysIn(page)).toEqual(['+left', '-left', '+left', '-left', '+ping', '-ping']);
});

test('damaged settings fall back with a notice', async (context) => {
  const page = await openPage(context, { settings: { handling: { das: -4 }, theme: 'dark' } });
  await startGame(page, await site(), 'dots');
  expect(await page.locator('.notice').textContent()).toContain('handling.das');
  expect(await page.locator('html').getAttribute('data-theme')).toBe('dark');
  expect((await replayIn(page)).handling.das).toBe(10);
});

test.for([
  ['tetrominoes', 8],
  ['pentominoes', 19],
])('with patterns, %s and garbage differ in greyscale', async ([set, count], context) => {
  const page = await openPage(context, { settings: { patterns: true }, deviceScaleFactor: 2 });
  await startGame(page, await site(), `guideline+${set}+swatches`);
  await eventually(() => page.locator('.well canvas').evaluate((canvas) => canvas.width)).toBeGreaterThan(600);
  // Each cell as the pixels that are ink, so that shades of grey count for nothing.
  const shapes = await page.locator('.well canvas').evaluate((canvas, cells) => {
    const size = canvas.width / 20;
    return Array.from({ length: cells }, (_, x) => {
      const { data } = canvas.getContext('2d').getImageData(x * size + 3, canvas.height - size + 3, size - 6, size - 6);
      const greys = Array.from(
        { length: data.length / 4 },
        (_, i) => (data[4 * i] + data[4 * i + 1] + data[4 * i + 2]) / 3,
      );
      return greys.map((grey) => grey < 35 || grey > 235);
    });
  }, count);
  for (const [i, shape] of shapes.entries()) {
    for (const other of shapes.slice(0, i))
      expect(shape.filter((ink, at) => ink !== other[at]).length / shape.length).toBeGreaterThan(0.02);
  }
});

test.for(['light', 'dark'])('axe-core finds nothing serious in the %s theme', async (colorScheme, context) => {
  const page = await openPage(context, { colorScheme, reducedMotion: 'reduce' });
  await page.goto(await site());
  await page.locator('.shelf summary').first().click();
  await expectAccessible(page);
  await startGame(page, await site(), 'guideline');
  await press(page, 'Escape');
  await phaseIs(page, 'paused');
  expect(await page.locator('html').getAttribute('data-motion')).toBe('reduced');
  await expectAccessible(page);
  await click(page, 'Settings');
  for (const tab of ['Handling', 'Controls', 'Look and sound']) {
    await click(page, tab);
    await expectAccessible(page);
  }
});

test('Undo brings the settings back after a second Reset', async (context) => {
  const page = await openPage(context, { settings: { theme: 'dark' } });
  await page.goto(`${await site()}/?replay`);
  await click(page, 'Settings');
  for (const _ of [1, 2]) await page.getByRole('button', { name: 'Reset' }).press('Enter');
  await click(page, 'Undo');
  expect(await page.locator('html').getAttribute('data-theme')).toBe('dark');
});
