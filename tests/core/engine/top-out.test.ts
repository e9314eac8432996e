import { describe, expect, test } from 'vitest';
import { bar, probe, square } from './probe.ts';

const cell = { color: '#888' };
const WIPE = 'for (let y = 0; y < 40; y++) g.board.removeRow(0);';
const CASES = {
  blocked: { position: { piece: square(0, 0), cells: [{ x: 4, y: 20, cell }] }, hooks: '', rescue: WIPE },
  lockedOut: { position: { piece: square(0, 20), cells: [{ x: 0, y: 19, cell }] }, hooks: '', rescue: WIPE },
  overflow: {
    position: {
      piece: square(0, 0),
      cells: [
        { x: 9, y: 39, cell },
        { x: 9, y: 38, cell },
      ],
    },
    hooks: 'settled(e, g) { g.board.insertRow(Array(10).fill(null)); },',
    rescue: WIPE,
  },
  noPieces: {
    position: { piece: square(0, 0), queue: [] },
    hooks: 'deal(e, g) { if (g.stats.pieces > 0) e.piece = null; },',
    rescue: `g.queue = [{ id: 'T' }];`,
  },
};

describe.each(Object.entries(CASES))('%s', (reason, { position, hooks, rescue }) => {
  async function topOut(body) {
    const game = await probe(`${hooks} topOut(e, g) { say(e.reason); ${body} }`);
    game.arrange(position);
    game.tap('hardDrop');
    game.tick(5);
    expect(game.said).toEqual([reason]);
    return game;
  }

  test('ends the game once', async () => {
    expect((await topOut('')).result).toEqual({ outcome: 'lost', reason });
  });

  test('still ends it when cancelled without making room', async () => {
    expect((await topOut('e.cancel = true;')).result).toEqual({ outcome: 'lost', reason });
  });

  test('is survived when cancelled after making room', async () => {
    const game = await topOut(`${rescue} e.cancel = true;`);
    expect([game.result, game.piece !== null]).toEqual([null, true]);
  });

  test("gives way to a plugin's own ending", async () => {
    expect((await topOut(`g.end('won', 'done');`)).result).toEqual({ outcome: 'won', reason: 'done' });
  });
});

test('deferred calls run before the second test', async () => {
  const game = await probe(
    'topOut(e, g) { e.cancel = doomed = true; g.runClears(); }, clear(e) { if (doomed) e.cells.push([4, 20]); }',
    { top: 'let doomed = false;' },
  );
  game.arrange(CASES.blocked.position);
  game.tap('hardDrop');
  expect([game.result, game.cell(4, 20)]).toEqual([null, null]);
});

test('a piece is not locked out if it clears something or has a visible cell', async () => {
  const game = await probe('rules: { height: 2 }');
  game.arrange({ board: ['######....', '.......#..', '.......#..'], piece: bar(6, 2) });
  game.tap('hardDrop');
  game.arrange({ board: ['#.........'], piece: square(0, 1) });
  game.tap('hardDrop');
  expect([game.result, game.stats.pieces]).toEqual([null, 2]);
});

test('with an empty queue the held piece plays, and then there are no pieces', async () => {
  const game = await probe('deal(e) { e.piece = ids.length ? { id: ids.shift() } : null; }', {
    top: `const ids = ['T', 'O'];`,
  });
  game.tap('hold');
  game.tap('hardDrop');
  game.tap('hold');
  expect([game.piece.id, game.held]).toEqual(['T', null]);
  game.tap('hardDrop');
  expect(game.result).toEqual({ outcome: 'lost', reason: 'noPieces' });
});

test('a piece that an arranged board buries is blocked, and never written over other cells', async () => {
  const game = await probe();
  game.arrange({ board: Array(40).fill('.#########') });
  game.tick(60);
  expect([game.result.reason, game.stats.pieces]).toEqual(['blocked', 0]);
});
