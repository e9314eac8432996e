import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openPage, phaseIs, siteWith, startGame, statOf } from '../support/browser.ts';
import { pluginText } from '../support/files.ts';
import { agree, click, looksRight } from './scores-support.ts';
import { measureAhead } from './support.ts';

/** Each lock is a step that is saved at once. A game ends at every third. */
const server = siteWith({
  'constructor.ts': pluginText(
    'constructor',
    `playable: true, use: ['tetrominoes', 'bag'], rules: { gravity: 0 },
    setup(event, game) { game.stats.first = game.saved?.frames ?? 0; game.stats.score = +(game.saved !== null); },
    tick(event, game) { game.save({ frames: game.stats.first + game.frame }); },
    settled(event, game) { game.end('won'); },`,
  ),
  'steps.ts': pluginText(
    'steps',
    `playable: true, use: ['tetrominoes', 'bag'], rules: { gravity: 0 },
    setup(event, game) { game.stats.score = game.saved?.steps ?? 0; },
    settled(event, game) {
      game.save({ steps: ++game.stats.score });
      if (game.stats.score % 3 === 0) game.end('won');
    },`,
  ),
});

/** An unranked first game would leave progress that is unranked too. */
async function site(): Promise<string> {
  const url = await server();
  for (const variant of ['constructor', 'steps']) await measureAhead(url, variant);
  return url;
}

async function step(page, to: number) {
  await page.keyboard.press('Space');
  await expect.poll(() => statOf(page, 'Score')).toBe(String(to));
}

async function openAt(page, url: string, steps: number, query = '') {
  await startGame(page, url, `steps${query}`);
  await expect.poll(() => statOf(page, 'Score')).toBe(String(steps));
}

const standing = (page) => page.locator('.standing').textContent();
const onServer = (page) => page.evaluate(async () => (await (await fetch('api/me/progress')).json()).progress[0]?.data);

test('progress outlives a game that is left, stays ranked, and follows the player to another device', async (context) => {
  const [url, page] = [await site(), await openPage(context)];
  await openAt(page, url, 0);
  await step(page, 1);
  await step(page, 2);
  await openAt(page, url, 2);
  await step(page, 3);
  await page.getByText(/(You are|Your best is still) number/).waitFor();
  await expect.poll(() => onServer(page)).toEqual({ steps: 3 });
  const code = await page.evaluate(async () => {
    const reply = await fetch('api/me', { method: 'POST', body: JSON.stringify({ name: 'Walker' }) });
    return (await reply.json()).recoveryCode;
  });

  const other = await openPage(context);
  await other.goto(`${url}/?screen=account`);
  await other.getByLabel('Recovery code').fill(code);
  await other.getByRole('button', { name: 'Use code' }).click();
  await other.getByRole('heading', { name: 'Saved progress' }).waitFor();
  await openAt(other, url, 3);
  for (const to of [4, 5, 6]) await step(other, to);
  await other.getByText(/(You are|Your best is still) number 1/).waitFor();
  await expect.poll(() => onServer(other)).toEqual({ steps: 6 });
  await openAt(page, url, 6);
});

test('another device is ranked from what a game saved, though that game was never ended or opened again', async (context) => {
  const [url, page] = [await site(), await openPage(context)];
  await openAt(page, url, 0);
  await step(page, 1);
  await step(page, 2);
  await expect.poll(() => onServer(page)).toEqual({ steps: 2 });
  const other = await openPage(context);
  await other.context().addCookies(await page.context().cookies());
  await page.close();
  await openAt(other, url, 2);
  await step(other, 3);
  await other.getByText(/(You are|Your best is still) number/).waitFor();
});

test('a second tab is ranked from a save that the first has since played past', async (context) => {
  const [url, page] = [await site(), await openPage(context)];
  await openAt(page, url, 0);
  const second = await page.context().newPage();
  await openAt(second, url, 0);
  await page.context().route('**/api/runs*', (route) => route.abort());
  await page.getByRole('button', { name: 'Restart' }).click();
  await phaseIs(page, 'running');
  await step(page, 1);
  const isKept = (steps: number) => Object.values(localStorage).some((text) => text.includes(`{"steps":${steps}}`));
  await page.waitForFunction(isKept, 1);
  await second.getByRole('button', { name: 'Restart' }).click();
  await expect.poll(() => statOf(second, 'Score')).toBe('1');
  await step(page, 2);
  await page.waitForFunction(isKept, 2);
  await page.context().unroute('**/api/runs*');
  await phaseIs(second, 'running');
  for (const to of [2, 3]) await step(second, to);
  await second.getByText(/(You are|Your best is still) number/).waitFor();
});

