import { expect, test } from 'vitest';
import { BOT_LEVELS } from '../../../core/match/bot-levels.ts';
import { botAt, openRound } from '../../support/referee.ts';

const PERSON = { pace: null };

function boardsOf(seed: number, occupant) {
  const { referee, play } = openRound('guideline', seed, [occupant, occupant]);
  play(8);
  return referee.seats.map(({ session }) => session.state.board.styles.join(''));
}

test.each([botAt(2), { pace: 2 }])(
  'two bots of %o build different boards, and the same again from that seed',
  (bot) => {
    const [first, second] = boardsOf(1, bot);
    expect(first).not.toBe(second);
    expect(boardsOf(1, bot)).toEqual([first, second]);
  },
);

test('each level keeps its pace', () => {
  const levels = BOT_LEVELS.map((_, index) => botAt(index + 1));
  const { referee, play } = openRound('guideline', 1, levels);
  // Bots begin one after another.
  play(1);
  const before = referee.seats.map(({ stats }) => stats.pieces);
  play(8);
  for (const [seat, { pace }] of BOT_LEVELS.entries())
    expect(Math.abs(referee.seats[seat].stats.pieces - before[seat] - 8 * pace)).toBeLessThan(3);
});

test('a bot makes more mistakes as its stack rises', () => {
  const [{ bot, session }] = openRound('guideline', 1, [botAt(3), PERSON]).referee.seats;
  const usual = BOT_LEVELS[2].mistakes;
  expect(bot.mistakes).toBe(usual);
  session.state.board.set(0, 19, { color: '#888888' }, 0);
  expect(bot.mistakes).toBeCloseTo(4 * usual);
});

test('bots tire only once no person is in play', () => {
  const { referee, play } = openRound('zen', 1, [PERSON, { pace: 0.5 }, { pace: 0.5 }]);
  const [person, { bot }] = referee.seats;
  play(30);
  expect(bot.mistakes).toBe(0);
  person.forfeit(referee.clock);
  play(10);
  expect(bot.mistakes).toBe(0);
  play(20);
  expect(bot.mistakes).toBe(1);
});

test('tired bots knock themselves out of a game that has no attacks', () => {
  const { verdict } = openRound('guideline', 1, [{ pace: 2 }, { pace: 2 }]).play(120);
  expect(verdict.results.map(({ reason }) => reason)).toContain('lastStanding');
});

test('a game that cannot be lost goes to the bot that is ahead after 90 seconds', () => {
  const { verdict, boards } = openRound('zen', 1, [botAt(1), botAt(2)]).play(120);
  expect(verdict.results).toEqual([
    { outcome: 'lost', reason: 'beaten' },
    { outcome: 'won', reason: 'ahead' },
  ]);
  expect(Math.round(boards[0].frames / 60)).toBe(90);
});
