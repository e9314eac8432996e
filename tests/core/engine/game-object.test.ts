import { describe, expect, test } from 'vitest';
import { plugin } from '../../support/files.ts';
import { play } from '../../support/game.ts';
import { bottomOf, clearLine, framesToLock, leftOf, probe, saying, speaker, square } from './probe.ts';

/** Runs `body` in the first tick, with a square at (4, 10). */
async function inTick(body, position = {}, fields = '') {
  const game = await probe(`${fields} tick(e, g) { if (g.frame === 1) { ${body} } }`);
  game.arrange({ piece: square(4, 10), ...position });
  game.tick();
  return game;
}

describe('board', () => {
  test('outside it, get is null, blocked is true and set is an error', async () => {
    const game = await inTick(
      'for (const [x, y] of [[-1, 1], [10, 0], [0, -1], [0, 40], [0, 39]]) say([g.board.get(x, y), g.board.blocked(x, y)]);',
      { board: ['#........#', '#........#'] },
    );
    expect(game.said).toEqual([...Array(4).fill([null, true]), [null, false]]);
    for (const at of ['10, 0', '0, -1', '0, 40', '0.5, 0'])
      await expect(inTick(`g.board.set(${at}, grey);`)).rejects.toThrow('board.set');
  });

  test('rows are inserted at the floor or at a given row, and removed without scoring', async () => {
    const row = (x) => `Array.from({ length: 10 }, (_, x) => (x === ${x} ? grey : null))`;
    const game = await inTick(`g.board.insertRow(${row(1)}); g.board.insertRow(${row(2)}, 2); g.board.removeRow(1);`, {
      board: ['#.........', '.........#'],
    });
    expect([game.picture(), game.stats.lines]).toEqual([['#.........', '..#.......', '.#........'], 0]);
  });

  test('a rising stack lifts the piece only if it overlaps', async () => {
    const rise = 'g.board.insertRow(Array.from({ length: 10 }, (_, x) => (x ? grey : null)));';
    expect(bottomOf(await inTick(rise))).toBe(10);
    expect(bottomOf(await inTick(rise, { piece: square(4, 0) }))).toBe(1);
    expect(bottomOf(await inTick('g.board.set(4, 11, grey);'))).toBe(12);
  });

  test('settle drops cells at once', async () => {
    const game = await inTick(`g.board.settle('sticky'); say(g.board.blocked(0, 0));`, {
      board: ['##........', '#.........', '..........'],
    });
    expect([game.said, game.picture()]).toEqual([[true], ['##........', '#.........']]);
  });
});

describe('piece, queue and held', () => {
  test('an assigned piece that overlaps is lifted until free', async () => {
    const game = await inTick(`g.piece = { id: 'I', x: 0, y: 0, rotation: 0 }; say(g.piece.y);`, {
      board: ['#.........', '#.........'],
    });
    expect([game.said, game.piece.id, bottomOf(game)]).toEqual([[2], 'I', 2]);
  });

  test('assigning null brings the next piece without a lock', async () => {
    const game = await inTick('g.piece = null;', { queue: ['T'] });
    expect([game.piece.id, game.stats.pieces]).toEqual(['T', 0]);
  });

  test.each([
    [`paint: [{ tag: 'a' }]`, 'rotate'],
    ['x: 0', 'move'],
  ])('assigning %s after a turn makes the last move %s', async (change, kind) => {
    const game = await probe(`tick(e, g) { g.piece = { ...g.piece, ${change} }; }, lock(e) { say(e.lastMove.kind); }`);
    game.arrange({ piece: square(4, 0) });
    game.tap('rotateCw');
    game.tick(30);
    expect(game.said).toEqual([kind]);
  });

  test('a piece that a plugin moves to a new lowest row restarts the lock delay', async () => {
    const game = await probe(
      `rules: { lockReset: 'step' }, tick(e, g) { if (g.frame === 21) g.piece = { ...g.piece, x: 5, y: 0 }; }`,
    );
    game.arrange({ board: ['#.........'], piece: square(0, 1) });
    expect(framesToLock(game)).toBe(50);
  });

  test('a short queue is refilled, a long one is kept, and the held piece can be set', async () => {
    const game = await inTick(`g.queue = [{ id: 'Z' }]; g.held = { id: 'S' }; say([g.queue[0], g.held]);`);
    expect([game.said, game.queue.length, game.queue[0], game.held]).toEqual([
      [[{ id: 'Z' }, { id: 'S' }]],
      14,
      'Z',
      'S',
    ]);
    expect((await inTick(`g.queue = Array(30).fill({ id: 'Z' });`)).queue).toHaveLength(30);
  });

  test('cellsOf and fits answer for any piece', async () => {
    const game = await inTick(
      `const piece = { id: 'O', x: 8, y: 0, rotation: 0 }; say([g.cellsOf(piece), g.fits(piece), g.fits({ ...piece, x: 9 }), g.fits({ ...piece, x: 0 })]);`,
      { board: ['#.........'] },
    );
    expect(game.said).toEqual([
      [
        [
          [8, 1],
          [9, 1],
          [8, 0],
          [9, 0],
        ],
        true,
        false,
        false,
      ],
    ]);
  });

  test('definePiece adds a piece outside the set, or replaces one wherever it is', async () => {
    const game =
      await inTick(`g.definePiece({ id: 'dot', shape: ['#'] }); g.queue = [{ id: 'dot' }]; g.definePiece({ id: 'O', shape: ['##'] });
      say([g.pieces.length, g.pieces[1].states[0].length, g.definitionOf('dot').states[0]]);`);
    expect([game.said, game.piece.cells.length]).toEqual([[[7, 2, [[0, 0]]]], 2]);
    game.tap('hardDrop');
    expect([game.piece.id, game.queue.includes('dot')]).toEqual(['dot', false]);
  });
});

