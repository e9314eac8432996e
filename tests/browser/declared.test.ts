// What plugins declare, as the screens show it.
import { expect, test } from 'vitest';
import { PHONE, startGame } from '../support/browser.ts';
import { pluginText } from '../support/files.ts';
import { click, community, drop, looksRight, oneDrop, rowsOf, startRanked, visit } from './scores-support.ts';
import { eventually, press, statBecomes } from './support.ts';

const SMALL_PHONE = { ...PHONE, viewport: { width: 360, height: 640 } };

const site = community({
  'graded.ts': oneDrop(
    'graded',
    5,
    `ranking: { by: [['rank', 'high'], ['aim', 'high']] }, howTo: 'Drop one piece.',
    stats: { rank: { label: 'Belt', names: ['White', 'Black'] }, aim: { format: 'percent' }, lines: { hidden: true } },
    ready(event, game) { game.stats.rank = 1; game.stats.aim = 87.5; },`,
  ),
  'cursor.ts': pluginText(
    'cursor',
    `playable: true, rules: { autoSpawn: false, width: 6, height: 8 }, stats: { row: {}, pieces: { hidden: true } },
    actions: {
      hardDrop: { hidden: true }, rotateCw: { hidden: true }, rotate180: { hidden: true }, hold: { hidden: true },
      rotateCcw: { label: 'Grow' }, up: { key: 'ArrowUp' },
    },
    ready(event, game) { game.stats.row = 0; },
    input({ action, down }, game) {
      if (down && action === 'up') game.stats.row++;
      if (down && action === 'rotateCcw') game.resize({ width: 12, height: 4 });
      if (down && action === 'hardDrop') game.end('lost', 'iPod');
    },`,
  ),
  'tiebreak.ts': oneDrop(
    'tiebreak',
    5,
    `ranking: { by: [['level', 'high'], ['roll', 'high'], ['frames', 'low']] }, stats: { roll: { label: 'Seconds of the roll' } },
    ready(event, game) { game.stats.level = 999; game.stats.roll = 55; },`,
  ),
  'purse.ts': pluginText('purse', `name: 'Purse', provides: { money: () => ({}) },`),
  'spender.ts': pluginText('spender', `name: 'Spender', needs: ['money'], conflicts: ['miser'], lock() {},`),
  'miser.ts': pluginText('miser', `name: 'Miser', lock() {},`),
});

test('declared stats read the same beside the board, in the banner, on the leaderboard and in bests', async (context) => {
  const page = await visit(context);
  await startRanked(page, (await site()).url, 'graded');
  await page.getByText('Drop one piece.').waitFor();
  await statBecomes(page, 'Belt', 'Black');
  await statBecomes(page, 'Aim', '87.5%');
  expect(await page.locator('.stats dt').allTextContents()).not.toContain('Lines');
  await drop(page);
  expect(await page.locator('.headline').textContent()).toBe('Belt Black');
  await eventually(async () => (await rowsOf(page))[0]).toContain('Black 87.5% 00000005');
  await click(page, 'Your bests', 'link');
  await page.locator('.list code').getByText('Black').waitFor();
});

test('a game without pieces has no trays, follows a resize, and is played by touch and by keys', async (context) => {
  const page = await visit(context, { ...PHONE, settings: { touch: 'gestures' } });
  await startGame(page, (await site()).url, 'cursor');
  expect(await page.locator('.tray').count()).toBe(0);
  expect(await page.locator('.touch button').allTextContents()).toEqual(['←', '→', '↓', '↑', 'Grow']);
  await page.getByRole('button', { name: 'Up' }).tap();
  await press(page, 'ArrowUp');
  await statBecomes(page, 'Row', '2');
  await page.getByRole('button', { name: 'Grow' }).tap();
  await page.getByRole('img', { name: 'The board, 12 by 4' }).waitFor();
  await looksRight(page, 'cursor');
  await press(page, 'Space');
  await page.getByText('iPod', { exact: true }).waitFor();
  await click(page, 'Watch');
  await click(page, 'Take over');
  await page.setViewportSize({ width: 1200, height: 800 });
  await page.locator('.practice .well').waitFor();
  if (await page.locator('.tools').isHidden()) await click(page, 'Edit');
  await page.getByRole('heading', { name: 'Fumen' }).waitFor();
  expect(await page.getByRole('heading', { name: 'Queue' }).count()).toBe(0);
});

