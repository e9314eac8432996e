import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readReplay } from '../../core/replay/read.ts';
import { PHONE, phaseIs, startGame } from '../support/browser.ts';
import { startServer } from '../support/cli.ts';
import { plugin } from '../support/files.ts';
import { clientAt } from '../support/server-client.ts';
import {
  agree,
  click,
  community,
  drop,
  enter,
  looksRight,
  NAMES,
  oneDrop,
  postRun,
  rowsOf,
  startRanked,
  visit,
} from './scores-support.ts';
import { eventually, press } from './support.ts';

const site = community({
  'first.ts': oneDrop('first', 1250),
  'crowded.ts': oneDrop('crowded', 1234567890),
  'timed.ts': oneDrop('timed', 7, `ranking: { by: [['frames', 'low']], winnersOnly: true },`),
  'seeded.ts': oneDrop('seeded', 1),
  'away.ts': oneDrop('away', 30),
  'tabs.ts': oneDrop('tabs', 3),
  'edited.ts': oneDrop('edited', 11),
});
const boardOf = async (url, variant) => (await clientAt(url).get(`/api/board?variant=${variant}`)).body;
const keptRuns = (page) => page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes('.run')).length);

test('a first run asks for a name, and its recovery code works on another device', async (context) => {
  const { url, named } = await site();
  for (const name of NAMES) await postRun(await named(name), 'first');
  const page = await visit(context);
  await startRanked(page, url, 'first');
  await drop(page);
  await page.getByText('You are number 5.').waitFor();
  await looksRight(page, 'top-nine');
  await page.keyboard.type(' Mark');
  expect(await page.getByLabel('Your name', { exact: true }).inputValue()).toBe('Mark');
  await enter(page, 'Your name', NAMES[0]);
  await page.locator('.name-prompt .mistake').waitFor();
  await enter(page, 'Your name', 'Ada <i>');
  const code = await page.locator('.recovery code').textContent();
  expect(await rowsOf(page)).toEqual([...NAMES, 'Ada <i> you'].map((name, i) => `${i + 1} ${name} 00001250`));
  expect(await page.locator('.scores table').evaluate((table) => getComputedStyle(table).fontFamily)).toMatch(
    /monospace/,
  );
  await looksRight(page, 'recovery');
  const link = new URL(await page.locator('[aria-current] .watch').getAttribute('href'), url);
  const file = await clientAt(url).get(`/${link.searchParams.get('replay')}`);
  expect(readReplay(file.body).claim.stats.score).toBe(1250);
  await page.locator('[aria-current] .watch').click();
  await page.getByRole('slider').first().waitFor();

  const phone = await visit(context, PHONE);
  await phone.goto(`${url}/?screen=scores`);
  await click(phone, 'Menu');
  await looksRight(phone, 'menu');
  await click(phone, 'Your name', 'link');
  await enter(phone, 'Recovery code', 'not a code');
  await phone.getByText('No player has that recovery code.').waitFor();
  await enter(phone, 'Recovery code', code);
  await phone.getByRole('heading', { name: 'Ada <i>' }).waitFor();
  await click(phone, 'Make a new code');
  await agree(phone);
  expect(await phone.locator('.recovery code').textContent()).not.toBe(code);
  await looksRight(phone, 'account');
  await click(phone, 'Your bests', 'link');
  await phone.getByRole('region', { name: 'Your bests' }).getByText('00001250').waitFor();
  await looksRight(phone, 'bests');
});

test('a run below the top nine shows under it, with no prompt, and long scores are whole', async (context) => {
  const { url, named } = await site();
  for (const letter of 'abcdefghij') {
    const rival = await named(`${letter} name of 20 letters`);
    for (let i = 0; i < 2; i++) await postRun(rival, 'crowded');
  }
  const page = await visit(context);
  await startRanked(page, url, 'crowded');
  await drop(page);
  await page.getByText('You are number 11.').waitFor();
  expect((await rowsOf(page)).slice(8)).toEqual(['9 i name of 20 letters 1234567890', '11 Guest you 1234567890']);
  expect(await page.locator('.name-prompt').count()).toBe(0);
  await looksRight(page, 'below');
  await click(page, 'Full board', 'link');
  await page.getByRole('table', { name: 'Leaderboard' }).waitFor();
  expect(await rowsOf(page)).toHaveLength(11);
  await click(page, 'This week');
  await page.getByText('Since Monday').waitFor();
  await looksRight(page, 'board');
});

test('a board ranked by time shows the time, and marks a paused run', async (context) => {
  const page = await visit(context);
  await startRanked(page, (await site()).url, 'timed');
  await page.keyboard.press('Escape');
  await phaseIs(page, 'paused');
  await page.keyboard.press('Escape');
  await drop(page);
  await eventually(() => rowsOf(page)).toEqual([expect.stringMatching(/^1 Guest you paused 0:\d\d\.\d\d 00000007$/)]);
});

test('a real game, with held keys and a change of handling, gets the score that the page showed', async (context) => {
  const page = await visit(context);
  await startRanked(page, (await site()).url, 'guideline');
  await page.keyboard.down('ArrowDown');
  await press(page, 'ArrowLeft Space KeyX KeyC');
  await page.evaluate(() => {
    localStorage['minosmith.settings'] = JSON.stringify({ version: 1, volume: 0, handling: { das: 3, arr: 0 } });
    dispatchEvent(new StorageEvent('storage', { key: 'minosmith.settings' }));
  });
  await page.keyboard.down('ArrowRight');
  while (await page.locator('[data-phase="running"]').count()) await press(page, 'KeyZ Space');
  await page.getByText('You are number 1.').waitFor();
  await looksRight(page, 'real');
  const shown = (await page.locator('.headline').textContent()).replace(/\D/g, '');
  expect(await rowsOf(page)).toEqual([`1 Guest you ${shown.padStart(8, '0')}`]);
});

