import { join } from 'node:path';
import Database from 'libsql';
import { expect, test } from 'vitest';
import { phaseIs } from '../support/browser.ts';
import {
  agree,
  click,
  community,
  drop,
  enter,
  looksRight,
  NAMES,
  oneDrop,
  startRanked,
  visit,
} from './scores-support.ts';
import { eventually, replayIn } from './support.ts';

const site = community({ 'mine.ts': oneDrop('mine', 1) });
const shut = community({}, ['--shop', 'off']);
const DESIGN = {
  name: '<b>Zig</b>',
  shape: ['.....', '.#...', '.##..', '..#..', '..#..'],
  color: '#55cc88',
  edgeColor: '#227744',
  pivot: [2, 2],
  rotatable: true,
};

test('coins from a run buy pieces, which make the set that the workshop plays', async (context) => {
  const { url, data, named } = await site();
  expect((await (await named(NAMES[1])).post('/api/me/pieces', DESIGN)).status).toBe(200);
  const page = await visit(context);
  await startRanked(page, url, 'mine');
  await page
    .locator('.stats')
    .getByText(/^0:(0[3-9]|[1-5]\d)/)
    .waitFor();
  await drop(page);
  await page.getByText(/^\+\d+ coins?$/).waitFor();
  // Earning the rest would take minutes of play.
  const database = new Database(join(data, 'minosmith.db'), { timeout: 30_000 });
  database.exec('UPDATE players SET coins = 55 WHERE coins > 0');
  database.close();

  await click(page, 'Menu');
  await click(page, 'Shop', 'link');
  const purseHolds = (text) => eventually(() => page.locator('.purse').textContent()).toBe(text);
  await purseHolds('55 coins');
  await click(page, 'Buy Seed for 15 coins');
  await page.getByRole('dialog').waitFor();
  await looksRight(page, 'name-dialog');
  await enter(page, 'Your name', 'Buyer');
  await click(page, 'I have kept it');
  await purseHolds('40 coins');
  await page.getByRole('region', { name: 'From players' }).getByText(`by ${NAMES[1]}`).waitFor();
  await page.getByRole('button', { name: 'Buy <b>Zig</b> for 35 coins' }).dblclick();
  await purseHolds('5 coins');
  expect(await page.getByRole('button', { name: /^Buy/ }).count()).toBe(0);
  await page.evaluate(() => scrollTo(0, 0));
  await looksRight(page, 'shop');

  const owned = page.getByRole('region', { name: 'Your pieces' }).getByRole('listitem');
  await click(owned.filter({ hasText: 'Seed' }), 'In your set');
  await click(page, 'Play your set of 1', 'link');
  await phaseIs(page, 'running');
  expect((await replayIn(page)).plugins.at(-1).options.pieces).toMatchObject([
    { id: DESIGN.name, shape: DESIGN.shape },
  ]);
  await page.goBack();
  await click(page, 'Discard Seed');
  await agree(page);
  await eventually(() => owned.count()).toBe(1);
});

test('a shop that is turned off is not offered', async (context) => {
  const page = await visit(context);
  await page.goto(`${(await shut()).url}/?screen=shop`);
  await page.getByText('The shop is turned off on this server.').waitFor();
  await click(page, 'Menu');
  await page.getByRole('link', { name: 'Your name' }).waitFor();
  expect(await page.getByRole('link', { name: 'Shop' }).count()).toBe(0);
});
