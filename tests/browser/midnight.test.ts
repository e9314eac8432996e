import { expect, test } from 'vitest';
import { DAY_MS } from '../../host/store/periods.ts';
import { phaseIs } from '../support/browser.ts';
import { click, drop, oneDrop, siteWithClock, visit } from './scores-support.ts';

test("tabs that are left open over midnight finish the old day's try, and then take up the new day", async (context) => {
  const games = { 'odd.ts': oneDrop('odd', 1), 'even.ts': oneDrop('even', 2) };
  const { url, clock, visitor } = await siteWithClock({ daily: ['even', 'odd'] }, games);
  clock.now += DAY_MS - 1000;

  const game = await visit(context);
  const board = await game.context().newPage();
  await board.goto(`${url}/?screen=daily`);
  await board.getByText('January 1, 2026').waitFor();
  await game.goto(`${url}/?screen=challenge`);
  await game.locator('.standing').getByText('Ranked', { exact: true }).waitFor();
  await phaseIs(game, 'running');

  clock.now += DAY_MS / 2;
  await board.getByText('January 2, 2026').waitFor();
  await drop(game);
  await game.getByText('You are number 1.').waitFor();
  await click(game, 'Play again');
  await game.getByRole('heading', { name: 'Daily: Odd' }).waitFor();
  await game.locator('.standing').getByText('Ranked', { exact: true }).waitFor();
  const scoresOn = async (date: string) =>
    (await visitor().get(`/api/daily?date=${date}`)).body.rows.map(({ stats }) => stats.score);
  expect([await scoresOn('2026-01-01'), await scoresOn('2026-01-02')]).toEqual([[2], []]);
});
