import { describe, expect, test } from 'vitest';
import { checkDefinition } from '../../../core/engine/shapes.ts';
import { leftOf, probe, rightOf, saying, speaker } from './probe.ts';

const statesOf = (definition) => checkDefinition({ id: 'x', ...definition }, 'piece').states;
const only = (piece) => `role: 'pieces', pieces: [{ id: 'x', ${piece} }],`;

test('a picture lists its cells top row first, and turning keeps their order', () => {
  expect(statesOf({ shape: [' a ', 'bcd'] }).slice(0, 2)).toEqual([
    [
      [1, 1],
      [0, 0],
      [1, 0],
      [2, 0],
    ],
    [
      [2, 0],
      [1, 1],
      [1, 0],
      [1, -1],
    ],
  ]);
});

test.each([
  [['####'], [1.5, -0.5]],
  [
    ['##', '##'],
    [0.5, 0.5],
  ],
  [
    ['#.', '#.', '##'],
    [1, 1],
  ],
  [
    ['#', '#'],
    [0.5, 0.5],
  ],
  [
    ['....', '##..'],
    [1.5, 0.5],
  ],
  [
    [
      [5, 5],
      [6, 5],
      [7, 5],
    ],
    [6, 5],
  ],
])('the default pivot of %j is %j', (shape, pivot) => {
  expect(statesOf({ shape })).toEqual(statesOf({ shape, pivot }));
});

test('a shape that a plugin replaces turns about its own centre', async () => {
  const game = await probe(
    `setup(e) { e.pieces = [{ ...e.pieces[0], shape: ['###', '###', '###'], states: undefined }]; }`,
  );
  const { cells } = game.piece;
  game.tap('rotateCw');
  expect(game.piece).toMatchObject({ rotation: 1, cells });
});

test('states win over shape, are seen as points, and turn modulo their count', async () => {
  const game = await probe(
    `${only(`shape: ['###'], states: [['##'], ['#', '#'], [[0, 0]]]`)} setup(e) { say(e.pieces[0].states); }`,
  );
  expect(game.said).toEqual([
    [
      [
        [0, 0],
        [1, 0],
      ],
      [
        [0, 1],
        [0, 0],
      ],
      [[0, 0]],
    ],
  ]);
  const after = (action) => {
    game.tap(action);
    return game.piece.rotation;
  };
  expect(['rotateCcw', 'rotateCw', 'rotate180', 'rotate180'].map(after)).toEqual([2, 0, 2, 1]);
});

test('rotate is not asked about a piece that is not rotatable', async () => {
  const game = await probe(`${only(`shape: ['##'], rotatable: false`)} ${saying('rotate')}`);
  game.tap('rotateCw');
  expect([game.said, game.piece.rotation]).toEqual([[], 0]);
});

test('colours that are left out are distinct, and the edge colour is separate', async () => {
  const game =
    await probe(`role: 'pieces', pieces: Array.from({ length: 300 }, (_, n) => ({ id: 'p' + n, shape: ['#'], edgeColor: '#010203' })),
    setup(e) { say(new Set(e.pieces.map((piece) => piece.color)).size); }`);
  game.tap('hardDrop');
  expect([game.said, game.cell(4, 0).edgeColor]).toEqual([[300], '#010203']);
});

test("a modifier's pieces join the set and replace equal ids; setup sees that same set", async () => {
  const game = await probe(`pieces: [{ id: 'O', shape: ['#'] }, { id: 'x', shape: ['##'] }],
    setup(e, g) { say([e.pieces === g.pieces, e.pieces.map((piece) => piece.id + piece.states[0].length).join()]); }`);
  expect(game.said).toEqual([[true, 'I4,O1,T4,S4,Z4,J4,L4,x2']]);
});

test('what setup makes of the set is filled in for the next plugin, and dealt', async () => {
  const after = speaker('next', 'setup(e) { say(e.pieces.map((piece) => piece.states.length)); }');
  const game = await probe(`setup(e) { e.pieces.length = 0; e.pieces.push({ id: 'x', shape: ['##'] }); }`, { after });
  expect([game.said, new Set(game.queue)]).toEqual([[[4]], new Set(['x'])]);
});

test.each([
  [`shape: ['..']`, 'empty'],
  [`shape: ['#', '##']`, 'ragged'],
  [`shape: ['##'], pivot: [0.5, 0]`, 'both whole or both halves'],
  ['shape: [[0, 0], [0, 0]]', 'twice'],
  [`shape: ['#'], color: 'red'`, 'color'],
  ['', 'needs a shape'],
])('the piece { %s } is refused', async (piece, message) => {
  await expect(probe(only(piece))).rejects.toThrow(new RegExp(`piece "x".*${message}`));
});

test('a bar of six turns at once, and a board 4 wide refuses it by name', async () => {
  const game = await probe(only(`shape: ['######']`), { base: 'guideline' });
  game.tap('rotateCw');
  expect(leftOf(game)).toBe(rightOf(game));
  await expect(probe(`${only(`shape: ['######']`)} rules: { width: 4 }`)).rejects.toThrow('Piece "x" is 6 cells wide');
});

describe.each([4, 15, 40])('a board %i wide', (width) => {
  test.each([1, 7, 18])(
    'with %i pieces previews, holds, reaches both walls, takes garbage and clears',
    async (count) => {
      const game = await probe(
        `role: 'pieces', pieces: Array.from({ length: ${count} }, (_, n) => ({ id: 'p' + n, shape: ['#'.repeat(1 + (n % 3))] })),
      rules: { width: ${width}, gravity: 0 },
      receive(e, g) { g.board.insertRow(Array.from({ length: g.board.width }, (_, x) => (x < e.message ? null : grey))); }`,
        { base: 'guideline' },
      );
      const [first, next] = [game.piece.id, game.queue[0]];
      game.tap('hold');
      expect([game.held, game.piece.id, game.queue.length]).toEqual([first, next, 14]);
      for (const [action, edge, wall] of [
        ['right', rightOf, width - 1],
        ['left', leftOf, 0],
      ] as const) {
        game.press(action);
        game.tick(100);
        game.release(action);
        expect(edge(game)).toBe(wall);
      }
      game.receive('probe', game.piece.cells.length);
      game.tap('hardDrop');
      expect([game.stats.lines, game.picture()]).toEqual([1, []]);
    },
  );
});

test('a piece that setup adds can be queued in the same hook', async () => {
  const game = await probe(`setup(e, g) { e.pieces.push({ id: 'x', shape: ['#'] }); g.queue = [{ id: 'x' }]; }`);
  expect(game.piece.id).toBe('x');
});
