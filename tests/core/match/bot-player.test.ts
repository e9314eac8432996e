import { expect, test, vi } from 'vitest';
import { Bot } from '../../../core/bot/bot.ts';
import { testRooms } from '../../support/rooms.ts';

test('a bot whose plugins arrive after its round has begun plays from then on', async () => {
  const { open, joinBot, begin, pass, stackOf } = testRooms();
  const id = await open('guideline');
  let hasPlugins = false;
  const late = await joinBot(id, 3, {}, { stackOf: (pinned) => (hasPlugins ? stackOf(pinned) : undefined) });
  await begin(late, await joinBot(id, 1));
  expect(late.bot.prediction).toBeUndefined();
  hasPlugins = true;
  await pass(2000);
  expect(late.bot.prediction.session.game.stats.pieces).toBeGreaterThan(3);
});

test('one bot plays on through a correction', async () => {
  const { open, joinBot, begin, pass } = testRooms();
  const id = await open('guideline');
  const playerFor = vi.fn((session) => new Bot(session));
  const astray = await joinBot(id, 3, {}, { playerFor });
  await begin(astray, await joinBot(id, 1));
  await pass(1000);
  const { prediction } = astray.bot;
  prediction.session.state.addToStat(0, 1_000_000);
  await pass(3000);
  expect([prediction.corrections, playerFor.mock.calls.length]).toEqual([1, 1]);
  expect(prediction.session.game.stats.pieces).toBeGreaterThan(8);
});

test('bots of one pace play different games, and lose once their stamina has run out', async () => {
  const { open, joinBot, begin, result } = testRooms();
  const id = await open('guideline+versus');
  const bots = [await joinBot(id, 4, {}, { stamina: 0 }), await joinBot(id, 4, {}, { stamina: 0 })];
  await begin(...bots);
  const { winners, players } = await result(bots[0]);
  expect(winners).toHaveLength(1);
  expect(players[0].stats).not.toEqual(players[1].stats);
});
