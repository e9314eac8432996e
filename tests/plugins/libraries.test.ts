import { describe, expect, test } from 'vitest';
import { offeredOptions } from '../../core/stack/offered.ts';
import { resolveLocal, shippedCatalogue } from '../../host/plugins/catalogue.ts';
import { plugin } from '../support/files.ts';
import { play } from '../support/game.ts';
import { drop, playWith, waitForPiece } from './moves.ts';

describe('garbage', () => {
  test.for([
    ['guideline', 2, /^#*\.#*$/],
    ['guideline+big', 4, /^(##)*\.\.(##)*$/],
  ] as const)('two lines on %s are %i rows with one hole', async ([variant, rows, shape]) => {
    const game = await playWith(
      variant,
      `use: ['garbage'], ready(_, game) { game.service('garbage').raise(2); game.stats.count = game.service('garbage').count(); }`,
    );
    const [row] = game.picture();
    expect(row).toMatch(shape);
    expect([game.picture(), game.stats.count]).toEqual([new Array(rows).fill(row), 2]);
  });

  test('a queue can release all that is due', async () => {
    const game = await playWith(
      'guideline',
      `use: ['garbage'], ready(_, game) { const queue = game.service('garbage').queue(); queue.add(12); game.stats.risen = queue.release(Infinity); }`,
    );
    expect([game.stats.risen, game.picture().length]).toEqual([12, 12]);
  });

  test('a riser follows the width of the board', async () => {
    const game = await playWith('rising-floor:seconds=1', 'ready(_, game) { game.resize({ width: 5 }); }');
    game.tick(60);
    expect(game.picture()).toEqual([expect.stringMatching(/^(?=.{5}$)#*\.#*$/)]);
  });
});

test.for([
  ['guideline', 19, 20],
  ['nes', 9, 1 / 6],
  ['master', 500, 20],
] as const)('the speed of %s follows a jump to level %i', async ([variant, level, gravity]) => {
  const game = await playWith(variant, `ready(_, game) { game.service('level').jumpTo(${level}); }`);
  expect([game.stats.level, game.rules.gravity]).toEqual([level, gravity]);
});

describe('a new set', () => {
  const assign = (pieces) => `settled(_, game) { game.pieces = ${pieces}; game.queue = []; }`;
  const next = (game) => {
    drop(game);
    waitForPiece(game);
    return game.piece;
  };
  const randomizers = [...shippedCatalogue().plugins.values()]
    .filter(({ manifest }) => manifest.role === 'randomizer')
    .map(({ manifest }) => manifest.id);

  test.for(randomizers)('is dealt at once by %s, which also copes with none', async (id) => {
    const game = await playWith(
      `guideline+${id}`,
      `ready(_, game) { game.queue = [{ id: 'T' }]; }, ${assign("[{ id: 'dot', shape: ['#'] }]")}`,
    );
    expect(next(game).id).toBe('dot');
    const empty = await play(`${plugin('empty', 'playable: true, rules: { autoSpawn: false }')}+${id}`);
    empty.tick(5);
    expect([empty.piece, empty.result]).toEqual([null, null]);
  });

  test('is enlarged by big, once', async () => {
    for (const pieces of ["[{ id: 'O', shape: ['##', '##'] }]", 'game.pieces.slice(0, 2)'])
      expect(next(await playWith('guideline+big', assign(pieces))).cells).toHaveLength(16);
  });

  test('is drawn by the rotation system', async () => {
    const { cells } = next(await playWith('master', assign("[{ id: 'T', shape: ['.#.', '###'] }]")));
    expect(cells.map(([, y]) => y)).toEqual([18, 19, 19, 19]);
  });

  test('names the plugin whose newSet fails', async () => {
    const game = await playWith(
      `guideline+${plugin('broken', "newSet() { throw new Error('no'); }")}`,
      assign('game.pieces'),
    );
    expect(() => drop(game)).toThrow('plugin "broken"');
  });
});

test.for([
  ['nes', ['nes:level']],
  ['nes+nes-speed:level=5', ['nes-speed:level']],
  ['nes+sprint', ['nes:level', 'sprint:lines']],
  ['master+sprint', ['sprint:lines']],
  ['sprint', ['guideline-speed:level', 'sprint:lines', 'sprint:hold']],
] as const)('the form for %s offers %s', ([variant, names]) => {
  const offered = [...offeredOptions(resolveLocal(variant).entries)];
  expect(offered.flatMap(([id, options]) => options.map(([name]) => `${id}:${name}`))).toEqual(names);
});

test('a plugin that is taken for a matching game by its stat colors is told so, once', async () => {
  const logged: string[] = [];
  const hooks = 'deal(_, { stats }) { stats.colors = 3; }, clear() {}';
  await play(`guideline+${plugin('paints', hooks)}`, { log: (_, text) => logged.push(text) });
  expect(logged).toEqual([expect.stringContaining('the stat "colors"')]);
});

test('a chain of five in pairs is a large attack', async () => {
  const game = await playWith(
    'pairs+versus',
    `clear({ chain }, { board }) {
      board.set(5, 0, { color: '#888' });
      if (chain < 4) for (const x of [0, 1, 2, 3]) board.set(x, 3, { color: '#f00', glyph: 'x' });
    },
    lock(_, { board }) {
      for (let y = 0; y < board.height; y++) for (let x = 0; x < 6; x++) board.set(x, y, null);
      for (const x of [0, 1, 2, 3]) board.set(x, 0, { color: '#f00', glyph: 'x' });
    }`,
  );
  drop(game);
  waitForPiece(game);
  expect(game.stats).toMatchObject({ lines: 5, attack: 10 });
});

test('master turns a piece by a key held since before the lock, whatever the settings', async () => {
  const game = await play('master', { handling: { heldRotation: 'off' } });
  game.arrange({ queue: ['T'] });
  game.press('rotateCw');
  drop(game);
  waitForPiece(game);
  expect(game.piece).toMatchObject({ id: 'T', rotation: 1 });
});

test('ultra ends as it always has, but is no victory', async () => {
  const game = await play('ultra:seconds=1');
  game.tick(60);
  expect([game.result, game.rules.victory]).toEqual([{ outcome: 'won', reason: 'Time is up' }, false]);
});

test('every game and goal says how to play', () => {
  const manifests = [...shippedCatalogue().plugins.values()].map(({ manifest }) => manifest);
  expect(manifests.filter(({ playable, role, howTo }) => (playable || role === 'goal') && !howTo)).toEqual([]);
});
