import { expect, test } from 'vitest';
import { judgeByRanking, propose } from '../../../core/match/verdict.ts';

/** "a 100 lost" is a board of side a that lost at frame 100; "b" is one still playing. */
function verdictOf(...boards: string[]) {
  const standings = boards.map((board, seat) => {
    const [side, endedAt, outcome, reason = 'itself'] = board.split(' ');
    return {
      side,
      endedAt: Number(endedAt),
      result: outcome ? { outcome, reason } : null,
      stats: { score: seat >> 1 },
    };
  });
  return propose(standings, { by: [['score', 'high']] });
}

test.each([
  ['nobody is out', ['a', 'b'], undefined],
  ['two of three still stand', ['a 50 lost', 'b', 'c'], undefined],
  ['the last one standing wins', ['a 50 lost', 'b'], [1]],
  ['the later knockout wins', ['a 50 lost', 'b 45 lost'], [0]],
  ['knockouts in one frame share the round', ['a 50 lost', 'b 50 lost', 'c 10 lost'], [0, 1]],
  ['leaving shares nothing', ['a 50 lost left', 'b 50 lost'], [1]],
  ['a board that wins ends the round', ['a', 'b 50 won', 'c'], [1]],
  ['of boards that win together, the best by the ranking', ['a 50 won', 'b 50 won', 'c 50 won', 'd 51 won'], [2]],
  ['equals that win together share the round', ['a 50 won', 'b 50 won', 'c'], [0, 1]],
  ['a team wins with its fallen', ['a 10 lost', 'b 20 lost', 'a', 'b 30 lost'], [0, 2]],
  ['a team plays on while one of it stands', ['a 10 lost', 'b 20 lost', 'a', 'b'], undefined],
  ['one side alone plays on', ['a 10 lost', 'a'], undefined],
  ['one side alone loses together', ['a 10 lost', 'a 20 lost'], []],
])('%s', (_, boards, winners) => {
  expect(verdictOf(...boards)?.winners).toEqual(winners);
});

test('every seat gets a result that agrees with the verdict', () => {
  expect(verdictOf('a 10 lost', 'a 50 won', 'b', 'c 5 lost blocked').results).toEqual([
    { outcome: 'won', reason: 'team' },
    { outcome: 'won', reason: 'itself' },
    { outcome: 'lost', reason: 'beaten' },
    { outcome: 'lost', reason: 'blocked' },
  ]);
});

test.each([
  [
    'the ranking comes first',
    [
      { misses: 2, score: 9 },
      { misses: 1, score: 1 },
    ],
    [1],
    'ahead',
  ],
  [
    'the score breaks a tie',
    [
      { misses: 1, score: 9 },
      { misses: 1, score: 1 },
    ],
    [0],
    'ahead',
  ],
  ['equal boards draw', [{ score: 1 }, { score: 1 }], [0, 1], 'draw'],
])('out of time, %s', (_, stats, winners, reason) => {
  const boards = stats.map((each, seat) => ({ side: `${seat}`, frame: 99, result: null, stats: each }));
  const fallen = { side: '2', frame: 9, result: { outcome: 'lost', reason: 'blocked' }, stats: { score: 99 } };
  const verdict = judgeByRanking([...boards, fallen], { by: [['misses', 'low']], winnersOnly: false });
  expect([verdict.winners, verdict.results[winners[0]].reason]).toEqual([winners, reason]);
});
