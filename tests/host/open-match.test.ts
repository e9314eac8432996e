import { describe, expect, onTestFinished, test } from 'vitest';
import { LocalRound } from '../../core/match/local-round.ts';
import { Referee } from '../../core/match/referee.ts';
import { replayRound } from '../../core/match/replay-round.ts';
import { finish } from '../../core/steps.ts';
import { openMatch, openReplay } from '../../host/index.ts';
import { sandbox } from '../../host/package.ts';
import { resolveLocal } from '../../host/plugins/catalogue.ts';
import { plugin } from '../support/files.ts';

/** Hold sends `message` to `to`, and a board announces what it receives. */
const mailer = (to: string, more = '', top = '') =>
  plugin(
    'mailer',
    `input({ action, down }, game) { if (action === 'hold' && down) game.send('hi', ${to}); },
     receive({ message, sender }, game) { game.announce(message + ' from ' + sender + ' at ' + game.frame); }, ${more}`,
    top,
  );

async function open(variant: string, seats = 2, settings = {}) {
  const match = await openMatch(variant, { seats, ...settings });
  onTestFinished(() => match.close());
  return match;
}

const heard = ({ games }) => games.map(({ announcements }) => announcements);
function topOut(game) {
  while (!game.result) game.tap('hardDrop');
}

describe('messages', () => {
  test.each([
    ["'target'", [[], ['hi from 0 at 16'], []]],
    ["'all'", [[], ['hi from 0 at 16'], ['hi from 0 at 16']]],
    ['2', [[], [], ['hi from 0 at 16']]],
    ["'match'", [[], [], []]],
  ])('one sent to %s takes six frames, with or without match hooks', async (to, expected) => {
    for (const hooks of ['', 'match: { start() {} }']) {
      const match = await open(`guideline+${mailer(to, hooks)}`, 3);
      match.tick(10);
      match.games[0].tap('hold');
      match.tick(5);
      expect(heard(match).flat()).toEqual([]);
      match.tick();
      expect(heard(match)).toEqual(expected);
    }
  });

  test('route may redirect a message and rewrite it', async () => {
    const hooks = `match: { route(event) { event.message += event.plugin + event.to; event.to = [event.from, 2]; } }`;
    const match = await open(`guideline+${mailer("'target'", hooks)}`, 3);
    match.games[0].tap('hold');
    match.tick(6);
    expect(heard(match)).toEqual([['himailer1 from 0 at 6'], [], ['himailer1 from 0 at 6']]);
  });

  test('tell comes from -1, and the match shares no variable with a board', async () => {
    const hooks = `ready() { count = 5; }, match: { start(_, match) { match.after(30, () => match.tell(1, count)); } }`;
    const match = await open(`guideline+${mailer('0', hooks, 'let count = 0;')}`);
    match.tick(36);
    expect(heard(match)).toEqual([[], ['0 from -1 at 36']]);
    const replay = await openReplay(match.games[1].replay());
    expect(replay.at(36).announcements).toEqual(['0 from -1 at 36']);
  });
});

test('a board knows its seat, and so does its replay', async () => {
  const match = await open(
    `guideline+${plugin('place', 'ready(_, game) { game.stats.score = 10 * game.seat + game.seats; }')}`,
    3,
  );
  expect(match.games.map(({ stats }) => stats.score)).toEqual([3, 13, 23]);
  expect((await openReplay(match.games[2].replay())).at(0).stats.score).toBe(23);
});

describe('the result', () => {
  test('of boards whose time is up together, the higher score wins', async () => {
    const match = await open('ultra:seconds=2');
    match.games[1].tap('hardDrop');
    match.tick(119);
    expect(match.result).toBeNull();
    match.tick();
    expect(match.result).toEqual({ winners: [1] });
  });

  test('judge is asked once a second, and sees the stats as of that frame', async () => {
    const rules = plugin(
      'three',
      `match: { judge(event, match) {
         match.show('Asked', match.frame);
         for (const { seat, stats } of match.seats) match.show('Pieces', stats.pieces, seat);
         const first = match.seats.find(({ stats }) => stats.pieces >= 2);
         if (first) event.winners = [first.seat];
       } }`,
    );
    const match = await open(`guideline+${rules}`);
    match.games[1].tap('hardDrop');
    match.tick(70);
    expect([match.fields, match.fieldsOf(1), match.result]).toEqual([{ Asked: 60 }, { Pieces: 1 }, null]);
    match.games[1].tap('hardDrop');
    match.tick(50);
    expect(match.result).toEqual({ winners: [1] });
  });

  test('a knock-out ends a board, which then takes no input', async () => {
    const rules = plugin(
      'axe',
      `match: { start(_, match) { match.after(10, () => match.knockOut(0, 'axed')); },
                ended({ seat }, match) { match.show('Out', match.seats[seat].result.reason); } }`,
    );
    const match = await open(`guideline+${rules}`, 3);
    match.tick(10);
    match.games[0].tap('hardDrop');
    expect([match.games[0].result, match.games[0].stats.pieces]).toEqual([{ outcome: 'lost', reason: 'axed' }, 0]);
    expect([match.fields, match.result]).toEqual([{ Out: 'axed' }, null]);
  });

  test('a judge that never decides gives a draw once all have ended', async () => {
    const match = await open(`guideline+${plugin('mute', 'match: { judge(event) { event.winners = null; } }')}`);
    topOut(match.games[0]);
    match.tick(120);
    expect(match.result).toBeNull();
    topOut(match.games[1]);
    match.tick();
    expect(match.result).toEqual({ winners: [0, 1] });
  });
});

