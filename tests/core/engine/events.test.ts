import { describe, expect, test } from 'vitest';
import { rows } from '../../support/game.ts';
import { bar, bottomOf, clearLine, leftOf, probe, speaker, square, tee } from './probe.ts';

describe('deal', () => {
  test('proposes a uniform pick', async () => {
    const game = await probe(
      `deal(e, g) { g.stats[e.piece.id] = (g.stats[e.piece.id] ?? 0) + 1; }, tick(e, g) { g.queue = []; }`,
    );
    game.tick(250);
    for (const id of 'IOTSZJL') expect(Math.abs(game.stats[id] - 502)).toBeLessThan(80);
  });

  test('null means none for now, and is asked again later', async () => {
    const game = await probe(`deal(e) { e.piece = stock-- > 0 ? { id: 'O' } : null; }, lock() { stock = 3; }`, {
      top: 'let stock = 2;',
    });
    expect(game.queue).toEqual(['O']);
    game.tap('hardDrop');
    expect(game.queue).toEqual(['O', 'O', 'O']);
  });

  test('paint follows the order of cells through turns and the hold', async () => {
    const game = await probe(
      `deal(e) { e.piece = { id: 'T', paint: [{ tag: 'tip', glyph: '*' }, null, { color: '#123456' }] }; }`,
    );
    for (const action of ['hold', 'hardDrop', 'hold']) game.tap(action);
    game.arrange({ board: [] });
    for (const action of ['rotateCw', 'hardDrop']) game.tap(action);
    expect(game.cell(5, 1)).toMatchObject({ tag: 'tip', glyph: '*', color: game.cell(4, 0).color });
    expect(game.cell(4, 1).color).toBe('#123456');
  });
});

describe('spawn', () => {
  test.each([
    ['T', 10, 0, 3],
    ['O', 10, 0, 4],
    ['O', 9, -2, 3],
    ['I', 4, 3, 0],
  ])('proposes %s centred on a board %i wide at spawnRow %i', async (id, width, row, left) => {
    const game = await probe(`rules: { width: ${width}, spawnRow: ${row} }, deal(e) { e.piece = { id: '${id}' }; }`);
    expect([leftOf(game), bottomOf(game), game.piece.rotation]).toEqual([left, 20 + row, 0]);
  });

  test('can move, turn and swap the piece, and says where it came from', async () => {
    const game = await probe(`spawn(e) { say(e.from); e.piece = { id: 'I', x: 0, y: 15, rotation: 1 }; }`);
    expect(game.piece).toEqual({
      id: 'I',
      rotation: 1,
      cells: [
        [2, 13],
        [2, 14],
        [2, 15],
        [2, 16],
      ],
    });
    for (const action of ['hold', 'hardDrop', 'hold']) game.tap(action);
    expect(game.said).toEqual(['queue', 'queue', 'queue', 'hold']);
  });
});

describe('input', () => {
  test('sees presses and releases, but not repeats', async () => {
    const game = await probe('input(e) { say([e.action, e.down]); }');
    game.press('left');
    game.press('left');
    game.tick(30);
    game.release('left');
    game.release('right');
    expect(game.said).toEqual([
      ['left', true],
      ['left', false],
    ]);
  });

  test('a swapped press takes its release along', async () => {
    const game = await probe(`input(e) { if (e.down && e.action === 'left') e.action = 'right'; }`);
    game.arrange({ piece: square(2, 10) });
    game.press('left');
    game.tick(10);
    game.release('left');
    game.tick(30);
    expect(leftOf(game)).toBe(4);
  });

  test('a cancelled press never repeats, and a release cannot be cancelled', async () => {
    const game = await probe(`input(e) { e.cancel = e.action === 'left' || !e.down; }`);
    game.arrange({ piece: square(2, 10) });
    game.press('left');
    game.tap('right');
    game.tick(30);
    expect(leftOf(game)).toBe(3);
  });

  test("a plugin's own action reaches it, and may become a built-in one", async () => {
    const game = await probe(
      `actions: { zap: { label: 'Zap', key: 'KeyB' } }, input(e) { if (e.action === 'zap') e.action = 'hardDrop'; }`,
    );
    game.tap('zap');
    expect(game.stats.pieces).toBe(1);
  });
});

