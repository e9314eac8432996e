// Matches with rules of their own, as two pages, the server and the stored match each have them.

import { expect, test } from 'vitest';
import { replayRound } from '../../core/match/replay-round.ts';
import { unpin } from '../../core/match/stacks.ts';
import { finish } from '../../core/steps.ts';
import { sandbox } from '../../host/package.ts';
import { openPage, PHONE, phaseIs, siteWith, statOf } from '../support/browser.ts';
import { pluginText } from '../support/files.ts';
import { clientAt } from '../support/server-client.ts';
import { button } from './studio-support.ts';
import { eventually, expectAccessible, statBecomes } from './support.ts';

const STILL = 'rules: { gravity: 0 },';
const site = siteWith({
  /** Each piece pulls the rope, and a lead of two wins. */
  'tug.ts': pluginText(
    'tug',
    `${STILL}
    lock(event, game) { game.send(1, 'match'); },
    match: {
      route(event, match) {
        pulls[event.from]++;
        match.show('Rope', { value: 2 + pulls[0] - pulls[1], max: 4 });
        match.show('Pulls', pulls[event.from], event.from);
      },
      judge(event) { if (Math.abs(pulls[0] - pulls[1]) >= 2) event.winners = [pulls[0] > pulls[1] ? 0 : 1]; },
    },`,
    'const pulls = [0, 0];',
  ),
  /** Whoever locks a piece is out. Once two are, everyone has lost. */
  'statues.ts': pluginText(
    'statues',
    `${STILL}
    lock(event, game) { game.send(1, 'match'); },
    match: {
      route(event, match) { match.knockOut(event.from, 'You moved.'); },
      judge(event, match) { event.winners = match.seats.filter((seat) => seat.result).length > 1 ? [] : null; },
    },`,
  ),
});

const heading = (page, name: string) => page.getByRole('heading', { name, exact: true }).waitFor();
const valueIn = (within, label: string) => () => within.locator(`div:has(> dt:text-is("${label}")) dd`).textContent();
const boardOf = (page, name: string) => page.locator('.rival', { hasText: name });

/** Seats Ada, then Bo on a phone, then Cy, and starts their match. */
async function begin(context, variant: string, count = 2) {
  const pages = [];
  while (pages.length < count) pages.push(await openPage(context, pages.length === 1 ? PHONE : {}));
  const url = await site();
  const { id } = (await clientAt(url).post('/api/rooms', { variant })).body;
  for (const [seat, page] of pages.entries()) {
    await page.goto(`${url}/?room=${id}`);
    await page.getByLabel('Your name').fill(['Ada', 'Bo', 'Cy'][seat]);
  }
  for (const page of pages) await button(page, 'Ready').click();
  await Promise.all(pages.map((page) => phaseIs(page, 'running')));
  return pages;
}

/** Gives the stored match, once its logs alone have led to the verdict and the fields that the server recorded. */
async function judgeAgain(page) {
  const server = clientAt(await site());
  const address = await page.getByRole('link', { name: 'Watch it again' }).getAttribute('href');
  const stored = (await server.get(`/api/matches/${address.split('=')[1]}`)).body;
  const load = async (pinned) =>
    unpin(
      pinned,
      await Promise.all(pinned.plugins.map(async ({ hash }) => (await server.get(`/api/code/${hash}`)).body)),
    );
  const stacks = { stack: await load(stored.stack), stacks: await Promise.all(stored.stacks.map(load)) };
  const [round] = stored.rounds;
  expect(finish(replayRound(sandbox(), stacks, round))).toEqual({ verdict: round.verdict, fields: round.fields ?? {} });
  return { ...stored, address: new URL(address, await site()).href };
}

async function watchToTheEnd(page, address: string) {
  await page.goto(address);
  await page.getByLabel('Speed').selectOption('8');
  await page.locator('.placings').waitFor();
}

