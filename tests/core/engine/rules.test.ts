import { describe, expect, test } from 'vitest';
import { DEFAULT_RULES } from '../../../core/engine/rules.ts';
import { bottomOf, framesToLock, framesUntil, leftOf, probe, speaker, square, tee } from './probe.ts';

async function withRules(rules, piece = square(4, 10), settings = {}) {
  const game = await probe(`rules: ${JSON.stringify(rules)}`, settings);
  game.arrange({ piece });
  return game;
}

test('the defaults are those of the contract', async () => {
  expect((await probe('setup(e, g) { say(g.rules); }')).said[0]).toEqual({
    ...{ width: 10, height: 20, hiddenRows: 20, spawnRow: 0, gravity: 1 / 60, lockDelay: 30, lockReset: 'move' },
    ...{ lockResetLimit: 15, spawnDelay: 0, clearDelay: 0, previews: 5, hold: true, ghost: true, halfTurns: true },
    ...{ hardDrop: 'lock', softDropLocks: false, das: null, arr: null, softDropRate: null, fallsTowards: 'down' },
    ...{ look: 'flat', fadeAfter: null, autoSpawn: true, clearsRows: true, cellSize: 1, columns: null },
    ...{ gravityFactor: 1, endlessHold: false, heldRotation: null, autoShift: 'timer', softDrop: 'free' },
    ...{ softDropDelay: 1, startDelay: 0, blockOut: 'spawn', victory: true },
  });
});

test.each(Object.keys(DEFAULT_RULES))('nonsense for the rule %s is refused by name', async (name) => {
  for (const value of [`''`, 'NaN', '-1000', '1e99'])
    await expect(probe(`rules: { ${name}: ${value} }`)).rejects.toThrow(`rules.${name}`);
  await expect(probe(`setup(e, g) { g.setRules({ ${name}: NaN }); }`)).rejects.toThrow(`rules.${name}`);
});

describe('gravity', () => {
  test.each([1, 3, 6, 7, 10, 49, 60, 98])('1/%i takes exactly that many frames for each row', async (frames) => {
    const game = await withRules({ gravity: 1 / frames }, square(4, 30));
    for (let row = 29; row >= 0; row--) expect(framesUntil(game, () => bottomOf(game) === row)).toBe(frames);
  });

  test.each([
    [0, 30],
    [2.5, 25],
    [10, 10],
  ])('%f rows a frame leaves a piece at row %i after two frames', async (gravity, row) => {
    const game = await withRules({ gravity }, square(4, 30));
    game.tick(2);
    expect(bottomOf(game)).toBe(row);
  });

  test('20 is instant on a board of any height', async () => {
    expect(bottomOf(await probe('rules: { gravity: 20, height: 150 }'))).toBe(0);
  });

  test('instant gravity acts between sideways steps', async () => {
    const game = await withRules({ gravity: 20, das: 1, arr: 0 });
    game.arrange({ board: ['####..####', '####..####'], piece: square(0, 2) });
    game.press('right');
    game.tick();
    expect([leftOf(game), bottomOf(game)]).toEqual([4, 0]);
  });
});

describe('the lock delay', () => {
  test.each([
    [0, 3],
    [1, 4],
    [30, 33],
    ['gravity', 4],
  ])('%s locks a piece that lands in frame 3 in frame %i', async (lockDelay, frames) => {
    expect(framesToLock(await withRules({ gravity: 1, lockDelay }, square(4, 3)))).toBe(frames);
  });

  test.each([
    ['none', 10],
    ['step', 10],
    ['move', 30],
  ])('with reset %s, a move or a turn after 20 frames leaves %i', async (lockReset, frames) => {
    for (const action of ['left', 'rotateCw']) {
      const game = await withRules({ lockReset }, square(4, 0));
      game.tick(20);
      game.tap(action);
      expect(framesToLock(game)).toBe(frames);
    }
  });

  test.each([
    ['none', 10],
    ['step', 30],
    ['move', 30],
  ])('with reset %s, a new lowest row after 20 frames leaves %i', async (lockReset, frames) => {
    const game = await withRules({ lockReset, gravity: 20 });
    game.arrange({ board: ['#.........'], piece: square(0, 1) });
    game.tick(20);
    game.tap('right');
    expect(framesToLock(game)).toBe(frames);
  });

  test('moves restart it only as often as the limit says, and failed ones never', async () => {
    const game = await withRules({ lockResetLimit: 2 }, square(0, 0));
    for (const action of ['left', 'right', 'right', 'right']) {
      game.tick(10);
      game.tap(action);
    }
    expect(framesToLock(game)).toBe(20);
  });

  test.each([{}, { gravity: 0 }, { lockDelay: 'gravity', gravity: 0.1 }, { lockReset: 'step' }, { gravity: 20 }])(
    'sliding, spinning and kicking off the floor without a pause ends in a lock under %j',
    async (rules) => {
      const game = await probe(`rules: ${JSON.stringify(rules)}, rotate(e) { e.kicks = [[0, e.from.y < 5 ? 1 : 0]]; }`);
      game.arrange({ piece: tee(4, 0) });
      const frames = framesUntil(game, () => {
        for (const action of ['left', 'rotateCw', 'right']) game.tap(action);
        return game.stats.pieces > 0;
      });
      expect(frames).toBeLessThan(700);
    },
  );
});

