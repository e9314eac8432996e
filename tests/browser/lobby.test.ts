import { expect, test } from 'vitest';
import { openPage, PHONE, phaseIs, siteWith, statOf } from '../support/browser.ts';
import { pluginText } from '../support/files.ts';
import { click, looksRight } from './scores-support.ts';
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

const variantIn = (page) => page.locator('.summary .name').textContent();
const pixelsOf = (place) => place.locator('.picture > canvas').evaluate((canvas) => canvas.toDataURL());

test('a stack outlasts a click on a goal or on its game, and a reload, and Back undoes each change', async (context) => {
  const page = await openPage(context, { reducedMotion: 'reduce' });
  await page.goto(`${await site()}/?screen=lobby&v=nes`);
  await click(page, 'Add Cascade');
  await page.locator('.games [data-plugin=nes]').click();
  await page.locator('.games [data-plugin=sprint]').click();
  await page.reload();
  expect(await variantIn(page)).toBe('nes+sprint+cascade');
  const headings = await page.locator('.games h3, .shelf summary strong').allTextContents();
  expect(headings).toEqual([...new Set(headings)]);

  const lines = page.getByLabel('Lines', { exact: true });
  await lines.clear();
  await lines.pressSequentially('2000');
  await click(page, 'Mend “Lines” first');
  expect(await page.getByRole('link', { name: 'Play', exact: true }).count()).toBe(0);
  await page.keyboard.press('Backspace');
  await page.getByRole('link', { name: 'Play', exact: true }).waitFor();
  expect(await variantIn(page)).toBe('nes+sprint:lines=200+cascade');
  await page.goBack();
  await eventually(() => lines.inputValue()).toBe('40');
  for (const before of ['nes+cascade', 'nes']) {
    await page.goBack();
    await eventually(() => variantIn(page)).toBe(before);
  }
});

test('on a phone, mixing is on the first screen, and what was played or starred is one click away', async (context) => {
  const page = await openPage(context, { ...PHONE, reducedMotion: 'reduce' });
  await page.goto(await site());
  await page.locator('.mix').first().click();
  const bar = await page.locator('.go').boundingBox();
  for (const part of ['.chip.stacked', '.mix', '.surprise']) {
    const { y, height } = await page.locator(part).first().boundingBox();
    expect([await page.evaluate(() => scrollY), y + height < bar.y]).toEqual([0, true]);
  }
  const mix = await variantIn(page);
  await click(page, 'Star this variant');
  await click(page, 'Surprise me');
  await eventually(() => variantIn(page)).not.toBe(mix);
  const surprise = await variantIn(page);
  await click(page, 'Play', 'link');
  await phaseIs(page, 'running');
  await page.goto(await site());
  const addresses = () => page.locator('.yours a').evaluateAll((links) => links.map((link) => link.search));
  await eventually(addresses).toEqual([`?v=${mix}`, `?v=${surprise}`]);
  await looksRight(page, 'lobby');
});

test('shipped games have their pictures with no sandbox and no work of the server’s, and pieces are pictures', async (context) => {
  const page = await openPage(context);
  await page.route(/sandbox.*\.wasm|api\/picture/, (route) => route.abort());
  await page.goto(`${await site()}/?screen=lobby&v=workshop`);
  await page.locator('.piece-list').getByRole('img', { name: 'Piece Pebble' }).waitFor();
  expect(await page.locator('.summary textarea').isVisible()).toBe(false);
  const count = await page.locator('.games .card').count();
  await eventually(() => page.locator('.games .picture > canvas').count()).toBe(count);
  await page.unrouteAll();
  await click(page, 'Draw pieces of your own', 'link');
  await page.locator('.design-grid').waitFor();
});

test('ways to play that share their rules differ in board and colour, and say what ranks first', async (context) => {
  const page = await openPage(context, { reducedMotion: 'reduce' });
  await page.goto(await site());
  const looks = ['sprint', 'ultra', 'marathon', 'zen'].map(async (id) => ({
    board: await pixelsOf(card(page, id)),
    colour: await card(page, id)
      .locator('.picture')
      .evaluate((picture) => getComputedStyle(picture).backgroundColor),
    aim: await card(page, id).locator('.aim').textContent(),
  }));
  const all = await Promise.all(looks);
  for (const part of ['board', 'colour'] as const) expect(new Set(all.map((each) => each[part])).size).toBe(all.length);
  expect(all.map(({ aim }) => aim)).toEqual(['Fastest time', 'Highest score', 'Highest score', 'Highest level']);
});

const modded = siteWith({
  'lane.ts': pluginText('lane', `playable: true, use: ['guideline'], rules: { width: 5 }`),
  'stuck.ts': pluginText('stuck', `playable: true, use: ['guideline'], tick() { for (;;); }`),
});

test('a dropped-in game has a picture, and the chosen one moves, even after a runaway', async (context) => {
  const page = await openPage(context);
  await page.goto(`${await modded()}/?screen=lobby&v=stuck`);
  const lane = card(page, 'lane');
  await lane.scrollIntoViewIfNeeded();
  const seen = new Set([await pixelsOf(lane)]);
  await lane.click();
  await eventually(async () => seen.add(await pixelsOf(lane)).size).toBeGreaterThan(3);

  await page.emulateMedia({ reducedMotion: 'reduce' });
  await checked(page);
  // The bot's worker ends once it has made its one scene, which leaves the one that tries stacks.
  await eventually(() => page.workers().length).toBe(1);
});

test('a variant whose plugin is gone says so, and leaves no worker behind', async (context) => {
  const page = await openPage(context, { reducedMotion: 'reduce' });
  await page.goto(`${await site()}/?screen=lobby&v=nes+gone`);
  await page.getByRole('button', { name: 'Cannot be played' }).waitFor();
  await click(page, 'Remove gone');
  await checked(page);
  expect(await variantIn(page)).toBe('nes');
  await eventually(() => page.workers().length).toBe(1);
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
  // The page may look for a newer version of its own game.
  expect(asked.filter((path) => path !== 'api/listings?ids=a-9')).toEqual([]);
  await page.goto(`${await crowded()}/?v=Guidelin`);
  await page.getByText('Did you mean "guideline"?').waitFor();
});
