// Boards that change, games without a piece, and what is kept between games.
import { expect, test } from 'vitest';
import { readReplay } from '../../../core/replay/read.ts';
import { openGame, openReplay } from '../../../host/index.ts';
import { plugin } from '../../support/files.ts';

const on = (id: string, fields: string, settings = {}) => openGame(`guideline+${plugin(id, fields)}`, settings);

test('a resized board keeps its cells where they were, and says so once the event is over', async () => {
  const game = await on(
    'shrink',
    `settled(e, game) {
      game.resize({ width: 6, height: 8 });
      game.setRules({ ghost: false });
      game.announce([game.board.width, game.board.height, game.rules.height].join(' '));
    },
    resized(e, game) { game.announce('resized'); }`,
  );
  game.arrange({
    board: ['#........#', '##...#.#.#'],
    piece: {
      id: 'O',
      cells: [
        [2, 9],
        [3, 9],
        [2, 10],
        [3, 10],
      ],
    },
  });
  game.tap('hardDrop');
  expect([game.picture(), game.announcements]).toEqual([
    ['#.##..', '####.#'],
    ['6 28 8', 'resized'],
  ]);
  expect(Math.min(...game.piece.cells.map(([, y]) => y))).toBe(8);
  expect((await openReplay(game.replay())).at(0).picture()).toEqual(game.picture());
});

test.each([
  ['tick(e, game) { game.resize({ width: 6 }); }', /while a piece is in play/],
  ['tick(e, game) { game.piece = null; game.resize({ width: 1 }); }', /rules.width must be/],
  ['tick(e, game) { game.piece = null; game.resize({ widht: 6 }); }', /Did you mean "width"/],
  ['tick(e, game) { game.frame = 3; }', /game.frame is read-only/],
  ['tick(e, game) { game.rules = {}; }', /game.rules is read-only. Use game.setRules/],
  ['tick(e, game) { game.board.width = 3; }', /board.width is read-only. Use game.resize/],
  ['tick(e, game) { game.stats = {}; }', /'stats' is read-only/],
  ["tick(e, game) { game.save('x'.repeat(17000)); }", /limit is 16 KB/],
  ['tick(e, game) { game.save({ f() {} }); }', /must be JSON/],
  ["tick(e, game) { game.board.set(0, 0, { color: '#fff', data: 'x'.repeat(300) }); }", /limit is 256 bytes/],
])('%s is an error', async (fields, words) => {
  const game = await on('wrong', fields);
  expect(() => game.tick()).toThrow(words);
});

test('a new set changes what is dealt, and not what waits', async () => {
  const game = await openGame(
    `tetrominoes+${plugin('dots', "settled(e, game) { game.pieces = [{ id: 'dot', shape: ['#'] }]; if (game.stats.pieces === 2) game.queue = []; }")}`,
  );
  const waiting = game.queue;
  game.tap('hardDrop');
  expect(game.queue).toEqual([...waiting.slice(1), 'dot']);
  game.tap('hardDrop');
  expect(new Set([game.piece.id, ...game.queue])).toEqual(new Set(['dot']));
});

test('without autoSpawn a game needs no pieces, and a piece comes only when it is called', async () => {
  const empty = await openGame(
    plugin('empty', 'playable: true, rules: { autoSpawn: false }, tick(e, game) { game.runClears(); }'),
  );
  empty.tick(100);
  expect([empty.piece, empty.result, empty.stats.frames]).toEqual([null, null, 100]);
  const game = await on(
    'caller',
    "rules: { autoSpawn: false, spawnDelay: 50 }, actions: { call: {} }, input(e, game) { if (e.action === 'call' && e.down) game.spawn(); }",
  );
  const [first, second] = game.queue;
  game.tick(100);
  expect(game.piece).toBeNull();
  for (const _ of [1, 2]) game.tap('call');
  expect(game.piece.id).toBe(first);
  game.tap('hardDrop');
  expect(game.piece).toBeNull();
  game.tap('call');
  expect(game.piece.id).toBe(second);
});