test('the lobby adds a library with the plugin that needs it, and gives the reason for a conflict', async (context) => {
  const page = await visit(context);
  await page.goto(`${(await site()).url}/?screen=lobby&v=guideline`);
  const card = (id: string) => page.locator(`.add-ons [data-plugin="${id}"]`);
  await page.locator('.shelf summary', { hasText: 'Spender' }).click();
  expect(await card('purse').count()).toBe(0);
  await card('spender').click();
  await eventually(() => page.locator('.summary .name').textContent()).toBe('guideline+purse+spender');
  await eventually(() => page.locator('.misfits').textContent()).toContain('it cannot be played with "miser"');
  await click(page, 'Remove Spender');
  await eventually(() => page.locator('.summary .name').textContent()).toBe('guideline');
});

/** Runs in the page, on elements that hold only text. */
const brokenWords = (elements) =>
  elements.flatMap(({ firstChild: text }) =>
    [...text.data.matchAll(/\S+/g)].flatMap(({ 0: word, index }) => {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      return range.getClientRects().length > 1 ? word : [];
    }),
  );

test('a leaderboard with many stats fits the banner', async (context) => {
  const page = await visit(context);
  await startRanked(page, (await site()).url, 'tiebreak');
  await drop(page);
  await eventually(async () => (await rowsOf(page))[0]).toContain('999 55');
  await looksRight(page, 'tiebreak');
  expect(await page.locator('.scores th:not(:last-child)').evaluateAll(brokenWords)).toEqual([]);
});

test('on a small phone every stat is in sight, and the toolbar has one row of buttons', async (context) => {
  const page = await visit(context, SMALL_PHONE);
  const edges = (selector: string, side: string) =>
    page.locator(selector).evaluateAll((all, side) => all.map((each) => each.getBoundingClientRect()[side]), side);
  for (const variant of ['guideline+finesse+time-stop', 'journey']) {
    await startGame(page, (await site()).url, variant);
    await page.locator('.stats progress').waitFor();
    await eventually(async () => Math.min(...(await edges('.stats > div', 'left')))).toBeGreaterThanOrEqual(0);
    expect(Math.max(...(await edges('.tray', 'right')))).toBeLessThanOrEqual(360);
    expect(new Set((await edges('.toolbar > button', 'top')).map(Math.round)).size).toBe(1);
  }
});

test('no word on a touch button is broken', async (context) => {
  const page = await visit(context, SMALL_PHONE);
  for (const variant of ['pillars', 'capsules', 'guideline+upgrades']) {
    await startGame(page, (await site()).url, variant);
    await page.locator('.others button').first().waitFor();
    expect(await page.locator('.touch button').evaluateAll(brokenWords)).toEqual([]);
  }
});

test("a game's own hint comes before its base's, and its own keys before the page's", async (context) => {
  const [page, { url }] = [await visit(context), await site()];
  await startGame(page, url, 'zen');
  expect(await page.locator('.how-to span').first().textContent()).toContain('Take your time');
  await startGame(page, url, 'cursor');
  await eventually(() => page.locator('.keys').textContent()).toMatch(/Up.*Pause.*Restart$/);
});

test('the lobby shows a corner of the board for a game without pieces', async (context) => {
  const page = await visit(context);
  await page.goto(`${(await site()).url}/?screen=lobby&v=swap`);
  await page.locator('.summary .piece-set canvas').waitFor();
});
