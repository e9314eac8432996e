import { expect, test } from 'vitest';
import { openPage, phaseIs, siteWith, statOf } from '../support/browser.ts';
import { pluginText } from '../support/files.ts';
import { eventually } from './support.ts';

const site = siteWith({
  'gale.ts': pluginText(
    'gale',
    `name: 'Gale <i>', category: 'Weather', description: 'A blustery day.',
    options: {
      force: { label: 'Force', default: 3, min: 1, max: 12, step: 1 },
      gusty: { label: 'Gusty', default: false },
      side: { label: 'Side', default: 'west', choices: ['west', 'east'] },
    },
    ready(_, game) { game.show('Wind', Object.values(game.options).join(' ')); }`,
  ),
  'chute.ts': pluginText('chute', `name: 'Chute', category: 'Weather', rules: { width: 3 }`),
});
const checked = (page) => page.locator('.picker[data-checked="true"]').waitFor();
const card = (page, id: string) => page.locator(`[data-plugin="${id}"]`);

test('a modifier is found, stacked and set, and the address holds it all', async (context) => {
  const page = await openPage(context);
  await page.goto(await site());
  await page.getByRole('searchbox').fill('BLUSTERY');
  await eventually(() => page.locator('.card strong').allTextContents()).toEqual(['Gale <i> ']);
  expect(await page.locator('.shelf summary strong').allTextContents()).toEqual(['Weather']);
  await card(page, 'gale').click();
  await page.getByLabel('Force').fill('13');
  expect(await page.locator('.mistake').textContent()).toContain('Force must be a number from 1 to 12');
  await page.getByLabel('Force').fill('9');
  await page.getByLabel('Gusty').check();
  await page.getByLabel('Side', { exact: true }).selectOption('east');
  expect(page.url()).toMatch(/v=guideline\+gale:force=9,gusty=true,side=east$/);
  await page.reload();
  await page.getByRole('link', { name: 'Play', exact: true }).click();
  await phaseIs(page, 'running');
  expect(await statOf(page, 'Wind')).toBe('9 true east');
  await page.goBack();
  await page.getByRole('button', { name: 'Remove Gale' }).click();
  expect(page.url()).toMatch(/v=guideline$/);
});

test('only what fits is offered, and the pieces follow the stack', async (context) => {
  const page = await openPage(context);
  const pieces = () => page.locator('.summary .piece-set canvas').count();
  await page.goto(await site());
  await checked(page);
  expect([await pieces(), await card(page, 'chute').count()]).toEqual([7, 0]);
  expect(await page.locator('.misfits').textContent()).toMatch(/Chute: Piece "I" is 4 cells wide/);
  await page.locator('.shelf summary', { hasText: 'Pentominoes' }).click();
  await card(page, 'pentominoes').click();
  await eventually(pieces).toBe(18);
  await card(page, 'trominoes').click();
  await eventually(pieces).toBe(2);
  await checked(page);
  expect(page.url()).toMatch(/v=guideline\+trominoes$/);
  expect(await card(page, 'chute').count()).toBe(1);
});

test('the bot can be watched', async (context) => {
  const page = await openPage(context);
  await page.goto(await site());
  await page.getByRole('link', { name: 'Watch the bot' }).click();
  await eventually(async () => Number(await statOf(page, 'Lines'))).toBeGreaterThan(0);
});

test('a game whose code could not be fetched becomes playable when the connection is back', async (context) => {
  const page = await openPage(context);
  await page.route('**/api/code/*', (route) => route.abort());
  await page.goto(await site());
  await page.getByRole('button', { name: 'Cannot be played' }).waitFor();
  await page.unrouteAll();
  await page.getByRole('link', { name: 'Play', exact: true }).click();
  await phaseIs(page, 'running');
});

const crowded = siteWith(
  Object.fromEntries(
    Array.from({ length: 60 }, (_, i) => [
      `${i}.js`,
      `export default { id: 'a-${i}', playable: true, use: ['guideline'] }`,
    ]),
  ),
);

test('a long list comes a page at a time, a search reaches all of it, and playing fetches none', async (context) => {
  const page = await openPage(context);
  await page.goto(await crowded());
  const games = () => page.locator('.games .card').count();
  await eventually(games).toBe(36);
  await page.getByRole('button', { name: 'Show more games' }).click();
  await eventually(games).toBe(72);
  await page.getByRole('searchbox').fill('a-9');
  await eventually(games).toBe(1);
  await card(page, 'a-9').click();
  await page.getByRole('link', { name: 'Play', exact: true }).click();
  await phaseIs(page, 'running');
  const asked = [];
  page.on('request', (request) =>
    asked.push(...(/api\/(plugins|catalogue|listings).*/.exec(request.url())?.slice(0, 1) ?? [])),
  );
  await page.reload();
  await phaseIs(page, 'running');
  expect(asked).toEqual(['api/listings?ids=a-9']);
  await page.goto(`${await crowded()}/?v=Guidelin`);
  await page.getByText('Did you mean "guideline"?').waitFor();
});
