import { describe, expect, test } from 'vitest';
import { play, rows } from '../support/game.ts';
import { drop, glyphs } from '../support/scenes.ts';

const [RED, YELLOW, BLUE] = ['#ec5f7a', '#f2c14e', '#5b8cf0'];
const CELLS = {
  '●': { color: RED },
  '▲': { color: YELLOW },
  '■': { color: BLUE },
  '○': { color: RED, tag: 'germ', fixed: true },
  '△': { color: YELLOW, tag: 'germ', fixed: true },
  '★': { color: '#3ec6c0', tag: 'star' },
  '#': { color: '#808080', tag: 'garbage', glyph: undefined },
};

/** Lays out a picture, then locks a colourless piece at the right wall so that the game looks for matches. */
async function resolve(variant, picture) {
  const game = await play(variant);
  const cells = picture.flatMap((row, index) =>
    [...row].flatMap((glyph, x) =>
      glyph === '.' ? [] : [{ x, y: picture.length - 1 - index, cell: { glyph, ...CELLS[glyph] } }],
    ),
  );
  game.arrange({ board: [], cells });
  const { id, cells: from } = game.piece ?? { id: '', cells: [] };
  const shift = game.rules.width - 1 - Math.max(...from.map(([x]) => x));
  drop(game, id, from.map(([x, y]) => `${x + shift},${y}`).join(' '));
  game.tick(100);
  return game;
}

/** The glyphs of the piece in play once it has landed on an empty board, after the given taps. */
async function landed(variant, taps, board: string[] = []) {
  const game = await play(variant, { seed: 3 });
  game.arrange({ board });
  for (const action of [...taps, 'hardDrop']) game.tap(action);
  return glyphs(game);
}

describe('pairs', () => {
  test('four that touch pop, and what falls pops again as a chain', async () => {
    const game = await resolve(
      'pairs',
      rows`
        ▲.....
        ●▲....
        ●▲....
        ●●▲...`,
    );
    expect(glyphs(game)).toEqual(['.....#', '.....#']);
    expect(game.announcements).toEqual(['Chain 2']);
    expect(game.stats).toMatchObject({ score: 40 + 320, lines: 2 });
  });

  test('three do not pop, and neither does a full row', async () => {
    const game = await resolve('pairs', ['●●●▲■.']);
    expect(glyphs(game)).toEqual(['.....#', '●●●▲■#']);
  });

  test('a pair that lands on a step breaks in two', async () => {
    const picture = await landed('pairs', ['rotateCw'], ['..#...', '..#...']);
    expect(picture.map((row) => row.replace(/[^.#]/g, 'o'))).toEqual(['..o...', '..#...', '..#o..']);
  });

  test('a pair that turns against the wall is pushed off it', async () => {
    expect(await landed('pairs', ['left', 'left', 'rotateCcw'])).toEqual([expect.stringMatching(/^[^.]{2}\.{4}$/)]);
  });

  test('garbage goes with a match that touches it', async () => {
    const game = await resolve('pairs', ['●●....', '●●##..']);
    expect(glyphs(game)).toEqual(['.....#', '...#.#']);
  });

  test('ten matches raise the level and the speed', async () => {
    const game = await resolve('pairs+board:width=50', ['●●●●▲▲▲▲'.repeat(5)]);
    expect(game.stats.level).toBe(2);
    expect(game.rules.gravity).toBeGreaterThan((await play('pairs')).rules.gravity);
  });

  test('another piece set takes the place of the pair, and is painted', async () => {
    const game = await play('pairs+tetrominoes');
    expect(game.queue).not.toContain('Pair');
    expect((await landed('pairs+tetrominoes', [])).join('').replaceAll('.', '')).toMatch(/^[^#]{4}$/);
  });
});

describe('pillars', () => {
  test('a turn moves each gem down and the lowest to the top', async () => {
    const [top, middle, bottom] = await landed('pillars', []);
    expect(top).not.toBe(bottom);
    expect(await landed('pillars', ['rotateCw'])).toEqual([bottom, top, middle]);
  });

  test('three on a diagonal go, and three in a bend stay', async () => {
    const game = await resolve(
      'pillars',
      rows`
        ..●...
        .●▲...
        ●▲▲...`,
    );
    expect(glyphs(game)).toEqual(['.....#', '..▲..#', '.▲▲..#']);
    expect(game.stats.score).toBe(30);
  });

  test('a star takes every gem of the colour that it lands on', async () => {
    const game = await resolve('pillars', ['★.....', '●▲●■..']);
    expect(glyphs(game).at(-1)).toBe('.▲.■.#');
  });
});

describe('capsules', () => {
  test('a jar starts with four germs a level, and no three alike in a line', async () => {
    expect((await play('capsules:level=3')).fields).toEqual({ Jar: 1, Germs: 12 });
    const picture = glyphs(await play('capsules:level=20'));
    const columns = [...picture[0]].map((_, x) => picture.map((row) => row[x]).join(''));
    expect([...picture, ...columns].join('.')).not.toMatch(/([^.])\1\1/);
    expect(picture.length).toBeLessThanOrEqual(11);
  });

  test('four in a line go; what they held falls, but a germ stays in the air', async () => {
    const game = await resolve(
      'capsules',
      rows`
        ■.△.....
        ○●●○....
        ........`,
    );
    expect(glyphs(game)).toEqual(rows`
      ..△.....
      ........
      ■.....##`);
    expect([game.stats.score, game.fields.Germs]).toEqual([100 + 200, 1]);
  });

  test('an empty jar brings a fuller one, and the last wins the game', async () => {
    expect((await resolve('capsules', ['○●●●....'])).fields).toEqual({ Jar: 2, Germs: 8 });
    expect((await resolve('capsules:jars=1', ['○●●●....'])).result?.outcome).toBe('won');
  });
});

test.each(['pairs', 'pillars', 'capsules'])('%s is lost when the middle fills up', async (variant) => {
  const game = await play(variant);
  for (let n = 0; n < 100 && !game.result; n++) {
    game.tap('hardDrop');
    game.tick(60);
  }
  expect(game.result?.outcome).toBe('lost');
});