test('a chosen seed, the bot, practice and drafts are unranked, and say so', async (context) => {
  const { url } = await site();
  const page = await visit(context);
  const posts = [];
  page.on('request', (request) => request.method() === 'POST' && posts.push(request.url()));
  await startGame(page, url, 'seeded&seed=5');
  await drop(page);
  await page.locator('.results').getByText('Unranked. This game has a chosen seed.').waitFor();
  await page.goto(`${url}/?v=seeded&bot`);
  await page.locator('.results').getByText('Unranked. The bot is playing.').waitFor();
  for (const path of ['?screen=practice&v=guideline', 'studio?open=seeded']) {
    await page.goto(`${url}/${path}`);
    await page.locator('.stage').waitFor();
    await page.locator('.toolbar').getByText('Unranked').waitFor();
  }
  expect(posts).toEqual([]);
});

test('runs outlast a lost server, a reload, a 429 and a 503, and count once', async (context) => {
  const { url } = await site();
  const page = await visit(context);
  await startRanked(page, url, 'away');
  await page.route(/api\/(runs|tickets|boards)/, (route) => route.abort());
  await drop(page);
  await page.getByText('Your run is kept and will be sent later.').waitFor();
  await click(page, 'Play again');
  await drop(page);
  await eventually(() => keptRuns(page)).toBe(2);

  const troubles = [429, 503, 'lost reply'];
  await page.route('**/api/runs*', async (route) => {
    const status = troubles.shift();
    if (typeof status === 'number')
      return route.fulfill({ status, headers: { 'Retry-After': '1' }, json: { error: 'Later.' } });
    if (!status) return route.continue();
    await route.fetch();
    return route.abort();
  });
  await page.goto(`${url}/?screen=scores`);
  await page.getByText('Waiting to be sent: 2 runs.').waitFor();
  await eventually(async () => {
    await page.evaluate(() => dispatchEvent(new Event('online')));
    return keptRuns(page);
  }).toBe(0);
  expect(troubles).toEqual([]);
  expect((await boardOf(url, 'away')).rows).toHaveLength(2);
});

test('a run that another tab sends gets its rank in the tab that played it', async (context) => {
  const { url } = await site();
  const page = await visit(context);
  await startRanked(page, url, 'tabs');
  await page.route('**/api/runs*', (route) => route.abort());
  await drop(page);
  await page.getByText('Your run is kept and will be sent later.').waitFor();
  await (await page.context().newPage()).goto(`${url}/?screen=scores`);
  await eventually(() => keptRuns(page)).toBe(0);
  await page.unroute('**/api/runs*');
  await page.getByText('You are number 1.').waitFor();

  await page.bringToFront();
  await press(page, 'Escape KeyR');
  await drop(page);
  await page.getByText('Your best is still number 1.').waitFor();
  expect(await rowsOf(page)).toEqual(['1 Guest you 00000003']);
});

test('with no ticket to be had, the game still plays', async (context) => {
  const page = await visit(context);
  await page.route(/api\/(site|me|tickets)/, (route) => route.abort());
  await startGame(page, (await site()).url, 'away');
  await drop(page);
  await page.locator('.results').getByText('Unranked. The server could not be reached').waitFor();
});

test('a game keeps its version when its plugin is edited, and its board stays readable', async (context) => {
  const { url, plugins } = await site();
  const page = await visit(context);
  await startRanked(page, url, 'edited');
  const { hash } = (await boardOf(url, 'edited')).board;
  writeFileSync(join(plugins, 'edited.ts'), oneDrop('edited', 22, `name: 'Mended',`));
  await eventually(async () => (await boardOf(url, 'edited')).board.hash).not.toBe(hash);
  await drop(page);
  const old = await page.getByRole('link', { name: 'Full board' }).getAttribute('href');
  await click(page, 'Play again');
  await page.getByRole('heading', { name: 'Mended' }).waitFor();
  await eventually(async () => {
    await page.keyboard.press('Space');
    return rowsOf(page);
  }).toEqual([expect.stringContaining('00000022')]);
  await page.goto(new URL(old, url).href);
  await page.getByText('rules that have since been changed').waitFor();
  expect((await rowsOf(page))[0]).toContain('00000011');
  await click(page, 'See the current board', 'link');
  await eventually(() => rowsOf(page)).toEqual([expect.stringContaining('00000022')]);
});

test('a server with no scores, as under dev, hears of none', async (context) => {
  const path = plugin(
    'brief',
    `playable: true, use: ['tetrominoes', 'bag'], settled(_, game) { game.end('won', 'won'); },`,
  );
  const page = await visit(context);
  const server = await startServer([path], { command: 'dev' });
  onTestFinished(() => server.stop());
  await startGame(page, server.url, 'brief');
  await drop(page);
  await page.getByRole('link', { name: 'Scores' }).waitFor({ state: 'detached' });
  expect(await page.locator('.results, .standing, .me').count()).toBe(0);
  expect(await keptRuns(page)).toBe(0);
});
