import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { readLog } from '../../core/timeline/log.ts';
import { openPage, phaseIs, saveReplay, siteWith, startGame, statOf } from '../support/browser.ts';
import { minosmith, startServer } from '../support/cli.ts';
import { pluginText } from '../support/files.ts';
import {
  DOTS,
  eventually,
  keptForOffline,
  measureAhead,
  noteAnnouncements,
  press,
  readCanvas,
  replayIn,
  statBecomes,
  TAPS_ONLY,
} from './support.ts';

const site = siteWith({
  ...DOTS,
  'dominoes.ts': pluginText(
    'dominoes',
    `name: 'Dominoes', playable: true, rules: { width: 4, height: 4, gravity: 0 },
    pieces: [{ id: 'domino', shape: ['##'] }],
    score(event) { event.points += 7 * event.rows.length; }`,
  ),
  'faulty.ts': pluginText('faulty', `\nlock() { throw new Error('The anvil cracked.'); }`),
  'narrow.ts': pluginText('narrow', 'rules: { width: 3 }'),
  'extras.ts': pluginText(
    'extras',
    `rules: { fadeAfter: 1 },
    ready(_, game) { game.show('Heat', { value: 3, max: 8 }); game.overlay('a', [{ x: 0, y: 1, color: '#00ff00' }]); }`,
  ),
  'vast.ts': pluginText('vast', 'rules: { width: 100, height: 198 }'),
});
const shipped = siteWith();

test('a dropped-in plugin is picked, played by keyboard, clears a line and ends', async (context) => {
  const page = await openPage(context, { settings: { ...TAPS_ONLY, countdown: true, volume: 50 } });
  await measureAhead(await site(), 'dominoes');
  await page.goto(await site());
  await page.getByRole('button', { name: 'Dominoes' }).click();
  await page.getByRole('link', { name: 'Play', exact: true }).click();
  await phaseIs(page, 'running');
  await press(page, 'ArrowLeft Space ArrowRight Space');
  await statBecomes(page, 'Lines', '1');
  expect(await statOf(page, 'Score')).toBe('7');
  await press(page, 'Space Space Space Space Space');
  await page.getByRole('heading', { name: 'Game over' }).waitFor();
  await page.getByLabel('Your name', { exact: true }).waitFor();
  await press(page, 'Escape r');
  await phaseIs(page, 'running');
  expect(await statOf(page, 'Lines')).toBe('0');
});

test('a fault shows its place and code, a refusal its reason, and the page plays on', async (context) => {
  const page = await openPage(context);
  await startGame(page, await site(), 'dots+faulty');
  await press(page, 'Space');
  expect(await page.locator('.problem p').textContent()).toMatch(/faulty\.ts:3 .*hook "lock".*The anvil cracked/);
  expect(await page.locator('.problem pre').textContent()).toMatch(/> +3 \| lock\(\)/);
  for (const [query, reason] of [
    ['variant=guideline+narrow', /does not fit a board 3 wide/],
    ['v=guidelin', /Did you mean "guideline"/],
    ['v=dots&seed=many', /seed must be a whole number/],
    ['screen=constructor', /nothing at this address/],
  ]) {
    await page.goto(`${await site()}/?${query}`);
    expect(await page.locator('.problem').textContent()).toMatch(reason);
  }
  await page.getByRole('link', { name: 'Choose a game' }).click();
  await page.getByRole('link', { name: 'Play', exact: true }).click();
  await phaseIs(page, 'running');
});

test("a plugin's meter, overlay, action and fading reach the screen, with the piece in the hidden rows", async (context) => {
  const page = await openPage(context);
  await startGame(page, await site(), 'dots+extras');
  const announced = await noteAnnouncements(page);
  await press(page, 'Space b');
  await eventually(announced).toEqual(['Pong <b>']);
  expect(await page.getByRole('progressbar', { name: 'Heat' }).getAttribute('value')).toBe('3');
  const empty = '.........';
  await eventually(() => page.evaluate(readCanvas, 9)).toEqual([
    empty,
    '....#....',
    ...Array(4).fill(empty),
    'g........',
    empty,
  ]);
});

test('a sideways board is turned, not mirrored, and the arrows turn with it', async (context) => {
  const page = await openPage(context, { settings: TAPS_ONLY });
  await startGame(page, await site(), 'dots+sideways');
  await press(page, 'ArrowUp ArrowUp ArrowUp Space ArrowDown');
  await statBecomes(page, 'Column', '3');
  const empty = '........';
  await eventually(() => page.evaluate(readCanvas, 8)).toEqual([
    empty,
    '.......#',
    empty,
    empty,
    empty,
    '.#......',
    empty,
    empty,
    empty,
  ]);
});

test('cells are whole device pixels at any density, and the largest board fits', async (context) => {
  const page = await openPage(context, { deviceScaleFactor: 1.5 });
  for (const [variant, columns] of [
    ['dots', 9],
    ['dots+vast', 100],
  ]) {
    await startGame(page, await site(), variant);
    const measure = () =>
      page
        .locator('.well canvas')
        .evaluate((canvas) => ({ pixels: canvas.width, ...canvas.getBoundingClientRect().toJSON() }));
    await eventually(async () => (await measure()).height).toBeGreaterThan(300);
    const { pixels, width, bottom } = await measure();
    expect(pixels % columns).toBe(0);
    expect(width * 1.5).toBeCloseTo(pixels, 1);
    expect(bottom).toBeLessThan(720);
  }
});

