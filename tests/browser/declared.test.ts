// What plugins declare, as the screens show it.
import { expect, test } from 'vitest';
import { PHONE, startGame } from '../support/browser.ts';
import { pluginText } from '../support/files.ts';
import { click, community, drop, looksRight, oneDrop, rowsOf, startRanked, visit } from './scores-support.ts';
import { eventually, press, statBecomes } from './support.ts';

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
  await page.locator('.practice .well').waitFor();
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