test("a cell's data falls with it and reads back frozen, and a field of no meaning is pointed there", async () => {
  const logged = [];
  const game = await on(
    'bricks',
    `ready(e, game) {
      game.board.set(0, 3, { color: '#fff', data: { hp: [3] } });
      game.board.set(1, 3, { color: '#fff', hp: 3 });
      game.board.settle('cells');
      game.stats.frozen = +Object.isFrozen(game.board.get(0, 0).data.hp);
    }`,
    { log: (_, text) => logged.push(text) },
  );
  expect([game.cell(0, 0), game.cell(1, 0), game.stats.frozen]).toEqual([
    { color: '#fff', data: { hp: [3] } },
    { color: '#fff' },
    1,
  ]);
  expect(logged).toEqual([expect.stringContaining('data: { hp: … }')]);
});

test('a plugin is given what it saved, and nobody else is; the replay holds that alone', async () => {
  const counter =
    'setup(e, game) { game.stats.visits = game.saved?.visits ?? 0; game.save({ visits: game.stats.visits + 1 }); game.stats.after = game.saved?.visits ?? 0; }';
  const first = await on('counter', counter);
  expect([first.stats.visits, first.saved]).toEqual([0, { counter: { visits: 1 } }]);
  const second = await on('counter', counter, { saved: { ...first.saved, other: 'secret' } });
  expect([second.stats.after, second.saved]).toEqual([1, { counter: { visits: 2 }, other: 'secret' }]);
  expect(readReplay(second.replay()).saved).toEqual(first.saved);
  expect((await openReplay(second.replay())).at(0).fork().saved).toEqual({ counter: { visits: 2 } });
});

test('a piece is not locked out by a board that shrinks after it has landed', async () => {
  const game = await on('shrink', 'lock(e, game) { game.resize({ height: 6 }); }');
  game.arrange({
    board: Array(10).fill('#.........'),
    piece: {
      id: 'O',
      cells: [
        [0, 10],
        [1, 10],
        [0, 11],
        [1, 11],
      ],
    },
  });
  game.tap('hardDrop');
  expect([game.rules.height, game.stats.pieces, game.result]).toEqual([6, 1, null]);
});

test.each([
  [5, 8],
  [16, 30],
])('a piece enters a board of %i by %i at its top, though `spawn` has only just resized it', async (width, height) => {
  const size = JSON.stringify({ width, height });
  const resized = await on('late', `spawn(e, game) { game.resize(${size}); }`);
  expect(resized.piece).toEqual((await on('early', `rules: ${size}`)).piece);
});

test('a call of spawn does nothing in the press that drops the piece in play', async () => {
  const game = await on('any-key', 'rules: { autoSpawn: false }, input(e, game) { if (e.down) game.spawn(); }');
  game.tap('left');
  game.tap('hardDrop');
  expect([game.piece, game.stats.pieces]).toEqual([null, 1]);
});

test('removed cells keep their data, however many cells are written before they are read', async () => {
  const game = await on(
    'churn',
    `ready(e, game) { for (let x = 0; x < 10; x++) game.board.set(x, 0, { color: '#fff', data: x }); },
    score(e, game) {
      for (let n = 0; n < 2100; n++) game.board.set(0, 5, { color: '#fff', data: 'n' + n });
      game.announce(e.removed.map(({ data }) => data).join(''));
    }`,
  );
  game.tap('hardDrop');
  expect(game.announcements[0]).toBe('0123456789');
});

test('a call of spawn that finds the queue empty is met once topOut has filled it', async () => {
  const game = await on(
    'late',
    `rules: { autoSpawn: false },
    deal(e) { e.piece = null; },
    ready(e, game) { game.spawn(); },
    topOut(e, game) { e.cancel = true; game.queue = [{ id: 'T' }]; }`,
  );
  expect(game.piece.id).toBe('T');
});