test('a pause stops the clock and is in the log', async (context) => {
  const page = await openPage(context);
  await startGame(page, await site(), 'dots');
  const before = await replayIn(page);
  await press(page, 'ArrowLeft');
  await page.evaluate(async () => {
    for (let i = 0; i < 12; i++) await new Promise(requestAnimationFrame);
  });
  expect((await replayIn(page)).frames).toBe(before.frames);
  await press(page, 'p');
  await phaseIs(page, 'running');
  // The log takes at most one pause for each second of the game.
  await page.waitForTimeout(1200);
  const kinds = [...readLog((await replayIn(page)).log)].map(({ kind }) => kind);
  expect(kinds).toEqual(['pause', 'pause']);
});

test('a game of each shipped variant, recorded in Chromium, verifies in Node', async (context) => {
  const page = await openPage(context);
  const url = await shipped();
  const games = (await (await fetch(`${url}/api/plugins`)).json()).filter(({ playable }) => playable);
  expect(games.length).toBeGreaterThan(3);
  for (const { id } of games) {
    await startGame(page, url, `${id}&seed=5`);
    // A game may hide its count of pieces, or give it another name.
    const counter = page.locator('main .stats dt:text-is("Pieces")');
    await page.locator('main .stats dt').first().waitFor();
    const isCounted = (await counter.count()) > 0;
    const pieces = async () => Number(await statOf(page, 'Pieces'));
    await page.keyboard.down('ArrowDown');
    await eventually(async () => {
      await press(page, 'x ArrowLeft c Space');
      return isCounted ? pieces() : 1;
    }).toBeGreaterThan(0);
    await page.keyboard.up('ArrowDown');
    const path = await saveReplay(page);
    const { code, stdout, stderr } = await minosmith(['verify', path, '--json']);
    expect([id, code, stderr]).toEqual([id, 0, '']);
    const { claim } = await replayIn(page);
    expect(JSON.parse(stdout)).toMatchObject({ variant: id, seed: 5, ...claim });
    if (isCounted) expect(claim.stats.pieces).toBe(await pieces());
  }
}, 400_000);

test('the play page is under 110 KB, and works under a sub-path and a strict policy', async (context) => {
  const page = await openPage(context);
  const url = await site();
  const sizes = new Map<string, number>();
  const complaints: string[] = [];
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  // Requests are still on their way as the test ends, and closing the page would make their handlers throw.
  onTestFinished(() => page.context().unrouteAll({ behavior: 'ignoreErrors' }));
  await page.context().route('**', async (route) => {
    const address = route.request().url();
    if (!address.startsWith(`${url}/games/`)) return route.abort();
    const response = await route.fetch({ url: address.replace('/games/', '/') });
    if (!address.endsWith('.wasm')) sizes.set(address, gzipSync(await response.body()).length);
    const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'";
    await route.fulfill({
      response,
      headers: { 'content-type': response.headers()['content-type'], 'content-security-policy': policy },
    });
  });
  await startGame(page, `${url}/games`, 'guideline');
  // The page's last request, which follows its first frame.
  await eventually(() => [...sizes.keys()].join()).toContain('api/listings');
  expect(complaints).toEqual([]);
  expect([...sizes.keys()].join()).toContain(`${url}/games/game.worker-`);
  expect([...sizes.values()].reduce((a, b) => a + b)).toBeLessThan(110_000);
  expect(sizes.size).toBeLessThan(20);
});

test('a variant that was opened once plays with the server gone', async (context) => {
  const page = await openPage(context, { serviceWorkers: 'allow' });
  const server = await startServer();
  onTestFinished(() => server.stop());
  await startGame(page, server.url, 'triples');
  await keptForOffline(page, server.url, 'triples');
  await server.stop();
  await startGame(page, server.url, 'triples&seed=1');
  await press(page, 'Space');
  await statBecomes(page, 'Pieces', '1');
  expect((await replayIn(page)).seed).toBe(1);
});

test('Save replay says so when the server hangs, and works once it is back', async (context) => {
  const page = await openPage(context);
  await page.clock.install();
  await startGame(page, await site(), 'guideline');
  await page.keyboard.press('Escape');
  let comeBack: () => void;
  const isBack = new Promise<void>((resolve) => (comeBack = resolve));
  await page.route('**/chunks/*', (route) => isBack.then(() => route.continue()));
  await page.getByRole('button', { name: 'Save replay' }).click();
  await page.locator('.banner [aria-busy=true]').waitFor();
  await eventually(async () => {
    await page.clock.fastForward(21_000);
    return page.locator('.banner').textContent();
  }).toContain('The server cannot be reached.');
  comeBack();
  expect((await replayIn(page)).variant).toBe('guideline');
  await page.locator('.banner .problem').waitFor({ state: 'detached' });
});