describe('drops', () => {
  test.each([
    ['lock', 1, 20],
    ['land', 0, 0],
    ['off', 0, 10],
  ])('a hard drop of %s', async (hardDrop, pieces, row) => {
    const game = await withRules({ hardDrop });
    game.tap('hardDrop');
    expect([game.stats.pieces, bottomOf(game)]).toEqual([pieces, row]);
  });

  test.each([
    [0.5, 25],
    [1, 20],
    [2, 10],
  ])('a soft drop moves a row at once and keeps to its rate of %f', async (softDropRate, row) => {
    const game = await withRules({ softDropRate }, square(4, 30), { handling: { softDropFactor: 'instant' } });
    game.press('softDrop');
    expect(bottomOf(game)).toBe(29);
    game.tick(10);
    expect(bottomOf(game)).toBe(row);
  });

  test.each([
    [true, 2],
    [false, 32],
  ])('with softDropLocks %s a held soft drop locks in frame %i', async (softDropLocks, frames) => {
    const game = await withRules({ softDropLocks, softDropRate: 1 }, square(4, 2));
    game.press('softDrop');
    expect(framesToLock(game)).toBe(frames);
  });
});

describe('auto-shift', () => {
  test("the rules' das and arr override the player's", async () => {
    const game = await withRules({ das: 16, arr: 6 }, square(0, 10), { handling: { das: 1, arr: 0 } });
    game.press('right');
    expect([1, 2, 3, 4].map((x) => framesUntil(game, () => leftOf(game) === x))).toEqual([0, 16, 6, 6]);
  });

  test('an arr below one frame makes several steps in a frame', async () => {
    const game = await withRules({ das: 1, arr: 0.25 }, square(0, 10));
    game.press('right');
    game.tick(2);
    expect(leftOf(game)).toBe(6);
  });

  test('hold right and tap left: the piece returns to the wall', async () => {
    const game = await withRules({});
    game.press('right');
    game.tick(30);
    game.press('left');
    game.tick(5);
    expect(leftOf(game)).toBe(7);
    game.release('left');
    game.tick(2);
    expect(leftOf(game)).toBe(8);
  });

  test.each([{ das: -1 }, { arr: Number.NaN }, { das: '' }, { softDropFactor: 0 }, { dasCut: 1e9 }])(
    'the handling %o is refused by name',
    async (handling) => {
      await expect(probe('', { handling } as never)).rejects.toThrow(`handling.${Object.keys(handling)[0]}`);
    },
  );
});

test('hold works once for each piece, and hold and half turns can be switched off', async () => {
  const game = await withRules({});
  game.arrange({ queue: ['T', 'I'] });
  game.tap('hold');
  game.tap('hold');
  expect([game.held, game.piece.id]).toEqual(['O', 'T']);
  const strict = await withRules({ hold: false, halfTurns: false }, tee(4, 10));
  strict.tap('hold');
  strict.tap('rotate180');
  expect([strict.held, strict.piece.rotation]).toEqual([null, 0]);
});

test('previews never change what is dealt', async () => {
  const queues = [];
  for (const previews of [0, 1, 14])
    queues.push((await probe(`rules: { previews: ${previews} }`, { base: 'guideline' })).queue);
  expect(queues).toEqual([queues[0], queues[0], queues[0]]);
});

describe('setRules', () => {
  test('the later plugin wins whenever it was set, and undefined withdraws a setting', async () => {
    const base = `tetrominoes+${speaker('first', 'tick(e, g) { g.setRules({ lockDelay: 1, spawnDelay: 2 }); }')}`;
    const game = await probe('rules: { lockDelay: 9 }, input(e, g) { g.setRules({ lockDelay: undefined }); }', {
      base,
    });
    game.tick();
    expect(game.rules).toMatchObject({ lockDelay: 9, spawnDelay: 2 });
    game.tap('left');
    expect(game.rules.lockDelay).toBe(1);
  });

  test('a new size in setup empties the board at once, and later is an error', async () => {
    const game =
      await probe(`setup(e, g) { g.board.set(0, 0, grey); g.setRules({ width: 12, height: 8 }); say([g.board.width, g.board.height, g.board.get(0, 0)]); g.board.set(11, 0, grey); },
      tick(e, g) { g.setRules({ width: 13 }); }`);
    expect([game.said, game.picture()]).toEqual([[[12, 28, null]], ['...........#']]);
    expect(() => game.tick()).toThrow('rules.width can only change in the setup hook');
  });
});
