import { expect, test } from 'vitest';
import { writeReplay } from '../../core/replay/file.ts';
import { replayOf } from '../../core/replay/replay.ts';
import { botGame } from '../core/replay/games.ts';
import { openPage, siteWith, startGame } from '../support/browser.ts';
import { pluginText } from '../support/files.ts';
import { eventually, press, statBecomes, TAPS_ONLY } from './support.ts';

const site = siteWith({
  'marked.ts': pluginText(
    'marked',
    `rules: { gravity: 0 },
    lock(_, game) {
      const n = game.stats.pieces;
      game.overlay('trail', [{ x: n, y: n, color: '#ff0000', glyph: 'Ǻ' }, { x: 3, y: 15 - n, color: '#00ff00' }]);
      game.setRules({ gravity: 0, look: n === 3 ? 'cubes' : 'flat', fadeAfter: n === 5 ? 0 : null });
    }`,
  ),
});

test.for(['guideline+dig', 'track'])('in %s, drawing only what changed leaves no trace', async (variant, context) => {
  const page = await openPage(context);
  const body = Buffer.from(writeReplay(replayOf(botGame(variant, 12))));
  await page.route('**/games/1', (route) => route.fulfill({ body }));
  await page.goto(`${await site()}/?replay=games/1`);
  await page.locator('main:not([data-frame="0"]) [aria-label="Play"]').waitFor();
  const pixels = () => page.locator('.well canvas').evaluate((canvas) => canvas.toDataURL());
  const other = await page.context().newPage();
  await other.emulateMedia({ reducedMotion: 'reduce' });
  await other.route('**/games/1', (route) => route.fulfill({ body }));
  await other.goto(page.url());
  await other.locator('.transport').waitFor();
  await other.keyboard.press('End');
  await other.locator(`main[data-frame="${await page.locator('main').getAttribute('data-frame')}"]`).waitFor();
  const whole = await other.locator('.well canvas').evaluate(async (canvas) => {
    canvas.getContext('2d').reset();
    canvas.dispatchEvent(new Event('contextrestored'));
    for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
    return canvas.toDataURL();
  });
  expect(whole.length).toBeGreaterThan(5000);
  await eventually(async () => (await pixels()) === whole).toBe(true);
});

test('nor does it when marks, the look and fading change with each piece', async (context) => {
  const page = await openPage(context, { settings: TAPS_ONLY });
  await startGame(page, await site(), 'guideline+marked&seed=3');
  for (let pieces = 1; pieces <= 7; pieces++) {
    await press(page, pieces % 2 ? 'ArrowLeft ArrowLeft x Space' : 'ArrowRight ArrowRight Space');
    await statBecomes(page, 'Pieces', String(pieces));
    const same = await page.locator('.well canvas').evaluate((canvas) => {
      const before = canvas.toDataURL();
      canvas.getContext('2d').reset();
      canvas.dispatchEvent(new Event('contextrestored'));
      return canvas.toDataURL() === before;
    });
    expect(same, `after ${pieces} pieces`).toBe(true);
  }
});