describe('mistakes', () => {
  test.each([
    ['judge(event) { event.winners = [7]; }', /event\.winners\[0\]/],
    ['judge() { for (;;); }', /match\.judge/],
    ['judge(_, match) { match.knockout(0); }', /Did you mean "knockOut"/],
    ["start(_, match) { match.every(1, () => match.tell('all', 'x'.repeat(4000))); }", /faster than the limit/],
  ])('%s is reported', async (hook, words) => {
    const match = await open(`guideline+${plugin('bad', `match: { ${hook} }`)}`);
    expect(() => match.tick(60)).toThrow(words);
  });

  test('a mistyped hook, a wrong count of seats and the tick of one board are refused', async () => {
    await expect(open(`guideline+${plugin('typo', 'match: { judeg() {} }')}`)).rejects.toThrow(/Did you mean "judge"/);
    await expect(open('guideline', 100)).rejects.toThrow(/seats/);
    const { games } = await open('guideline');
    expect(() => games[0].tick()).toThrow(/match's tick/);
  });
});

describe('the hooks are a function of the logs', () => {
  const diary = plugin(
    'diary',
    `lock(_, game) { game.send(game.stats.pieces, 'match'); },
     match: {
       route({ from, message }, match) { note(from, message, match.frame, match.random(), match.seats.map(({ stats }) => stats.score)); },
       ended({ seat }, match) { note(seat, match.frame); },
       judge(_, match) { match.show('Sum', sum); if (match.frame === 120) match.knockOut(2, 'late'); },
     }`,
    'let sum = 0; function note(...all) { for (const each of JSON.stringify(all)) sum = (sum * 31 + each.charCodeAt(0)) % 1e9; }',
  );
  const stack = () => resolveLocal(`guideline+${diary}`);
  const drops = (seat: number, from: number, to: number) =>
    Array.from({ length: to - from }, (_, n) => from + n)
      .filter((frame) => frame % (13 + 4 * seat) === 0)
      .flatMap((frame) => [1, 0].map((down) => [16 * frame, 'hardDrop', down]));

  /** Seat 1's inputs arrive `lag` frames late. */
  function played(lag: number) {
    const own = stack();
    const referee = new Referee(
      { seed: 3, stack: own, seats: [0, 1, 2].map(() => ({ stack: own, pace: null })) },
      () => {},
    );
    finish(referee.open(sandbox()));
    for (let clock = 6; !referee.record; clock += 6) {
      for (const seat of referee.seats) {
        const frame = clock - (seat.number === 1 ? lag : 0);
        if (frame > 0)
          seat.take({ type: 'play', round: 1, frame, inputs: drops(seat.number, frame - 6, frame) }, clock);
      }
      referee.clock = clock;
      finish(referee.advance(clock));
    }
    return referee.record;
  }

  test('however late the inputs arrive, and again from the record', () => {
    const [prompt, late] = [played(0), played(48)];
    expect([late.verdict, late.fields]).toEqual([prompt.verdict, prompt.fields]);
    expect(prompt.verdict.results[2]).toEqual({ outcome: 'lost', reason: 'late' });
    const own = stack();
    for (const record of [prompt, late])
      expect(finish(replayRound(sandbox(), { stack: own, stacks: [own, own, own] }, record))).toEqual({
        verdict: record.verdict,
        fields: record.fields,
      });
  });

  test('a round that someone left replays too', () => {
    const own = stack();
    const round = new LocalRound(sandbox(), { seed: 1, stack: own, seats: [{ bot: null }, { bot: { pace: 3 } }] });
    round.tick(70);
    round.seats[0].forfeit(70);
    round.tick();
    const { verdict, fields } = round.record;
    expect(verdict.results[0].reason).toBe('left');
    expect(finish(replayRound(sandbox(), { stack: own, stacks: [own, own] }, round.record))).toEqual({
      verdict,
      fields,
    });
  });
});

describe("when the bots' time runs out", () => {
  /** Nobody tops out, and only seat 0 has the better score. It is out after a second. */
  const idle = (more = '') =>
    plugin(
      'idle',
      `playable: true, use: ['tetrominoes', 'bag'], rules: { gravity: 0 },
       ready(_, game) {
         game.stats.score = [900, 100, 200][game.seat];
         if (game.seat === 0) game.after(60, () => game.end('lost'));
       },
       settled(_, game) { for (let y = 0; y < 8; y++) game.board.removeRow(0); }, ${more}`,
    );

  /** The winners, once the record has been found to replay. */
  function winnersOf(variant: string) {
    const stack = resolveLocal(variant);
    const bot = { pace: 0.2, level: 1 };
    const round = new LocalRound(sandbox(), { seed: 1, stack, seats: [{ bot: null }, { bot }, { bot }] });
    round.tick(100 * 60);
    expect(round.frame).toBeGreaterThan(90 * 60);
    const { verdict, fields = {} } = round.record;
    const again = finish(replayRound(sandbox(), { stack, stacks: [stack, stack, stack] }, round.record));
    expect(again).toEqual({ verdict, fields });
    return verdict.winners;
  }

  test('the judge has the last word, so a score that no bot has passed wins', () => {
    expect(winnersOf(`${idle()}+score-attack`)).toEqual([0]);
  });

  test('the proposal stands if the judge would play on', () => {
    expect(winnersOf(idle('match: { judge(event) { event.winners = null; } }'))).toEqual([2]);
  });

  test('a board that was knocked out is not in the running', () => {
    const hooks = `match: {
      start(_, match) { match.after(90 * 60, () => match.knockOut(2, 'late')); },
      judge(event) { event.winners = null; },
    }`;
    expect(winnersOf(idle(hooks))).toEqual([1]);
  });
});
