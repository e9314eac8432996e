import { expect, test } from 'vitest';
import { bottomOf, playWith, waitForPiece } from './moves.ts';

function playMap(layout: object, variant = 'guideline') {
  return playWith(variant, `use: ['map-rules'], provides: { map: () => (${JSON.stringify(layout)}) }`);
}

const GAP = { board: ['#.........', '###....###'], queue: ['I'] };

test.for([
  [{ goal: 'lines', count: 1 }, 'won'],
  [{ goal: 'lines', count: 2 }, 'lost'],
  [{ goal: 'score', count: 100 }, 'won'],
  [{ goal: 'score', count: 1000 }, 'lost'],
  [{ goal: 'spins', count: 1 }, 'lost'],
  [{ goal: 'painted' }, 'lost'],
  [{ goal: 'empty', board: ['###....###'] }, 'won'],
])('a line by the only piece, with %j, has %s', async ([fields, outcome]) => {
  const game = await playMap({ ...GAP, ...fields });
  game.tap('hardDrop');
  waitForPiece(game);
  expect(game.result).toMatchObject({ outcome, reason: outcome === 'won' ? 'Map solved' : 'noPieces' });
});

test("what is left of the player's pieces counts against an empty board, but is not painted", async () => {
  for (const [goal, outcome] of [
    ['painted', 'won'],
    ['empty', 'lost'],
  ]) {
    const game = await playMap({ board: ['####..####'], queue: ['O'], goal });
    game.tap('hardDrop');
    waitForPiece(game);
    expect([game.picture(), game.result.outcome]).toEqual([['....##....'], outcome]);
  }
});

test('a spin that clears counts', async () => {
  const game = await playMap({ board: ['####......', '###...####', '####.#####'], queue: ['T'], goal: 'spins' });
  game.tap('rotateCw');
  game.press('softDrop');
  while (bottomOf(game.piece.cells) > 0) game.tick();
  game.release('softDrop');
  game.tap('rotateCw');
  game.tap('hardDrop');
  expect(game.result).toMatchObject({ outcome: 'won' });
});

test('the held piece comes last, and an endless map deals on', async () => {
  const game = await playMap({ ...GAP, held: 'S', endless: false, goal: 'empty' });
  game.tap('hardDrop');
  waitForPiece(game);
  expect([game.piece.id, game.queue]).toEqual(['S', []]);
  const endless = await playMap({ ...GAP, endless: true, goal: 'empty' });
  expect([endless.piece.id, endless.queue.length > 4]).toEqual(['I', true]);
});

test("a game that matches colours takes the map's cells and pieces for its own", async () => {
  const cells = { a: { color: '#ec5f7a', glyph: '●' } };
  const game = await playMap({ board: ['aa....'], cells, queue: [['Pair', 'aa']], goal: 'painted' }, 'pairs');
  game.tap('hardDrop');
  game.tick(100);
  expect(game.result).toMatchObject({ outcome: 'won' });
});

test('a map may name a piece that its game defines outside the set', async () => {
  const game = await playMap({ board: [], queue: ['Z/1'], goal: 'lines' }, 'sand');
  expect(game.piece.id).toBe('Z/1');
});

test.for([
  [{ queue: ['Q'] }, 'This map needs the piece Q.'],
  [{ board: ['##'] }, 'This map is 2 by 1, and the board is 10 by 20.'],
  [{ goal: 'fun' }, "A map's goal is one of: painted, empty, lines, spins, score."],
])('%j is refused', async ([fields, reason]) => {
  await expect(playMap({ ...GAP, goal: 'empty', ...fields })).rejects.toThrow(reason);
});
