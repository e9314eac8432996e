// Each scenario is played in Firefox and in Chromium, and the two must agree with each other and with Node.

import { openReplay } from 'minosmith';
import type { Page } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { writeReplay } from '../../core/replay/file.ts';
import { replayOf } from '../../core/replay/replay.ts';
import { writeFragment } from '../../web/pages/studio/link.ts';
import { fromText } from '../../web/pages/studio/starts.ts';
import { botGame } from '../core/replay/games.ts';
import { phaseIs, statOf } from '../support/browser.ts';
import { pluginText } from '../support/files.ts';
import { clientAt } from '../support/server-client.ts';
import { click, community, startRanked, visit } from './scores-support.ts';
import { errorIn, playIn } from './studio-support.ts';
import { eventually, press, readCanvas, statBecomes, TAPS_ONLY } from './support.ts';

/** No seed and no timing changes this game. Its score uses the functions in which JavaScript engines differ. */
const CORNERS = pluginText(
  'corners',
  `playable: true,
  rules: { width: 6, height: 6, hiddenRows: 2, gravity: 0, lockDelay: 100000 },
  pieces: [{ id: 'corner', shape: ['#.', '##'], color: '#ff0000' }],
  score(event, game) {
    const x = game.stats.pieces + 0.1;
    event.points = 100 * event.rows.length + ((Math.pow(x, Math.sin(x)) * Math.exp(x) * 2 ** 52) % 97 | 0);
  },
  settled(event, game) { if (game.stats.pieces === 4) game.end('won', 'won'); },`,
);
const CORNER_KEYS = 'ArrowLeft ArrowLeft Space Space ArrowRight ArrowRight Space ArrowUp Space';

const GIFTS = pluginText(
  'gifts',
  `rules: { gravity: 0 },
  ready(event, game) { game.show('Gifts', (game.stats.gifts = 0)); },
  lock(event, game) { game.send(1); },
  receive(event, game) {
    game.show('Gifts', ++game.stats.gifts);
    if (game.stats.gifts === 2) game.end('lost', 'spoilt');
  },`,
);

const site = community({ 'corners.ts': CORNERS, 'gifts.ts': GIFTS });
const open = (context, browser: string) => visit(context, { browser, settings: TAPS_ONLY });

/** Plays a scenario in each browser, and gives the result that they agree on. */
async function inBoth<Result>(context, scenario: (page: Page) => Promise<Result>): Promise<Result> {
  const results: Result[] = [];
  for (const browser of ['Firefox', 'Chromium'] as const) {
    const page = await open(context, browser);
    results.push(await scenario(page));
    await page.close();
  }
  expect(results[0]).toEqual(results[1]);
  return results[0];
}

test('a ranked game draws the same board, and the server verifies the score that was shown', async (context) => {
  const { url } = await site();
  const score = await inBoth(context, async (page) => {
    await startRanked(page, url, 'corners');
    await press(page, CORNER_KEYS);
    await phaseIs(page, 'over');
    await page.locator('.scores [aria-current]').waitFor();
    await eventually(async () => (await page.evaluate(readCanvas, 6)).slice(-3)).toEqual([
      '..##..',
      '..#...',
      '#.#.#.',
    ]);
    return Number(await statOf(page, 'Score'));
  });
  const { rows } = (await clientAt(url).get('/api/board?variant=corners')).body;
  const verified = { stats: { score, lines: 1, pieces: 4 } };
  expect(rows).toMatchObject([verified, verified]);
});

test('a replay that Node recorded plays to the same end, and seeks back to the same moment', async (context) => {
  const { url } = await site();
  const file = writeReplay(replayOf(botGame('guideline+cascade+pentominoes', 30)));
  const replay = await openReplay(file);
  onTestFinished(() => replay.close());
  const agreesAt = async (page: Page, frame: number) => {
    await page.locator(`main[data-frame="${frame}"]`).waitFor();
    const game = replay.at(frame);
    game.close();
    for (const label of ['Score', 'Lines', 'Pieces'])
      await statBecomes(page, label, game.stats[label.toLowerCase()].toLocaleString('en'));
  };
  await inBoth(context, async (page) => {
    await page.route('**/games/1', (route) => route.fulfill({ body: Buffer.from(file) }));
    await page.goto(`${url}/?replay=games/1`);
    await page.locator('.transport').waitFor();
    await press(page, 'ArrowLeft End');
    await agreesAt(page, replay.frames);
    await page.getByLabel('Position', { exact: true }).fill('410');
    await agreesAt(page, 410);
    return statOf(page, 'Score');
  });
});

test('Firefox and Chromium meet in a room, each wins a match, and the server agrees', async (context) => {
  const { url } = await site();
  const pages = [await open(context, 'Firefox'), await open(context, 'Chromium')];
  const { id } = (await clientAt(url).post('/api/rooms', { variant: 'corners+gifts' })).body;
  for (const [seat, page] of pages.entries()) {
    await page.goto(`${url}/?room=${id}`);
    // Real keys, as in Firefox `fill` only sets the value, and no `change` follows.
    await page.getByLabel('Your name').selectText();
    await page.keyboard.type(`Seat ${seat}`);
  }
  const results = [];
  for (const [seat, winner] of pages.entries()) {
    const loser = pages[1 - seat];
    for (const page of pages) await click(page, seat === 0 ? 'Ready' : 'Rematch');
    for (const page of pages) await phaseIs(page, 'running');
    await press(loser, 'Space');
    await statBecomes(winner, 'Gifts', '1');
    await press(winner, 'Space Space');
    await winner.getByRole('heading', { name: 'You win' }).waitFor();
    await loser.getByRole('heading', { name: `Seat ${seat} wins` }).waitFor();
    const link = await winner.getByRole('link', { name: 'Watch it again' }).getAttribute('href');
    const { summary } = (await clientAt(url).get(`/api/matches/${link.split('=')[1]}`)).body;
    expect(summary.winner).toBe(seat);
    const { score, pieces, gifts } = summary.players[seat].stats;
    await statBecomes(winner, 'Score', String(score));
    results.push({ score, pieces, gifts });
  }
  expect(results[0]).toMatchObject({ pieces: 2, gifts: 1 });
  expect(results[0]).toEqual(results[1]);
});

test('the studio runs a game again under edited code, words a mistake alike, and keeps the draft', async (context) => {
  const { url } = await site();
  const rule = pluginText('paying', `role: 'scoring', rules: { gravity: 0 }, score(event) { event.points = POINTS; }`);
  const link = await writeFragment(fromText('paying', `${rule}const POINTS = 7`));
  const mistake = await inBoth(context, async (page) => {
    await page.goto(`${url}/studio${link}`);
    await playIn(page);
    await press(page, 'Space Space Space');
    await statBecomes(page, 'Score', '21');
    await page.locator('.cm-content').click();
    await press(page, 'Control+End 0');
    await statBecomes(page, 'Score', '210');
    await page.keyboard.type(' + bonus');
    await eventually(() => errorIn(page)).toContain('bonus');
    await page.goto(`${url}/studio`);
    await eventually(() => errorIn(page)).toContain('bonus');
    return errorIn(page);
  });
  expect(mistake).toMatch(/^paying\.ts:4.*not defined/);
});
