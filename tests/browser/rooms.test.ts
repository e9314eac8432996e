import { expect, onTestFinished, test } from 'vitest';
import { openPage, PHONE, phaseIs, siteWith } from '../support/browser.ts';
import { pluginText } from '../support/files.ts';
import { startProxy } from '../support/proxy.ts';
import { clientAt } from '../support/server-client.ts';
import { button } from './studio-support.ts';
import { statBecomes } from './support.ts';

const site = siteWith({
  'gifts.ts': pluginText(
    'gifts',
    `name: 'Gifts', rules: { gravity: 0 },
    ready(event, game) { game.stats.gifts = 0; game.show('Gifts', 0); },
    lock(event, game) { game.send(1); },
    receive(event, game) {
      game.show('Gifts', ++game.stats.gifts);
      if (game.stats.gifts === 4) game.end('lost', 'spoilt');
    },`,
  ),
  /** The match lasts until it is stopped, however long a page takes to load. */
  'endless.ts': pluginText(
    'endless',
    `topOut(event, game) {
      for (let y = 0; y < game.board.height; y++) game.board.removeRow(0);
      event.cancel = true;
    },`,
  ),
});

test('two pages play a modded match, through delay, a cut and a reload, and agree with the server', async (context) => {
  const [ada, bo] = [await openPage(context), await openPage(context, PHONE)];
  const url = await site();
  const proxy = await startProxy(url, 300);
  onTestFinished(proxy.close);
  await ada.goto(`${url}/?screen=lobby&v=guideline+gifts`);
  await ada.getByRole('link', { name: 'Play against friends' }).click();
  await button(ada, 'Open a room').click();
  await bo.goto((await ada.getByLabel("The room's link").inputValue()).replace(url, proxy.url));
  for (const [page, name] of [
    [ada, '<b>Ada</b>'],
    [bo, '보'],
  ] as const) {
    await page.getByLabel('Your name').fill(name);
    await button(page, 'Ready').click();
  }
  await Promise.all([phaseIs(ada, 'running'), phaseIs(bo, 'running')]);
  await bo.getByRole('img', { name: 'The board of <b>Ada</b>' }).waitFor();

  await bo.keyboard.press('Space');
  await statBecomes(ada, 'Gifts', '1');
  await ada.keyboard.press('Space');
  await statBecomes(bo, 'Gifts', '1');
  proxy.cut();
  await ada.keyboard.press('Space');
  await statBecomes(bo, 'Gifts', '2');
  await bo.reload();
  await phaseIs(bo, 'running');
  await statBecomes(bo, 'Gifts', '2');
  await bo.keyboard.press('Space');
  await statBecomes(ada, 'Gifts', '2');
  for (const key of ['Space', 'Space']) await ada.keyboard.press(key);

  await ada.getByRole('heading', { name: 'You win' }).waitFor();
  await bo.getByRole('heading', { name: '<b>Ada</b> wins' }).waitFor();
  const again = await ada.getByRole('link', { name: 'Watch it again' }).getAttribute('href');
  const { summary } = (await clientAt(url).get(`/api/matches/${again.split('=')[1]}`)).body;
  expect(summary).toMatchObject({
    winner: 0,
    players: [
      { name: '<b>Ada</b>', stats: { pieces: 4, gifts: 2 } },
      { name: '보', stats: { pieces: 2, gifts: 4 }, result: { outcome: 'lost', reason: 'spoilt' } },
    ],
  });
  for (const [seat, page] of [ada, bo].entries())
    for (const label of ['Score', 'Pieces', 'Gifts'])
      await statBecomes(page, label, String(summary.players[seat].stats[label.toLowerCase()]));

  for (const page of [ada, bo]) await button(page, 'Rematch').click();
  await phaseIs(ada, 'running');
  await statBecomes(ada, 'Pieces', '0');
  await button(bo, 'Give up').click();
  await button(bo, 'Yes, give up').click();
  await button(bo, 'Rematch').waitFor();
  await ada.getByRole('heading', { name: 'You win' }).waitFor();

  await bo.goto(new URL(again, url).href);
  await bo.getByLabel('Speed').selectOption('8');
  await bo.locator('.rival[data-outcome="won"]', { hasText: 'Ada' }).waitFor();
});

test('the host changes the game, handicaps a bot, and a spectator comes in mid-match', async (context) => {
  const [host, guest] = [await openPage(context), await openPage(context)];
  const url = await site();
  await host.goto(`${url}/?screen=rooms&v=guideline+endless`);
  await host.getByLabel('List the room publicly').check();
  await button(host, 'Open a room').click();
  await button(host, 'Change the game').click();
  await host.getByLabel('Percent chance that the hole moves').fill('30');
  await button(host, 'Use this game').click();
  await host.getByText('guideline+endless+versus:messiness=30').waitFor();
  await host.getByLabel("The bot's level").selectOption('Expert');
  await button(host, 'Add a bot').click();
  await host.locator('.person', { hasText: 'Bot 1 Expert' }).waitFor();
  await button(host, 'Manage Bot 1').click();
  await host.getByLabel('Versus: Percent of the usual attack').fill('50');
  await host.getByText('strength 50').waitFor();
  await button(host, 'Ready').click();
  await phaseIs(host, 'running');

  await guest.goto(`${url}/?screen=rooms`);
  await guest.getByRole('link', { name: 'Watch', exact: true }).click();
  await guest.locator('.rival', { hasText: /Bot 1.*[1-9]\d* line/ }).waitFor();
  await button(host, 'Stop match').click();
  await button(host, 'Yes, stop match').click();
  await guest.getByText('The host stopped the match.').waitFor();
  await button(host, 'Back to the room').click();
  await button(guest, 'Back to the room').click();
  await button(guest, 'Take a seat').waitFor();
  await button(host, 'Manage Guest 3').click();
  await button(host, 'Remove from the room').click();
  await guest.getByText('The host has removed you from this room.').waitFor();
});

test('the keys play again as soon as the settings are closed in a match', async (context) => {
  const [page, url] = [await openPage(context), await site()];
  const { id } = (await clientAt(url).post('/api/rooms', { variant: 'guideline+endless' })).body;
  await page.goto(`${url}/?room=${id}`);
  await button(page, 'Add a bot').click();
  await button(page, 'Ready').click();
  await phaseIs(page, 'running');
  await button(page, 'Settings').click();
  await button(page, 'Done').click();
  await page.locator('main .game:focus').waitFor();
  await page.keyboard.press('Space');
  await statBecomes(page, 'Pieces', '1');
});
