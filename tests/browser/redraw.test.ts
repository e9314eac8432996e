import { expect, test } from 'vitest';
import { writeReplay } from '../../core/replay/file.ts';
import { replayOf } from '../../core/replay/replay.ts';
import { botGame } from '../core/replay/games.ts';
import { openPage, siteWith } from '../support/browser.ts';
import { eventually } from './support.ts';

const site = siteWith();

test.for(['guideline+dig', 'track'])('in %s, drawing only what changed leaves no trace', async (variant, context) => {
  const page = await openPage(context);
  const body = Buffer.from(writeReplay(replayOf(botGame(variant, 12))));
  await page.route('**/games/1', (route) => route.fulfill({ body }));
  await page.goto(`${await site()}/?replay=games/1`);
  await page.locator('main:not([data-frame="0"]) [aria-label="Play"]').waitFor();
  // The last sparks have to die first, so the comparison is repeated until they have.
  const pixels = () => page.locator('.well canvas').evaluate((canvas) => canvas.toDataURL());
  const other = await page.context().newPage();
  await other.emulateMedia({ reducedMotion: 'reduce' });
  await other.route('**/games/1', (route) => route.fulfill({ body }));
  await other.goto(page.url());
  await other.locator('.transport').waitFor();
  await other.keyboard.press('End');
  await other.locator(`main[data-frame="${await page.locator('main').getAttribute('data-frame')}"]`).waitFor();
  const whole = await other.locator('.well canvas').evaluate(async (canvas) => {
    canvas.dispatchEvent(new Event('contextrestored'));
    canvas.getContext('2d').reset();
    for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
    return canvas.toDataURL();
  });
  expect(whole.length).toBeGreaterThan(5000);
  await eventually(async () => (await pixels()) === whole).toBe(true);
});
