// `when`, `kicks` and `dropPoints`: what a plugin declares in place of code.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { idleHooks } from '../../../core/audit/surprises.ts';
import { BUILT_IN_ACTIONS } from '../../../core/engine/state.ts';
import { outcomeOf } from '../../../core/replay/replay.ts';
import { Session } from '../../../core/timeline/session.ts';
import { sandbox } from '../../../host/package.ts';
import { resolveLocal } from '../../../host/plugins/catalogue.ts';
import { plugin } from '../../support/files.ts';
import { play } from '../../support/game.ts';
import { bar, clearLine, leftOf, probe, speaker, square, tee } from './probe.ts';

const taps = (game, actions: string) => {
  for (const action of actions.split(' ')) game.tap(action);
};

describe('when', () => {
  test('a hook is called only if every part of its condition holds', async () => {
    const game = await probe("when: { lock: { piece: ['T', 'I'], lastMove: 'move' } }, lock(e) { say(e.piece.id); }");
    for (const [piece, keys] of [
      [tee(1, 0), 'left hardDrop'],
      [square(1, 0), 'left hardDrop'],
      [bar(1, 5), 'left hardDrop'],
      [bar(1, 0), 'right hardDrop'],
    ] as const) {
      game.arrange({ board: [], piece });
      taps(game, keys);
    }
    expect(game.said).toEqual(['T', 'I']);
  });

  test('any condition of a list will do, and an empty list is never', async () => {
    const game = await probe(`when: { input: [{ action: 'left' }, { action: 'hold', down: false }], lock: [] },
      input(e) { say(e.action + ' ' + e.down); }, lock() { say('lock'); }`);
    taps(game, 'right left hold hardDrop');
    expect(game.said).toEqual(['left true', 'left false', 'hold false']);
    expect(game.stats.pieces).toBe(1);
  });

  test('each hook has its own facts', async () => {
    const game = await probe(`
      when: { moved: { kind: 'rotate' }, score: { cleared: true }, settled: { cleared: false } },
      moved(e) { say(e.kind); }, score(e) { say(e.rows); }, settled(e) { say(e.rows); }`);
    game.arrange({ piece: tee(3, 9) });
    taps(game, 'left rotateCw hardDrop');
    clearLine(game);
    expect(game.said).toEqual(['rotate', 0, [0]]);
  });

  test('it spares one plugin and not its neighbour', async () => {
    const game = await probe("when: { score: { cleared: true } }, score() { say('picky'); }", {
      after: speaker('eager', "score() { say('eager'); }"),
    });
    game.tap('hardDrop');
    clearLine(game);
    expect(game.said).toEqual(['eager', 'picky', 'eager']);
  });

  test('score has the piece that locked, though no hook heard that lock', async () => {
    const game = await probe("when: { lock: { piece: 'T' } }, lock() {}, score(e) { say(e.piece.id); }");
    for (const piece of [tee(0, 0), square(5, 0)]) {
      game.arrange({ piece });
      game.tap('hardDrop');
    }
    expect(game.said).toEqual(['T', 'O']);
  });

  test('stats can be conditions, and what has changed goes back with the game', async () => {
    const game = await probe(`when: { lock: { nonZero: 'armed' }, settled: { changed: 'lines' } },
      lock(e, game) { say('boom'); game.stats.armed = 0; },
      settled(e, game) { say(game.stats.lines); game.stats.armed = 1; }`);
    game.tap('hardDrop');
    clearLine(game);
    const fork = game.fork();
    taps(fork, 'hardDrop hardDrop');
    fork.close();
    expect(game.said).toEqual([1, 'boom']);
  });

  test('a stat that an earlier plugin sets counts in the same event, if the other parts hold', async () => {
    const arming = speaker('arming', "role: 'randomizer', lock(e, game) { game.stats.armed = 1; }");
    const fields =
      "when: { lock: { nonZero: 'armed', piece: 'T' } }, lock(e, game) { say(e.piece.id); game.stats.armed = 0; }";
    const game = await probe(fields, { after: arming });
    for (const piece of [tee(0, 0), square(5, 0)]) {
      game.arrange({ piece });
      game.tap('hardDrop');
    }
    expect(game.said).toEqual(['T']);
  });

  test('lines that a scoring awards without a clear raise the level and reach the goal at once', async () => {
    const hooks = 'score(e, game) { game.stats.lines += 10; }';
    const speed = await play(`guideline+${plugin('generous', `role: 'scoring', ${hooks}`)}`);
    const goal = await play(
      `sprint:lines=10+${plugin('late', `role: 'scoring', ${hooks.replace('score', 'settled')}`)}`,
    );
    for (const game of [speed, goal]) game.tap('hardDrop');
    expect([speed.stats.level, goal.result?.outcome]).toEqual([2, 'won']);
  });
});