test('two pages play score attack on NES, and agree with the server and the stored match', async (context) => {
  const [ada, bo] = await begin(context, 'nes:level=9+score-attack');
  // Pushing pieces down scores. So Ada tops out first, with points, and Bo outlasts her with none.
  while (await ada.locator('.game[data-phase="running"]').count())
    await ada.keyboard.press('ArrowDown', { delay: 300 });
  await heading(ada, 'You win');
  await heading(bo, 'Ada wins');

  const { summary, rounds, address } = await judgeAgain(ada);
  const top = summary.players[0].stats.score;
  expect(rounds[0].fields).toEqual({ 'Top score': top });
  for (const page of [ada, bo]) await eventually(valueIn(page.getByLabel('The match'), 'Top score')).toBe(String(top));
  expect(summary.players.map(({ result }) => result.outcome)).toEqual(['won', 'lost']);
  expect(summary.players[0].stats.score).toBeGreaterThan(summary.players[1].stats.score);
  for (const [seat, page] of [ada, bo].entries())
    await statBecomes(page, 'Score', summary.players[seat].stats.score.toLocaleString('en'));
  await watchToTheEnd(bo, address);
  await heading(bo, 'Ada wins');
  await eventually(valueIn(bo.getByLabel('The match'), 'Top score')).toBe(String(top));
});

test('two pages play a match plugin from the folder, and see what it shows as the stored match does', async (context) => {
  const [ada, bo] = await begin(context, 'guideline+tug');
  await ada.keyboard.press('Space');
  for (const page of [ada, bo]) await eventually(valueIn(page.getByLabel('The match'), 'Rope')).toBe('3 / 4');
  await statBecomes(ada, 'Pulls', '1');
  await eventually(valueIn(boardOf(bo, 'Ada'), 'Pulls')).toBe('1');
  await eventually(valueIn(ada.getByLabel('Your pace'), 'Pieces/s')).toMatch(/^(?!0\.00)\d\.\d\d$/);
  expect((await boardOf(bo, 'Ada').locator('canvas').boundingBox()).width).toBeGreaterThanOrEqual(60);
  await ada.reload();
  await statBecomes(ada, 'Pulls', '1');
  await eventually(valueIn(ada.getByLabel('The match'), 'Rope')).toBe('3 / 4');
  for (const count of ['1', '2', '3']) {
    await bo.keyboard.press('Space');
    await statBecomes(bo, 'Pulls', count);
  }
  await heading(bo, 'You win');
  await heading(ada, 'Bo wins');

  const { summary, rounds, address } = await judgeAgain(bo);
  expect(summary.players[1].result).toEqual({ outcome: 'won', reason: 'judged' });
  expect(rounds[0].fields).toEqual({ Rope: { value: 0, max: 4 } });
  for (const [seat, page] of [ada, bo].entries())
    expect(await statOf(page, 'Score')).toBe(String(summary.players[seat].stats.score));

  await watchToTheEnd(ada, address);
  await heading(ada, 'Bo wins');
  await eventually(valueIn(ada.getByLabel('The match'), 'Rope')).toBe('0 / 4');
  await eventually(valueIn(boardOf(ada, 'Bo'), 'Pulls')).toBe('3');
});

test('a player who is knocked out follows another, and the stored match hides its result until asked', async (context) => {
  const [ada, bo, cy] = await begin(context, 'guideline+statues', 3);
  await ada.keyboard.press('Space');
  await ada.getByText('You moved.').waitFor();
  await button(ada, 'Watch the others').click();
  await button(ada, 'Follow Cy').click();
  await ada.locator('[data-large]').getByRole('img', { name: 'The board of Cy' }).waitFor();
  await eventually(valueIn(ada.locator('[data-large]'), 'Pieces/s')).toBe('0.00');
  await expectAccessible(ada);
  await bo.keyboard.press('Space');
  for (const page of [ada, bo, cy]) await heading(page, 'Everyone loses');

  // With the page's clock stopped, nothing plays to its end.
  const { address } = await judgeAgain(cy);
  await cy.addInitScript(() => {
    window.requestAnimationFrame = () => 0;
  });
  await cy.goto(address);
  const replay = await boardOf(cy, 'Ada').getByRole('link', { name: 'Replay' }).getAttribute('href');
  expect(await cy.locator('.placings').count()).toBe(0);
  await button(cy, 'Show the result').dispatchEvent('click');
  await heading(cy, 'Everyone loses');
  await cy.goto(new URL(replay, address).href);
  await button(cy, 'Show the result').waitFor();
  expect(await cy.locator('.clock').textContent()).not.toContain('/');
  await button(cy, 'Show the result').dispatchEvent('click');
  await cy.locator('.clock', { hasText: '/' }).waitFor();
});
