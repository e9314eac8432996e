import { expect, test } from 'vitest';
import { writeReplay } from '../../core/replay/file.ts';
import { replayOf } from '../../core/replay/replay.ts';
import { botGame } from '../core/replay/games.ts';
import { openPage, PHONE, phaseIs, siteWith } from '../support/browser.ts';
import { click } from './scores-support.ts';
import { eventually } from './support.ts';

const site = siteWith();
const SIDEWAYS = { ...PHONE, deviceScaleFactor: 1, viewport: { width: 844, height: 390 } };

async function open(context, device, address: string) {
  const page = await openPage(context, device);
  await page.goto(`${await site()}/${address}`);
  return page;
}

/** It is wholly on the screen, and takes at least this share of the screen's height. */
function fills(page, selector: string, share: number) {
  const { width, height } = page.viewportSize();
  return eventually(async () => {
    const box = await page.locator(selector).first().boundingBox();
    const inside = box.x >= 0 && box.y >= -1 && box.x + box.width <= width && box.y + box.height <= height + 1;
    return inside ? box.height / height : -1;
  }).toBeGreaterThan(share);
}

test('on a sideways phone the viewer and the practice editor give the board the whole height', async (context) => {
  const page = await open(context, SIDEWAYS, '?replay');
  const buffer = Buffer.from(writeReplay(replayOf(botGame('guideline', 5))));
  await page.locator('[type=file]').setInputFiles({ name: 'a.replay', mimeType: '', buffer });
  await fills(page, '.well', 0.9);
  await fills(page, '.transport select', 0);
  await fills(page, '.way-out', 0);
  await page.keyboard.press('End');
  await eventually(() => page.locator('.clock').textContent()).toMatch(/^(\S+) \/ \1Frame/);
  await click(page, 'Take over');
  await click(page, 'Edit');
  await fills(page, '.well', 0.9);
  await fills(page, '.tools', 0.6);
  await click(page, 'Copy position');
  await fills(page, '.tools [role=status]', 0);
  await page.getByLabel('Code or link').fill('nothing');
  await click(page, 'Load');
  await fills(page, '.tools .problem', 0);
});

test("on a small sideways phone the viewer's buttons are wide enough for a finger", async (context) => {
  const page = await open(context, { ...SIDEWAYS, viewport: { width: 568, height: 300 } }, '?replay');
  const buffer = Buffer.from(writeReplay(replayOf(botGame('guideline', 5))));
  await page.locator('[type=file]').setInputFiles({ name: 'a.replay', mimeType: '', buffer });
  await fills(page, '.transport select', 0);
  expect((await page.getByRole('button', { name: 'Previous frame' }).boundingBox()).width).toBeGreaterThan(36);
});

test('on a sideways phone a match has a board that can be played on', async (context) => {
  const page = await open(context, SIDEWAYS, '?screen=rooms');
  for (const name of ['Open a room', 'Add a bot', 'Ready']) await click(page, name);
  await phaseIs(page, 'running');
  expect(await page.locator('.stage > .goal').isVisible()).toBe(false);
  await fills(page, '.game .well', 0.75);
  await fills(page, '.rival', 0.3);
  await fills(page, '.how-to', 0);
});

test('on a sideways phone the settings, the code and its game each fit the screen', async (context) => {
  const page = await open(context, SIDEWAYS, 'studio');
  await fills(page, '.editor', 0.5);
  expect((await page.locator('.editor').boundingBox()).width).toBe(844);
  await click(page, 'Play');
  await fills(page, '.well', 0.75);
  await fills(page, '.cross', 0);
  await click(page, 'Settings');
  await fills(page, '.sheet', 0.8);
});

test('on a phone no bar covers the end of the lobby or of a room', async (context) => {
  const page = await open(context, PHONE, '');
  await page.locator('[data-checked=true]').waitFor();
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  const [last, bar] = await Promise.all(['.add-ons', '.go'].map((each) => page.locator(each).boundingBox()));
  expect(last.y + last.height).toBeLessThanOrEqual(bar.y);
  await click(page, 'Play against friends', 'link');
  await click(page, 'Open a room');
  await page.getByRole('button', { name: 'Ready' }).waitFor();
  expect(await page.locator('.go').evaluate((buttons) => getComputedStyle(buttons).position)).toBe('static');
});

test('a button that was tapped does not go on looking chosen', async (context) => {
  const page = await open(context, PHONE, '?screen=practice');
  const restart = page.getByRole('button', { name: 'Restart' });
  const border = () => restart.evaluate((button) => getComputedStyle(button).borderColor);
  const before = await border();
  await restart.tap();
  expect(await border()).toBe(before);
});

test('the header and the tab say which screen is open', async (context) => {
  const page = await open(context, {}, '');
  const entries = page.getByRole('navigation', { name: 'Site' }).locator(':is(a, button):visible');
  await eventually(() => entries.allTextContents()).toEqual(['Games', 'Rooms', 'Scores', 'Mods', 'Menu', 'Settings']);
  for (const name of ['Rooms', 'Scores', 'Replays', 'Mods', 'Shop', 'Your name', 'Studio']) {
    await click(page, 'Menu');
    await page.getByRole('navigation').getByRole('link', { name }).click();
    await eventually(() => page.title()).toBe(`${name} · Minosmith`);
    expect(await page.locator('.places [aria-current=page]').textContent()).toBe(name);
  }
});

test("on a phone the bot's game has its buttons under its title", async (context) => {
  const page = await open(context, PHONE, '?v=guideline&bot');
  await phaseIs(page, 'running');
  const title = await page.locator('.toolbar .title').boundingBox();
  const button = await page.getByRole('link', { name: 'Play it yourself' }).boundingBox();
  expect(button.y).toBeGreaterThanOrEqual(title.y + title.height);
});