describe('move and rotate', () => {
  test('a step can be cancelled or redirected, and is made only if it fits', async () => {
    const game = await probe('move(e) { if (e.piece.x < e.from.x) e.cancel = true; else e.piece.x += 2; }');
    game.arrange({ piece: square(3, 10) });
    const after = (action) => {
      game.tap(action);
      return leftOf(game);
    };
    expect(['left', 'right', 'right'].map(after)).toEqual([3, 6, 6]);
  });

  test('rotate proposes the turned piece and no kick', async () => {
    const game = await probe('rotate(e) { say([e.from.rotation, e.turn, e.piece.rotation, e.kicks]); }');
    for (const action of ['rotateCcw', 'rotate180', 'rotateCw']) game.tap(action);
    expect(game.said).toEqual([
      [0, -1, 3, [[0, 0]]],
      [3, 2, 1, [[0, 0]]],
      [1, 1, 2, [[0, 0]]],
    ]);
  });

  test('the first kick that fits wins, and upward ones are counted', async () => {
    const game = await probe(
      'rotate(e) { e.kicks.push([-20, 0], [0, 1], [0, 2]); }, lock(e) { say([e.lastMove, e.piece.floorKicks]); }',
    );
    game.arrange({ piece: tee(3, 0) });
    game.tap('rotateCw');
    game.tap('hardDrop');
    expect(game.said).toEqual([[{ kind: 'rotate', turn: 1, kick: [0, 1] }, 1]]);
  });

  test('with no kicks a turn fails', async () => {
    const game = await probe('rotate(e) { e.kicks = []; }');
    game.tap('rotateCw');
    expect(game.piece.rotation).toBe(0);
  });

  test.each([
    'g.board.set(0, 0, grey)',
    'g.board.insertRow([])',
    'g.board.removeRow(0)',
    `g.board.settle('cells')`,
    'g.stats.score++',
    'g.setRules({})',
    'g.piece = null',
    'g.queue = []',
    'g.held = null',
    `g.definePiece({ id: 'x', shape: ['#'] })`,
    'g.random()',
    'Math.random()',
    'g.after(1, () => {})',
    'g.every(1, () => {})',
    `g.act('left')`,
    'g.runClears()',
    `g.end('won')`,
    'g.send(1)',
    `g.show('a', 1)`,
    `g.overlay('a', [])`,
    `g.announce('a')`,
    'g.tone(440, 1)',
  ])('%s is an error in a question', async (write) => {
    for (const [hook, action] of [
      ['move', 'left'],
      ['rotate', 'rotateCw'],
    ]) {
      const game = await probe(`${hook}(e, g) { ${write}; }`);
      expect(() => game.tap(action)).toThrow(new RegExp(`probe.ts:2 in plugin "probe", hook "${hook}".*question`));
    }
  });
});

describe('lock', () => {
  test.each([
    [[], 0, 'spawn'],
    [['left'], 0, 'move'],
    [['left'], 3, 'fall'],
    [['rotateCw'], 0, 'rotate'],
    [['rotateCw'], 3, 'fall'],
  ])('after %j and a drop of %i rows the last move is %s', async (actions, y, kind) => {
    const game = await probe('lock(e) { say(e.lastMove.kind); }');
    game.arrange({ piece: square(4, y) });
    for (const action of [...actions, 'softDrop', 'hardDrop']) game.tap(action);
    expect(game.said).toEqual([kind]);
  });

  test('stuck means that it could go neither left, right nor up', async () => {
    const game = await probe('lock(e) { say(e.stuck); }');
    for (const roof of ['#.........', '..........']) {
      game.arrange({ board: [roof, '..........', '..#.......'], piece: square(0, 0) });
      game.tap('hardDrop');
    }
    expect(game.said).toEqual([true, false]);
  });

  test('the cells are written, in their order, with a group of their own', async () => {
    const game = await probe('lock(e, g) { say([e.cells, e.cells.map(([x, y]) => g.board.get(x, y).group)]); }');
    for (const x of [0, 5]) {
      game.arrange({ piece: tee(x, 0) });
      game.tap('hardDrop');
    }
    expect(game.said[0][0]).toEqual([
      [1, 1],
      [0, 0],
      [1, 0],
      [2, 0],
    ]);
    expect(game.said.map(([, groups]) => new Set(groups).size)).toEqual([1, 1]);
    expect(game.said[0][1]).not.toEqual(game.said[1][1]);
  });
});

