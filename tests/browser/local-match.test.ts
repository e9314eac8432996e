import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openPage, PHONE, phaseIs, siteWith } from '../support/browser.ts';
import { startServer } from '../support/cli.ts';
import { folderWith, pluginText } from '../support/files.ts';
import { button, errorIn, writeCode } from './studio-support.ts';
import { DOTS, eventually, expectAccessible, press, TAPS_ONLY, topOut } from './support.ts';

/** A ping is a point, and the match hooks give the round to the first with two. */
const PINGS = pluginText(
  'pings',
  `input(event, game) { if (event.action === 'ping' && event.down) game.send('ping', 'match'); },
  receive() {},
  match: {
    start(_, match) { match.show('Goal', 2); },
    route({ from }, match) {
      points[from] = (points[from] ?? 0) + 1;
      match.show('Points', points[from], from);
    },
    judge(event) {
      const winner = points.findIndex((each) => each >= 2);
      event.winners = winner < 0 ? null : [winner];
    },
  }`,
  'const points = [];',
);
const ASKS = pluginText(
  'asks',
  `ready(_, game) { game.ask('pick', { title: 'Pick', choices: ['a', 'b', 'c'].map((id) => ({ id, label: id })) }); },
  choose(event, game) { game.show('Picked', event.choice); }`,
);
const site = siteWith({ ...DOTS, 'pings.ts': PINGS, 'asks.ts': ASKS });

const seatOf = (page, seat: number) => page.locator(`.seat[data-seat="${seat}"]`);
const statsOf = (page, label: string) =>
  page.locator(`.seat .stats div:has(dt:text-is("${label}")) dd`).allTextContents();
const statsBecome = (page, label: string, values: string[]) => eventually(() => statsOf(page, label)).toEqual(values);
const headlineIs = (page, name: string) => page.getByRole('heading', { name, exact: true }).waitFor();

async function openLocal(context, query: string, options = {}) {
  const page = await openPage(context, { settings: TAPS_ONLY, ...options });
  await page.addInitScript(() => {
    window.pads = [0, 1].map(() => ({ axes: [], buttons: [] }));
    navigator.getGamepads = () => window.pads;
  });
  await page.goto(`${await site()}/?screen=local&attacks=off&${query}`);
  return page;
}

function pressPad(page, pad: number, index: number): Promise<void> {
  return page.evaluate(
    async ([pad, index]) => {
      for (const down of [-1, index, -1]) {
        window.pads[pad].buttons = Array.from({ length: 16 }, (_, each) => ({ pressed: each === down }));
        for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
      }
    },
    [pad, index],
  );
}

test('two share the keyboard through a match that a plugin judges, and a rematch', async (context) => {
  const page = await openPage(context, { settings: TAPS_ONLY });
  await page.goto(`${await site()}/?screen=lobby&v=dots+pings`);
  await page.getByRole('link', { name: 'Play on one screen' }).click();
  await button(page, 'Start').waitFor();
  await expectAccessible(page);
  await button(page, 'Start').click();
  await phaseIs(page, 'running');
  await press(page, 'KeyA KeyA ArrowRight');
  await statsBecome(page, 'Column', ['2', '5']);
  expect(await page.locator('.keys li', { hasText: 'Ping' }).allTextContents()).toEqual(['F Ping', 'L Ping']);
  expect(await page.locator('.shown-to-all').textContent()).toBe('Goal2');
  await press(page, 'KeyF KeyL KeyL');
  await headlineIs(page, 'Player 2 wins');
  await statsBecome(page, 'Points', ['1', '2']);
  await expectAccessible(page);

  await page.locator('button:focus', { hasText: 'Next round' }).waitFor();
  await press(page, 'Enter');
  await phaseIs(page, 'running');
  await statsBecome(page, 'Column', ['4', '4']);
  await press(page, 'KeyL KeyL');
  await headlineIs(page, 'Player 2 wins the match');
  await seatOf(page, 1).getByLabel('2 of 2 rounds won').waitFor();
  await button(page, 'Rematch').click();
  await seatOf(page, 1).getByLabel('0 of 2 rounds won').waitFor();
  await page.goBack();
  await button(page, 'Start').waitFor();
});

test('gamepads take seats and steer their own boards, and one that is unplugged pauses', async (context) => {
  const page = await openLocal(context, 'v=dots');
  await button(page, 'Start').waitFor();
  await pressPad(page, 0, 0);
  await pressPad(page, 1, 0);
  await page.reload();
  await eventually(() => page.locator('option:checked').allTextContents()).toEqual([
    'Keyboard',
    'Gamepad 1',
    'Gamepad 2',
  ]);
  await pressPad(page, 1, 9);
  await phaseIs(page, 'running');
  await pressPad(page, 0, 14);
  await pressPad(page, 1, 15);
  await press(page, 'ArrowLeft ArrowLeft');
  await statsBecome(page, 'Column', ['2', '3', '5']);
  expect(await page.locator('.keys li', { hasText: 'Ping' }).allTextContents()).toEqual(['B Ping', 'X Ping', 'X Ping']);

  await page.evaluate(() => void window.pads.pop());
  await page.getByText('Gamepad 2 is not connected').waitFor();
  await pressPad(page, 0, 9);
  await phaseIs(page, 'running');
  await press(page, 'Escape');
  await phaseIs(page, 'paused');
});