describe('timers and deferred calls', () => {
  test('after and every fire on their frames until cancelled', async () => {
    const game = await probe(
      `setup(e, g) { const stop = g.every(4, () => say(g.frame)); g.after(10, () => { say('ten'); stop(); }); g.after(3, () => say('never'))(); }`,
    );
    game.tick(9);
    expect(game.said).toEqual([4, 8]);
    game.tick(20);
    expect(game.said).toEqual([4, 8, 'ten']);
  });

  test('act waits for the event to end, skips input and does not repeat', async () => {
    const game = await inTick(`g.act('left'); g.act('left'); say(g.piece.x);`, {}, saying('input'));
    game.tick(30);
    expect([game.said, leftOf(game)]).toEqual([[4], 2]);
  });

  test('runClears clears without a piece, and settles once for each call', async () => {
    const fields = 'score(e) { say([e.piece, e.spin, e.softDrop, e.hardDrop, e.rows]); }, settled(e) { say(e.rows); },';
    const game = await inTick(`g.runClears(); g.runClears(); say('later');`, { board: ['##########'] }, fields);
    expect(game.said).toEqual(['later', [null, 'none', 0, 0, [0]], 1, 0]);
    expect([game.stats.lines, game.stats.pieces, bottomOf(game)]).toEqual([1, 0, 10]);
  });

  test('calls that set each other off for ever are a fault', async () => {
    const game = await probe('settled(e, g) { g.runClears(); }');
    expect(() => game.tap('hardDrop')).toThrow('no time can pass');
  });

  test('the first end counts, and the points of its score event are added', async () => {
    const after = speaker('late', `score(e, g) { e.points += 1; g.end('lost', 'second'); }, ${saying('settled')}`);
    const game = await probe(`score(e, g) { g.end('won', 'first'); e.points += 10; }`, { after });
    clearLine(game);
    expect([game.result, game.stats.score, game.piece, game.said]).toEqual([
      { outcome: 'won', reason: 'first' },
      11,
      null,
      [],
    ]);
  });
});

test('each plugin has its own seeded stream, which Math.random shares', async () => {
  const draw = (call, settings = {}) =>
    probe(`setup(e, g) { say([${call}, ${call}]); }`, { base: 'guideline', ...settings });
  const plain = await draw('g.random()');
  expect(plain.said[0].every((n) => n >= 0 && n < 1)).toBe(true);
  const crowded = await draw('Math.random()', {
    base: `${speaker('noise', 'setup(e, g) { g.random(); }, deal(e, g) { g.random(); }')}+guideline`,
  });
  expect([crowded.said, crowded.queue]).toEqual([plain.said, plain.queue]);
  expect((await draw('g.random()', { seed: 2 })).said).not.toEqual(plain.said);
});

test('fields and layers are shown until null removes them', async () => {
  const game =
    await inTick(`g.show('A', 1); g.show('B', { value: 1, max: 2 }); g.show('C', 'c'); g.show('A', null); g.announce('Go'); g.tone(440, 5);
    g.overlay('a', [{ x: 1, y: 2, color: '#fff', glyph: '!' }]); g.overlay('b', [{ x: 0, y: 0, color: '#000' }]); g.overlay('b', null);`);
  expect([game.fields, game.marks, game.announcements]).toEqual([
    { B: { value: 1, max: 2 }, C: 'c' },
    [{ x: 1, y: 2, color: '#fff', glyph: '!' }],
    ['Go'],
  ]);
});

test('refuse stops a stack from opening, with its reason', async () => {
  await expect(probe(`ready(e, g) { g.refuse('it needs a wider board.'); }`)).rejects.toThrow(
    '"probe" does not fit this stack: it needs a wider board.',
  );
});

test('a place between two rows is outside the board, not in another column', async () => {
  const ready = `ready(_, { board, fits, show }) {
    board.set(5, 0, { color: '#fff' });
    show('seen', JSON.stringify([board.get(0, 0.5), board.blocked(0, 5.5), fits({ id: 'O', x: 0, y: 5.5, rotation: 0 })]));
  }`;
  expect((await play(`guideline+${plugin('between', ready)}`)).fields.seen).toBe('[null,true,false]');
});

test('an async timer is a fault, as it would hide its own errors', async () => {
  const game = await play(`guideline+${plugin('late', 'setup(_, game) { game.after(1, async () => null.x); }')}`);
  expect(() => game.tick()).toThrow(/"late", hook "timer", frame 1: a timer's callback cannot be async/);
});
