// What players see of a mod that costs the server much, or that the host hides.
import { expect, test } from 'vitest';
import { phaseIs, startGame } from '../support/browser.ts';
import { pluginText } from '../support/files.ts';
import { clientAt } from '../support/server-client.ts';
import { click, community, drop, looksRight, oneDrop, startRanked, visit } from './scores-support.ts';

const DIAL = `options: { turns: { default: 0, min: 0, max: 1e6 } },
  tick(event, game) { for (let i = game.options.turns; i > 0; i--); },`;
const site = community({}, ['--publishing', 'open', '--heaviest', '1000']);
const frugalSite = community({ 'dial.ts': pluginText('dial', DIAL) }, ['--heaviest', '0.05']);

async function openRoomWithBot(page, url: string, variant: string): Promise<void> {
  await page.goto(`${url}/?room=${(await clientAt(url).post('/api/rooms', { variant })).body.id}`);
  await click(page, 'Add a bot');
}

test('a player sees that a slow run waits, reloads, and it is ranked', async (context) => {
  const { url, named, admin } = await site();
  await (await named('Author')).publish(oneDrop('slow', 5, DIAL));
  const page = await visit(context);
  // Without its patience, a request is told that the run waits however fast the machine is.
  await page.route('**/api/runs*', (route) =>
    route.continue({ headers: { ...route.request().headers(), prefer: 'wait=0' } }),
  );
  await page.route('**/api/runs/*', () => {});
  await startRanked(page, url, 'slow:turns=100000');
  await page
    .locator('.stats')
    .getByText(/^0:(?!00)/)
    .waitFor();
  await drop(page);
  await page.getByText('The server has it, so you can play on or leave.').waitFor();
  await looksRight(page, 'run-waits');
  await page.unrouteAll();
  await page.reload();
  await click(page, 'Scores', 'link');
  await page.getByRole('region', { name: 'Your bests' }).getByText('#1').waitFor();

  await startRanked(page, url, 'slow');
  await admin.post('/api/admin/mods/slow/hide');
  await drop(page);
  await page.getByText('Your run is on hold. This server has hidden the mod "slow".').waitFor();
  await click(page, 'Scores', 'link');
  await page.getByText('On hold while this server hides a mod: 1 run.').waitFor();
  await admin.post('/api/admin/mods/slow/show');
  await page.reload();
  await expect.poll(async () => (await admin.get('/api/board?variant=slow')).body.rows).toHaveLength(1);
});

test('hiding a mod ends its match, and no other begins', async (context) => {
  const { url, named, admin } = await site();
  await (await named('Maker')).publish(pluginText('still', 'rules: { gravity: 0 },'));
  const page = await visit(context);
  await openRoomWithBot(page, url, 'guideline+still');
  await click(page, 'Ready');
  await phaseIs(page, 'running');
  await admin.post('/api/admin/mods/still/hide');
  await page.getByText('This server has hidden the mod "still".').waitFor();
  await looksRight(page, 'match-hidden');
  await page.getByRole('button', { name: /^Back/ }).click();
  await click(page, 'Ready');
  await page.getByText('The match did not start. This server has hidden the mod "still".').waitFor();
});

test('a game that the server cannot afford says so before play, in a room and alone', async (context) => {
  const { url } = await frugalSite();
  const [page, variant] = [await visit(context), 'guideline+dial:turns=300000'];
  await openRoomWithBot(page, url, variant);
  await page.getByText('It is too heavy for a room on this server.').waitFor();
  await click(page, 'Ready');
  await page.getByRole('region', { name: 'You' }).getByText('too heavy for this server to referee').waitFor();
  await looksRight(page, 'room-refused');
  await startGame(page, url, variant);
  await page.getByText('Unranked. Too heavy for this server to rank').waitFor();
});

test('a room with more bots than the server can afford says so, and shows their levels', async (context) => {
  const { url } = await frugalSite();
  const page = await visit(context);
  await openRoomWithBot(page, url, 'guideline+versus');
  await page.getByLabel("The bot's level").selectOption('Master');
  for (let bots = 0; bots < 2; bots++) await click(page, 'Add a bot');
  await page.locator('.person', { hasText: 'Bot 3 Master' }).waitFor();
  await click(page, 'Ready');
  await page.getByRole('region', { name: 'You' }).getByText('Try fewer bots, lower levels').waitFor();
  await page.getByText('Very fast, and plans ahead. 3 pieces a second.').scrollIntoViewIfNeeded();
  await looksRight(page, 'bots-refused');
});
