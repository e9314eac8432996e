import { expect, test } from 'vitest';
import { judge, judgeByRanking } from '../../../core/match/verdict.ts';

/** "a 100 lost" is a board of side a that lost at frame 100; "b 90" is one still playing at frame 90. */
function verdictOf(...boards: string[]) {
  return judge(
    boards.map((board) => {
      const [side, frame, outcome, reason = 'itself'] = board.split(' ');
      return { side, frame: Number(frame), result: outcome ? { outcome, reason } : null };
    }),
  );
}

test.each([
  ['nobody is out', ['a 100', 'b 100'], undefined],
  ['two of three still stand', ['a 50 lost', 'b 100', 'c 100'], undefined],
  ['the last one standing wins', ['a 50 lost', 'b 51'], [1]],
  ['a board that is behind may yet lose sooner', ['a 50 lost', 'b 40'], undefined],
  ['the later knockout wins, whichever was heard first', ['a 50 lost', 'b 45 lost'], [0]],
  ['knockouts in one frame share the round', ['a 50 lost', 'b 50 lost', 'c 10 lost'], [0, 1]],
  ['leaving shares nothing', ['a 50 lost left', 'b 50 lost'], [1]],
  ['a board that wins ends the round', ['a 60', 'b 50 won', 'c 60'], [1]],
  ['a board that is behind may yet win sooner', ['a 30', 'b 50 won'], undefined],
  ['wins at about the same moment are shared', ['a 53 won', 'b 50 won', 'c 70 won'], [0, 1]],
  ['a team wins with its fallen', ['a 10 lost', 'b 20 lost', 'a 99', 'b 30 lost'], [0, 2]],
  ['a team plays on while one of it stands', ['a 10 lost', 'b 20 lost', 'a 99', 'b 99'], undefined],
])('%s', (_, boards, winners) => {
  expect(verdictOf(...boards)?.winners).toEqual(winners);
});

test('every seat gets a result that agrees with the verdict', () => {
  expect(verdictOf('a 10 lost', 'a 50 won', 'b 60', 'c 5 lost blocked').results).toEqual([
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
