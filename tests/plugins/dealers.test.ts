import { describe, expect, test } from 'vitest';
import { play } from '../support/game.ts';
import { drop } from '../support/scenes.ts';

/** The pieces that come into play, with the board wiped under each. */
async function dealt(variant, count, seed = 1) {
  const game = await play(variant, { seed });
  return Array.from({ length: count }, () => {
    const { piece } = game;
    game.arrange({ board: [] });
    game.tap('hardDrop');
    return piece ?? { id: '', cells: [] };
  });
}

async function repeatShare(variant) {
  const pieces = await dealt(variant, 1000);
  expect(new Set(pieces.map(({ id }) => id)).size).toBe(7);
  return pieces.filter(({ id }, n) => id === pieces[n - 1]?.id).length / pieces.length;
}

test('memoryless repeats a piece one time in seven', async () => {
  expect(await repeatShare('guideline+memoryless')).toBeCloseTo(1 / 7, 1);
});

test('history hardly ever repeats, unless it has only one roll', async () => {
  expect(await repeatShare('guideline+history')).toBeLessThan(0.02);
  expect(await repeatShare('guideline+history:rolls=1')).toBeCloseTo(1 / 7, 1);
});

describe('hostile', () => {
  test('it shows nothing ahead, and opens with a piece that must leave a hole', async () => {
    const game = await play('guideline+hostile');
    expect(game.rules).toMatchObject({ previews: 0, hold: false });
    expect(game.queue).toEqual([]);
    expect(game.piece?.id).toMatch(/^[SZ]$/);
  });

  test.each([1, 2, 3, 4])('it answers a step that fits S with Z, and the other way round (seed %i)', async (seed) => {
    const game = await play('guideline+hostile', { seed });
    drop(game, 'I', '6,0 7,0 8,0 9,0');
    expect(game.piece?.id).toBe('Z');
    game.arrange({ board: [] });
    drop(game, 'I', '0,0 1,0 2,0 3,0');
    expect(game.piece?.id).toBe('S');
  });

  test('with mercy other pieces get through', async () => {
    const pieces = await dealt('guideline+hostile:mercy=50', 100);
    expect(new Set(pieces.map(({ id }) => id)).size).toBe(7);
  });

  test('it keeps within its fuel for a piece in every frame, with 18 pieces on the largest board', async () => {
    const game = await play('guideline+pentominoes+hostile+board:width=100,height=200');
    for (let n = 0; n < 30; n++) {
      game.tap('hardDrop');
      game.tick();
    }
    expect([game.stats.pieces, game.result]).toEqual([30, null]);
  });
});

describe('polyominoes', () => {
  const shapesOf = (pieces) =>
    pieces.map(({ cells }) => String(cells.map(([x, y]) => [x - cells[0][0], y - cells[0][1]]))).sort();

  test('each seed has its own set, of distinct pieces of the chosen sizes', async () => {
    const variant = 'guideline+polyominoes:count=10,smallest=5,largest=7';
    const pieces = await dealt(variant, 10);
    expect(new Set(shapesOf(pieces)).size).toBe(10);
    expect(pieces.filter(({ cells }) => cells.length < 5 || cells.length > 7)).toEqual([]);
    expect(shapesOf(await dealt(variant, 10))).toEqual(shapesOf(pieces));
    expect(shapesOf(await dealt(variant, 10, 2))).not.toEqual(shapesOf(pieces));
  });

  test('turned copies count as one shape, so three cells give two pieces', async () => {
    const game = await play('guideline+polyominoes:smallest=3,largest=3');
    expect(new Set(game.queue).size).toBe(2);
  });

  test('sizes that contradict each other are refused', async () => {
    await expect(play('guideline+polyominoes:smallest=6,largest=4')).rejects.toThrow('at least 6 cells and at most 4');
  });
});
