import { expect, onTestFinished, test } from 'vitest';
import { openPage, PHONE, phaseIs, siteWith } from '../support/browser.ts';
import { startServer } from '../support/cli.ts';
import { pluginText } from '../support/files.ts';
import { clientAt } from '../support/server-client.ts';
import { agree } from './scores-support.ts';
import { button, link } from './studio-support.ts';

const site = siteWith({
  /** A match that lasts until someone ends it. */
  'still.ts': pluginText(
    'still',
    `name: 'Still', playable: true, use: ['tetrominoes', 'bag'], rules: { gravity: 0 },
    options: { luck: { label: 'Luck', default: 0, min: 0, max: 999, step: 1 } },`,
  ),
});

/** The first page hosts. */
async function roomFor(url: string, variant: string, ...pages): Promise<string> {
  const { id } = (await clientAt(url).post('/api/rooms', { variant })).body;
  const address = `${url}/?room=${id}`;
  for (const page of pages) {
    await page.goto(`${url}/?screen=rooms`);
    await page.goto(address);
    await button(page, 'Ready').waitFor();
  }
  return address;
}

test('a link asks before a match is lost, Back keeps the seat, and the result tells what has changed', async (context) => {
  const [ada, bo, url] = [await openPage(context), await openPage(context, PHONE), await site()];
  await ada.goto(`${url}/?screen=rooms&v=still`);
  await ada.getByLabel('Clears send garbage').uncheck();
  await button(ada, 'Open a room').dblclick();
  await bo.goto(await ada.getByLabel("The room's link").inputValue());
  await button(ada, 'Change the game').click();
  const [tab] = await Promise.all([ada.context().waitForEvent('page'), link(ada, 'Leaderboard').click()]);
  await tab.close();
  await button(ada, 'Cancel').click();
  for (const page of [ada, bo]) await button(page, 'Ready').click();
  await phaseIs(ada, 'running');

  await link(ada, 'Minosmith').click();
  await ada.getByText('You would lose the match.').waitFor();
  await button(ada, 'Stay').click();
  await ada.locator('main .game:focus').waitFor();
  await ada.goBack();
  await link(ada, 'Return to the room').waitFor();
  await link(ada, 'Return to the room').click();
  await phaseIs(ada, 'running');
  expect(await link(ada, 'Return to the room').count()).toBe(0);

  await button(bo, 'Give up').dblclick();
  await button(bo, 'Yes, give up').click();
  await button(ada, 'Rematch').click();
  await bo.getByText('Guest 1 is ready to play again.').waitFor();
  expect(await bo.locator('.toolbar .muted').allTextContents()).toEqual(['You gave up']);
  await button(ada, 'Add attacks').click();
  await bo.getByText('The host has changed the game to Still').waitFor();
  expect([await bo.locator('h1').textContent(), await button(bo, 'Rematch').count()]).toEqual(['Still', 0]);
  await button(bo, 'See the new rules').click();

  await link(ada, 'Scores').click();
  await button(ada, 'Leave the room').click();
  await bo.locator('.person', { hasText: 'you · host' }).waitFor();
});

test("a held key runs a handicap, and a ban holds against a guest's new tab until it is lifted", async (context) => {
  const [host, guest] = [await openPage(context), await openPage(context, PHONE)];
  const address = await roomFor(await site(), 'still+teams', host, guest);
  await guest.getByText('Team Frost').waitFor();
  await button(host, 'Manage Guest 2').click();
  await host.getByLabel('Still: Luck').focus();
  for (let repeat = 0; repeat < 150; repeat++) await host.keyboard.down('ArrowUp');
  await host.keyboard.up('ArrowUp');
  await guest.getByText('luck 150').waitFor();

  await button(host, 'Ban').dblclick();
  const tab = await guest.context().newPage();
  await tab.goto(address);
  for (const page of [guest, tab]) await page.getByText('You are banned from this room.').waitFor();
  await button(host, 'Unban Guest 2').click();
  await button(host, 'Unban Guest 2').waitFor({ state: 'detached' });
  await button(tab, 'Try again').click();
  await button(host, 'Manage Guest 3').click();
  await button(host, 'Make host').click();
  await button(tab, 'Change the game').waitFor();
});

test('a guest takes a name to keep a room, finds it again, and gives it up', async (context) => {
  const page = await openPage(context, PHONE);
  await roomFor(await site(), 'still', page);
  await page.getByLabel('Your name').fill('Typed');
  await button(page, 'Keep this room').click();
  await page.locator('dialog').getByLabel('Your name').fill('Keeper');
  await button(page, 'Save name').click();
  await button(page, 'I have kept it').click();
  await page.getByText('You keep this room.').waitFor();
  await button(page, 'Leave').click();
  await link(page, 'Enter').waitFor();
  await link(page, 'Enter').click();
  await page.locator('.person', { hasText: 'Keeper you · host · owner' }).waitFor();
  await button(page, 'Leave').click();
  await button(page, 'Give up').click();
  await agree(page);
  await page.getByRole('heading', { name: 'Your rooms' }).waitFor({ state: 'detached' });
});

test('a shutdown leaves a link to the stored match', async (context) => {
  const [page, server] = [await openPage(context), await startServer()];
  onTestFinished(() => server.stop());
  await roomFor(server.url, 'guideline', page);
  await button(page, 'Fill the seats').click();
  await button(page, 'Remove the bots').click();
  await button(page, 'Add a bot').click();
  await page.getByText('2 of 16').waitFor();
  await button(page, 'Ready').click();
  await phaseIs(page, 'running');
  await server.stop();
  await page.getByRole('heading', { name: 'You are not in this room' }).waitFor();
  expect(await link(page, 'Watch it again').getAttribute('href')).toMatch(/\?match=\w+/);
  expect(await page.getByText('The server is shutting down.').count()).toBe(1);
});