describe('kicks', () => {
  const TABLES = `kicks: [
    { pieces: ['O'], turns: { '0>1': [[2, 0]] } },
    { minSpan: 4, turns: { '0>2': [[-1, 0]] } },
    { turns: { '0>2': [[-9, 0], [3, 0]], '0>3': [] } },
  ],`;
  // With a hook in the stack the guest reads the tables, and without one the host does.
  const HOOKS = ['', 'rotate() {},'];

  test.for(HOOKS)('a piece takes the first table that is for it (%s)', async (hook) => {
    const game = await probe(TABLES + hook);
    const turn = (piece, action: string) => {
      game.arrange({ piece });
      game.tap(action);
      return [leftOf(game), game.piece.rotation];
    };
    expect(turn(square(3, 9), 'rotateCw')).toEqual([5, 1]);
    expect(turn(bar(3, 9), 'rotate180')).toEqual([2, 2]);
    expect(turn(tee(3, 9), 'rotate180')).toEqual([6, 2]);
    // Its table lacks this turn, and the next table is not asked.
    expect(turn(square(3, 9), 'rotate180')).toEqual([3, 2]);
    expect(turn(tee(3, 9), 'rotateCcw')).toEqual([3, 0]);
  });

  test('a table takes its turn between the hooks before and after it, and tryMove sees it', async () => {
    const first = speaker('first', "role: 'randomizer', rotate(e) { say(e.kicks); e.kicks = [[7, 7]]; }");
    const game = await probe(
      `role: 'rotation', kicks: [{ turns: { '0>1': [[1, 0]] } }], rotate(e) { say(e.kicks); e.kicks[0][0]++; },
      tick(e, game) { say(game.tryMove(game.piece, 'rotateCw').x - game.piece.x); }`,
      { after: first },
    );
    game.tick();
    expect(game.said).toEqual([[[0, 0]], [[1, 0]], 2]);
  });
});

test('drop points come in the plugin’s turn, whether or not its hook is called', async () => {
  const fields = "dropPoints: { soft: 3, hard: 10 }, when: { score: { cleared: true } }, score() { say('own'); }";
  const before = speaker('before', "role: 'randomizer', score(e) { e.points = 1000; }");
  const scores = [];
  for (const after of ['', before, speaker('after', 'score(e) { e.points *= 2; }')]) {
    const game = await probe(fields, { after });
    game.arrange({ piece: square(0, 5) });
    taps(game, 'softDrop hardDrop');
    scores.push(game.stats.score, ...game.said);
  }
  expect(scores).toEqual([43, 1043, 86]);
});

test('a game is the same whether the host or the guest does what was declared', () => {
  const listener = plugin('listener', 'rotate() {}, lock() {}, score() {}, settled() {}');
  const keys = fc.array(fc.constantFrom(...BUILT_IN_ACTIONS), { minLength: 150, maxLength: 200 });
  const bases = fc.constantFrom('guideline', 'guideline+srs-plus+pentominoes', 'sprint+four-wide+all-spins');
  fc.assert(
    fc.property(fc.nat(), bases, keys, (seed, base, actions) => {
      const [alone, ...others] = [[base], [`${base}+${listener}`], [base, 'events']].map(([variant, trace]) => {
        const session = new Session(sandbox(), resolveLocal(variant), { seed, trace });
        for (const action of actions) session.tap(action);
        session.close();
        return outcomeOf(session);
      });
      expect(others).toEqual([alone, alone]);
    }),
    { numRuns: 20 },
  );
});

