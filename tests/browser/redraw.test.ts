import { expect, test } from 'vitest';
import { writeReplay } from '../../core/replay/file.ts';
import { replayOf } from '../../core/replay/replay.ts';
import { botGame } from '../core/replay/games.ts';
import { openPage, siteWith, startGame } from '../support/browser.ts';
import { pluginText } from '../support/files.ts';
import { eventually, press, statBecomes, TAPS_ONLY } from './support.ts';

const site = siteWith({
  'falling.ts': pluginText(
    'falling',
    `rules: { gravity: 0 },
    ready(_, { board }) {
      for (let y = 0; y < 18; y++)
        for (let x = 1; x < 10; x++) board.set(x, y, { color: ['#f00', '#0f08', '#00f'][(x + y * y) % 3], group: 900 + (x >> 1) + 5 * (y >> 1) });
    },
    lock({ cells }, { board, stats }) {
      for (const [x, y] of cells) board.set(x, y, null);
      for (const y of [[0], [1, 2], [0, 9], [3, 4, 5]][stats.pieces % 4]) board.set(0, y, { color: '#fff' });
    }`,
  ),
  'turned.ts': pluginText('turned', `rules: { fallsTowards: 'left', look: 'joined' }`),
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

test.for([
  ['marks, the look and fading change with each piece', 'marked', 7],
  ['rows fall', 'falling', 4],
  ['joined rows fall sideways', 'falling+turned', 4],
] as const)('nor does it when %s', async ([, rules, most], context) => {
  const page = await openPage(context, { settings: TAPS_ONLY });
  await startGame(page, await site(), `guideline+${rules}&seed=3`);
  for (let pieces = 1; pieces <= most; pieces++) {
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