describe('clear and score', () => {
  test('a cell above a cleared row falls one row, not into the hole', async () => {
    const game = await probe();
    game.arrange({ board: ['#.........', '###....###', '.#########'], piece: bar(3, 1) });
    game.tap('hardDrop');
    expect(game.picture()).toEqual(['#.........', '.#########']);
  });

  test('what is listed twice counts once', async () => {
    const game =
      await probe(`clear(e) { if (e.chain === 0) { e.rows.push(0, 0); e.cells.push([0, 0], [0, 1], [0, 1]); } },
      score(e) { say([e.rows, e.removed.length]); }`);
    clearLine(game, ['#.........', '##........']);
    expect([game.said, game.stats.lines, game.picture()]).toEqual([[[[0], 11]], 1, ['##........']]);
  });

  test('a listed row counts as a line whatever it holds', async () => {
    const game = await probe('clear(e) { if (e.chain === 0) e.rows.push(5, 1); }, score(e) { say(e.rows); }');
    clearLine(game, ['#.........']);
    expect([game.said, game.stats.lines]).toEqual([[[0, 1, 5]], 3]);
  });

  test('a full row can be kept', async () => {
    const game = await probe('clear(e) { e.rows = []; }');
    clearLine(game);
    expect([game.picture(), game.stats.lines]).toEqual([['##########'], 0]);
  });

  test('a cell that overhangs by up to 10 is ignored, and one further out is an error', async () => {
    const near = await probe('clear(e) { e.cells.push([-10, 1], [10, 0], [0, -1]); }');
    clearLine(near, ['#........#']);
    expect(near.picture()).toEqual(['#........#']);
    const far = await probe('clear(e) { e.cells.push([-11, 0]); }');
    expect(() => clearLine(far)).toThrow('event.cells[0][0]');
  });

  test('the fall happens even when nothing was removed', async () => {
    const game = await probe(`clear(e) { e.fall = 'cells'; }`);
    game.arrange({ board: ['#.........', '..........'], piece: bar(6, 0) });
    game.tap('hardDrop');
    expect(game.picture()).toEqual(['#.....####']);
  });

  test('a fixed cell keeps its row from being full and never falls, but can be removed and pushed up', async () => {
    const game =
      await probe(`input(e, g) { if (e.down && e.action === 'left') g.board.insertRow(Array(10).fill(null)); },
      clear(e) { say(e.rows); if (e.chain === 0) e.cells.push([1, 1]); }`);
    const cell = { color: '#888', fixed: true };
    game.arrange({
      board: ['##########', '######....'],
      cells: [
        { x: 0, y: 1, cell },
        { x: 1, y: 1, cell },
      ],
      piece: bar(6, 0),
    });
    game.tap('hardDrop');
    expect([game.said[0], game.picture()]).toEqual([[0], ['#.........', '..########']]);
    game.tap('left');
    expect(game.cell(0, 2)).toEqual(cell);
  });

  test('score describes the lock, then each later step of the chain without a piece', async () => {
    const game = await probe(`lock(e) { e.spin = 'mini'; }, clear(e) { e.fall = 'cells'; }, settled(e) { say(e); },
      score(e) { say({ ...e, piece: e.piece && e.piece.id, removed: e.removed.length }); e.points = 7; e.labels.push('Step ' + e.chain); }`);
    const board = rows`
      #.........
      ######....
      .#########`;
    game.arrange({ board, piece: bar(6, 6) });
    for (const action of ['softDrop', 'softDrop', 'hardDrop']) game.tap(action);
    const proposed = { points: 0, labels: [], removed: 10 };
    expect(game.said).toEqual([
      { ...proposed, piece: 'I', spin: 'mini', chain: 0, rows: [1], boardEmpty: false, softDrop: 2, hardDrop: 3 },
      { ...proposed, piece: null, spin: 'none', chain: 1, rows: [0], boardEmpty: true, softDrop: 0, hardDrop: 0 },
      { rows: 2 },
    ]);
    expect([game.stats.score, game.announcements]).toEqual([14, ['Step 0', 'Step 1']]);
  });

  test('removed cells keep their fields and their places before the fall', async () => {
    const game = await probe('score(e) { say(e.removed[0]); }');
    const cell = { color: '#123', edgeColor: '#456', glyph: 'x', tag: 'ore', group: 0 };
    game.arrange({ board: ['######....'], cells: [{ x: 0, y: 0, cell }], piece: bar(6, 0) });
    game.tap('hardDrop');
    expect(game.said).toEqual([{ ...cell, x: 0, y: 0 }]);
  });
});

test('a message reaches only the plugin that sent it', async () => {
  const after = speaker('other', `receive() { say('other'); }`);
  const game = await probe(`receive(e, g) { say(e); g.send([1]); g.send(2, 'all'); }`, { after });
  game.receive('probe', { rows: 2 }, 3);
  expect(game.said).toEqual([{ message: { rows: 2 }, sender: 3 }]);
  expect(game.sent).toEqual([
    { plugin: 'probe', message: [1], to: 'target' },
    { plugin: 'probe', message: 2, to: 'all' },
  ]);
});