describe('the host’s work on what was declared is paid for in fuel', () => {
  const names = "const names = Array(200).fill('none');";
  const when = 'when: { moved: Array(16).fill({ piece: names }) }, moved() {}';
  const open = (fields: string, count = 1) => {
    const plugins = Array.from({ length: count }, (_, n) => plugin(`long-${n}`, fields, names));
    return new Session(sandbox(), resolveLocal(`tetrominoes+${plugins.join('+')}`), { seed: 1 });
  };

  test.for([when, 'kicks: Array(16).fill({ pieces: names, turns: {} })'])('%s', (fields) => {
    const session = open(fields);
    const { work } = session;
    session.tap('rotateCw');
    expect(session.work - work).toBeGreaterThan(16 * 200);
    session.close();
  });

  test('and ends the game when there is none left, though no hook is ever called', () => {
    const session = open(when, 16);
    for (let i = 0; i < 20_000 && !session.result; i++) session.tap(i % 2 ? 'left' : 'right');
    session.close();
    expect(session.result?.fault.kind).toBe('time');
  });
});

test.for([
  ["kicks: Array(20).fill({ turns: { '0>1': Array(999).fill([0, 0]) } })", 'kicks is over the limit of 64 KB'],
  ["when: { lock: Array(9).fill({ piece: Array(99).fill('x'.repeat(99)) }) }, lock() {}", 'when is over the limit'],
  ['when: { tick: {} }, tick() {}', 'a hook in when must be one of "input", "moved"'],
  ['when: { lock: {} }', 'when.lock is for a hook that this plugin lacks'],
  ["when: { lock: { peice: 'T' } }, lock() {}", 'no field of when.lock named "peice". Did you mean "piece"?'],
  ["when: { score: [{ spin: 'half' }] }, score() {}", 'when.score[0].spin must be one of'],
  ['when: { score: () => true }, score() {}', 'when.score must be an object, not a function'],
  ["kicks: [{ turns: { '0>4': [] } }]", 'as in "0>1", not "0>4"'],
  ["kicks: [{ turns: { '0>1': [[0.5, 0]] } }]", "kicks[0].turns['0>1'][0][0] must be a whole number"],
  ["kicks: { '0>1': [] }", 'kicks must be a list'],
  ['dropPoints: { soft: 0.5 }', 'dropPoints.soft must be a whole number'],
])('%s is refused, with the reason', async ([fields, reason]) => {
  await expect(play(`guideline+${plugin('wrong', fields)}`)).rejects.toThrow(reason);
});

test.for([
  'tick() {}, when: {\ntick: {} }',
  'when: {\nlock: {} }',
  "kicks: [{ turns: { '0>1': [],\n'0->3': [] } }]",
  "kicks: [{ turns: { '0>1': [],\n'0>3': [0, 0] } }]",
])('%j is refused at its second line', async (fields) => {
  await expect(play(`guideline+${plugin('wrong', fields)}`)).rejects.toThrow('wrong.ts:3');
});

test('the note on a hook that never fired points to its condition', () => {
  const { entries } = resolveLocal(
    `guideline+${plugin('shy', "when: { lock: { piece: 't' } }, lock() {}, tick() {}")}`,
  );
  const costs = ['lock', 'tick'].map((hook) => ({ plugin: 'shy', hook, calls: 0, peak: 0, sustained: 0 }));
  expect(idleHooks(entries.at(-1).plugin, costs)).toEqual([
    expect.stringContaining('Check the names in when.lock'),
    expect.stringMatching(/not tested\.$/),
  ]);
});