test('each seat has what it held through the countdown', async (context) => {
  const settings = { handling: { das: 60, arr: 0 } };
  const page = await openLocal(context, 'v=dots&seats=keys,keys,pad1', { settings });
  await button(page, 'Start').waitFor();
  for (const key of ['KeyA', 'ArrowRight']) await page.keyboard.down(key);
  await page.evaluate(() => {
    window.pads[0].axes = [-1, 0];
  });
  await button(page, 'Start').click();
  await statsBecome(page, 'Column', ['0', '8', '0']);
});

test('each seat answers its own menu', async (context) => {
  const page = await openLocal(context, 'v=dots+asks&seats=keys,keys,pad1&play');
  await eventually(() => page.locator('.choice[aria-current][aria-disabled="false"]').count()).toBe(3);
  await press(page, 'KeyS ArrowUp Enter');
  await statsBecome(page, 'Picked', ['c']);
  await press(page, 'Enter Space');
  await statsBecome(page, 'Picked', ['b', 'c']);
  await pressPad(page, 0, 0);
  await statsBecome(page, 'Picked', ['b', 'c', 'a']);
});

test('a hidden tab pauses, and lets go of a held key', async (context) => {
  const page = await openLocal(context, 'v=dots&play');
  await phaseIs(page, 'running');
  await page.keyboard.down('KeyA');
  await page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
    delete document.hidden;
  });
  await phaseIs(page, 'paused');
  await page.getByLabel('Match status').getByRole('button', { name: 'Resume' }).click();
  await phaseIs(page, 'running');
  await page.keyboard.up('KeyA');
  await press(page, 'KeyA');
  await statsBecome(page, 'Column', ['2', '4']);
});

test('on a phone, one person plays three bots with touch buttons, all in view', async (context) => {
  const page = await openLocal(context, 'v=guideline+versus&seats=bot1,keys,bot2,bot3&play', PHONE);
  await phaseIs(page, 'running');
  await page.getByRole('button', { name: 'Hard drop' }).tap();
  await eventually(async () => (await statsOf(page, 'Pieces')).map((pieces) => pieces !== '0')).toEqual(
    Array(4).fill(true),
  );
  const size = await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]);
  expect(size).toEqual([PHONE.viewport.width, PHONE.viewport.height]);
});

test('with the server gone, a variant that was opened once is played to a win', async (context) => {
  const page = await openPage(context, { serviceWorkers: 'allow' });
  const server = await startServer();
  onTestFinished(() => server.stop());
  await page.goto(`${server.url}/?screen=account`);
  await eventually(() => page.evaluate(() => !!navigator.serviceWorker.controller)).toBe(true);
  await page.goto(`${server.url}/?screen=local&v=guideline&to=1`);
  await button(page, 'Start').waitFor();
  await server.stop();
  await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
  await page.reload();
  await button(page, 'Start').click();
  await phaseIs(page, 'running');
  await headlineIs(page, 'Guideline + Versus');
  await topOut(page, 'Enter');
  await headlineIs(page, 'Player 1 wins');
});

const draft = (start: string) => pluginText('draft', `rules: { gravity: 0 },\nmatch: { start(_, match) { ${start} } }`);

test('dev plays a draft against a bot, with its logs and faults, and a save begins a new round', async (context) => {
  const page = await openPage(context);
  const path = join(folderWith({ 'draft.ts': draft(`console.log('seats', match.seats.length);`) }), 'draft.ts');
  const server = await startServer([path], { command: 'dev' });
  onTestFinished(() => void server.stop());
  await page.goto(`${server.url}/?dev`);
  await phaseIs(page, 'running');
  await page.getByLabel('Opponent').selectOption('Novice bot');
  await page.locator('.local-match[data-phase="running"]:focus').waitFor();
  await eventually(() => page.locator('.notes .said').allTextContents()).toEqual(['seats 2']);
  await press(page, 'Space');
  const pieces = async () => (await statsOf(page, 'Pieces'))[0];
  await eventually(pieces).toBe('1');

  writeFileSync(path, draft('match.after(5, () => missing);'));
  await eventually(() => errorIn(page)).toMatch(/draft\.ts:\d+ in plugin "draft".*missing/);
  writeFileSync(path, draft(`match.show('Mended', 'yes');`));
  await page.getByText('Mended').waitFor();
  await phaseIs(page, 'running');
  expect([await errorIn(page), await pieces()]).toEqual(['', '0']);
  await page.getByLabel('Opponent').selectOption('No opponent');
  await page.locator('.game:not(.local-match)[data-phase="running"]').waitFor();
});

test("the studio marks a match hook's fault on its line, and the round waits for the writer", async (context) => {
  const page = await openPage(context);
  await page.goto(`${await site()}/studio`);
  await phaseIs(page, 'paused');
  await page.getByLabel('Opponent').selectOption('Casual bot');
  await page.locator('.local-match[data-phase="running"]').waitFor();
  await writeCode(page, draft('missing;'));
  await eventually(() => errorIn(page)).toMatch(/in plugin "draft".*missing/);
  await page.locator('.cm-lintRange-error').first().waitFor();
  await writeCode(page, draft(`match.show('Mended', 'yes');`));
  await page.locator('.shown-to-all').waitFor();
  await phaseIs(page, 'paused');
  await button(page, 'Play').click();
  await phaseIs(page, 'running');
});