test('a plugin that saves in every frame stays ranked through a reload and a restart', async (context) => {
  const [url, page] = [await site(), await openPage(context)];
  await startGame(page, url, 'constructor');
  await page.waitForFunction(() => Object.keys(localStorage).some((key) => key.endsWith('/constructor')));
  await startGame(page, url, 'constructor');
  await page.getByRole('button', { name: 'Restart' }).click();
  await phaseIs(page, 'running');
  expect(await statOf(page, 'Score')).toBe('1');
  await page.keyboard.press('Space');
  await page.getByText(/(You are|Your best is still) number/).waitFor();
  await page.getByRole('button', { name: 'Restart' }).click();
  await phaseIs(page, 'running');
  await page.keyboard.press('Space');
  await page.getByText(/(You are|Your best is still) number/).waitFor();
});

test('progress that was unsent when the cookie was lost is ranked after recovery', async (context) => {
  const [url, page] = [await site(), await openPage(context)];
  await openAt(page, url, 0);
  const code = await page.evaluate(async () => {
    const reply = await fetch('api/me', { method: 'POST', body: JSON.stringify({ name: 'Forgetful' }) });
    return (await reply.json()).recoveryCode;
  });
  await page.context().clearCookies();
  const refused = page.waitForResponse(
    (reply) => new URL(reply.url()).pathname === '/api/runs' && reply.status() === 403,
  );
  await step(page, 1);
  await step(page, 2);
  await refused;
  await page.goto(`${url}/?screen=account`);
  await page.getByLabel('Recovery code').fill(code);
  await page.getByRole('button', { name: 'Use code' }).click();
  await page.getByRole('heading', { name: 'Saved progress' }).waitFor();
  await openAt(page, url, 2);
  await step(page, 3);
  await page.getByText(/(You are|Your best is still) number/).waitFor();
});

test('progress from an unranked game says so before play, and a reset makes it ranked again', async (context) => {
  const [url, page] = [await site(), await openPage(context)];
  await openAt(page, url, 0, '&seed=5');
  await step(page, 1);
  await openAt(page, url, 1);
  expect(await standing(page)).toContain('Reset it to be ranked again');
  await page.getByRole('button', { name: 'Reset progress' }).click();
  await agree(page);
  await expect.poll(() => standing(page)).toBe('Ranked');
  await phaseIs(page, 'running');
  expect(await statOf(page, 'Score')).toBe('0');
});

test('offline, progress is kept from game to game, and all of it counts once the server is back', async (context) => {
  const [url, page] = [await site(), await openPage(context, { serviceWorkers: 'allow' })];
  await openAt(page, url, 0);
  await page.evaluate(() => navigator.serviceWorker.ready);
  await openAt(page, url, 0);
  await page.context().setOffline(true);
  await page.context().route('**/api/**', (route) => route.abort());
  await step(page, 1);
  await openAt(page, url, 1);
  for (const to of [2, 3]) await step(page, to);
  await page.getByText('will be sent later').waitFor();
  await page.context().unroute('**/api/**');
  await page.context().setOffline(false);
  await page.getByText(/(You are|Your best is still) number/).waitFor();
  await expect.poll(() => onServer(page)).toEqual({ steps: 3 });
});

test('progress that version 1 kept in a browser is read', async (context) => {
  const [url, page] = [await site(), await openPage(context)];
  await page.goto(url);
  await page.evaluate(
    (text) => Object.assign(localStorage, JSON.parse(text)),
    readFileSync('tests/fixtures/browser-progress-1.json', 'utf8'),
  );
  await openAt(page, url, 7);
});

test('the question before a reset is answered by no double click, held key or Back', async (context) => {
  const [url, page] = [await site(), await openPage(context, { reducedMotion: 'reduce' })];
  const question = page.getByRole('dialog', { name: 'Are you sure?' });
  const reset = page.getByRole('button', { name: 'Reset progress' });
  await page.goto(`${url}/?screen=lobby&v=steps`);
  await click(page, 'Play', 'link');
  await phaseIs(page, 'running');
  await step(page, 1);
  await reset.dblclick();
  await phaseIs(page, 'paused');
  await looksRight(page, 'question');
  await page.keyboard.press('Escape');
  await question.waitFor({ state: 'detached' });

  await reset.focus();
  for (let repeats = 0; repeats < 4; repeats++) await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  expect(await question.count()).toBe(1);
  await page.goBack();
  await question.waitFor({ state: 'detached' });
  await openAt(page, url, 1);
});
