import { join } from 'node:path';
import Database from 'libsql';
import { expect, test } from 'vitest';
import { PHONE, phaseIs, startGame } from '../support/browser.ts';
import { community, visit } from './scores-support.ts';
import { button } from './studio-support.ts';
import { DOTS, eventually, press, statBecomes, TAPS_ONLY } from './support.ts';

const site = community(DOTS);

/** Presses one spot twice, whatever is there by the second time. Neither press says that it is part of a double click. */
async function twice(control, how: 'click' | 'tap', between = async () => {}): Promise<void> {
  const page = control.page();
  await control.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await control.boundingBox();
  const spot = { x: x + width / 2, y: y + height / 2 };
  const browser = await page.context().newCDPSession(page);
  // The times are given, so that a busy machine cannot stretch them.
  const start = Date.now() / 1000;
  for (const timestamp of [start, start + 0.4]) {
    for (const type of how === 'click' ? ['mousePressed', 'mouseReleased'] : [])
      await browser.send('Input.dispatchMouseEvent', { type, ...spot, timestamp, button: 'left', clickCount: 1 });
    for (const [type, touchPoints] of how === 'tap' ? Object.entries({ touchStart: [spot], touchEnd: [] }) : [])
      await browser.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp });
    if (timestamp === start) await between();
  }
}

test.for(['click', 'tap'])('a double %s in the designer adds or removes one piece', async (how, context) => {
  const page = await visit(context, how === 'tap' ? PHONE : {});
  await page.goto(`${(await site()).url}/studio?designer`);
  const double = (name) => (how === 'tap' ? twice(button(page, name), how) : button(page, name).dblclick());
  const pieces = () => page.locator('.design-set .thumbnail').count();
  await double('Add a piece');
  await double('Duplicate');
  expect(await pieces()).toBe(3);
  await double('Remove');
  expect(await pieces()).toBe(2);

  await button(page, 'Remove').press('Enter');
  await button(page, 'Bring back Piece 2').press('Enter');
  await button(page, 'Bring back Piece 3').press('Enter');
  await eventually(pieces).toBe(3);
  await page.getByText('Rotatable').dblclick();
  expect(await page.getByLabel('Rotatable').isChecked()).toBe(false);
});

test('a double click buys one piece, though another slides under the pointer', async (context) => {
  const { url, data } = await site();
  const page = await visit(context);
  await page.goto(`${url}/?screen=account`);
  await page.getByLabel('Your name', { exact: true }).fill('Hasty');
  await button(page, 'Save name').click();
  await page.locator('.top .me', { hasText: 'Hasty' }).waitFor({ state: 'attached' });
  const database = new Database(join(data, 'minosmith.db'), { timeout: 30_000 });
  database.exec('UPDATE players SET coins = 1000');
  database.close();
  await page.goto(`${url}/?screen=shop`);
  const offers = page.getByRole('button', { name: /^Buy/ });
  const bought = [];
  page.on('request', (request) => request.url().endsWith('/buy') && bought.push(request.url()));
  const { x, y } = await offers.first().boundingBox();
  await twice(offers.first(), 'click', async () => {
    await page.getByText('Yours').waitFor();
    // However the page has shifted, the next offer is now where the first was.
    await offers.first().evaluate(
      (next, spot) => {
        const { x, y } = next.getBoundingClientRect();
        next.style.translate = `${spot.x - x}px ${spot.y - y}px`;
      },
      { x, y },
    );
  });
  await offers.last().click();
  await eventually(() => page.getByText('Yours').count()).toBe(2);
  expect(bought).toHaveLength(2);
});

test('a game button takes both of two quick taps, and Pause only the first', async (context) => {
  const page = await visit(context, { ...PHONE, settings: TAPS_ONLY });
  await startGame(page, (await site()).url, 'dots');
  await twice(page.locator('.touch [data-way="3"]'), 'tap');
  await statBecomes(page, 'Column', '2');
  await twice(button(page, 'Pause'), 'tap', () => phaseIs(page, 'paused'));
  await page.waitForTimeout(200);
  expect(await page.locator('main .game').getAttribute('data-phase')).toBe('paused');
});

test.for(['click', 'tap'])('Undo takes both halves of a double %s', async (how, context) => {
  const page = await visit(context, how === 'tap' ? PHONE : {});
  await page.goto(`${(await site()).url}/?screen=practice&v=guideline`);
  await phaseIs(page, 'paused');
  await press(page, 'Space Space Space');
  await statBecomes(page, 'Pieces', '3');
  await (how === 'tap' ? twice(button(page, 'Undo'), how) : button(page, 'Undo').dblclick());
  await statBecomes(page, 'Pieces', '1');
});

test('two clicks on one spot are no double click if a key was pressed between them', async (context) => {
  const page = await visit(context, { settings: TAPS_ONLY });
  await startGame(page, (await site()).url, 'dots');
  let downloads = 0;
  page.on('download', () => downloads++);
  const toggle = async (phase: string) => {
    await press(page, 'Escape');
    await phaseIs(page, phase);
  };
  await toggle('paused');
  await twice(button(page, 'Save replay'), 'click', async () => {
    await eventually(() => downloads).toBe(1);
    await toggle('running');
    await toggle('paused');
    await button(page, 'Save replay').hover();
  });
  await eventually(() => downloads).toBe(2);
});
