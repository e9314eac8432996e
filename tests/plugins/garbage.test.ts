import { describe, expect, test } from 'vitest';
import { play } from '../support/game.ts';
import { drop, dropBar, glyphs } from '../support/scenes.ts';

const holesOf = (game) => game.picture().map((row) => row.indexOf('.'));

function quad(game) {
  game.arrange({ board: ['#.........', ...Array(4).fill('#########.')] });
  dropBar(game, 9);
}

function miss(game) {
  game.arrange({ board: [] });
  drop(game, 'I', '0,9 1,9 2,9 3,9');
}

describe('bombs', () => {
  test('a piece on a bomb blows its row away, and a piece beside it does not', async () => {
    const game = await play('guideline+bombs:rows=1,every=0');
    expect(game.picture()).toEqual(['##########']);
    const bomb = glyphs(game)[0].indexOf('✸');
    dropBar(game, (bomb + 1) % 10);
    expect(game.stats.lines).toBe(0);
    dropBar(game, bomb);
    expect(game.stats.lines).toBe(1);
    expect(game.picture()).toHaveLength(4);
  });

  test('a row rises after every so many pieces', async () => {
    const game = await play('guideline+bombs:rows=0,every=2');
    dropBar(game, 0);
    expect(game.picture()).toHaveLength(4);
    dropBar(game, 1);
    expect(glyphs(game)[4]).toMatch(/^#*✸#*$/);
  });

  test("another plugin's garbage gets bombs too, and those in one column go off together", async () => {
    const game = await play('guideline+bombs:rows=0,every=0+backfire');
    quad(game);
    game.tick(20);
    miss(game);
    const bomb = glyphs(game)[1].indexOf('✸');
    game.arrange({ cells: [0, 1, 2, 3].map((x) => ({ x, y: 4, cell: null })) });
    dropBar(game, bomb);
    expect(game.stats.lines).toBe(8);
  });

  test('under big pieces a bomb is two by two', async () => {
    const game = await play('guideline+bombs:rows=1+big');
    const [upper, lower] = glyphs(game);
    expect(upper).toMatch(/^(##)*✸✸(##)*$/);
    expect(lower).toBe(upper);
  });
});

describe('backfire', () => {
  test('a quad comes back as four rows with one hole, after 20 frames and a lock that clears nothing', async () => {
    const game = await play('guideline+backfire');
    quad(game);
    game.tick(19);
    miss(game);
    expect([game.picture().length, game.fields.Backfire]).toEqual([1, 4]);
    game.tick(1);
    miss(game);
    expect(holesOf(game).slice(1)).toEqual(Array(4).fill(holesOf(game)[1]));
    expect(game.fields.Backfire).toBe(0);
  });

  test('an attack first cancels what waits: a back-to-back quad is five against four', async () => {
    const game = await play('guideline+backfire');
    quad(game);
    quad(game);
    expect(game.fields.Backfire).toBe(1);
  });

  test('singles send nothing until the third in a row', async () => {
    const game = await play('guideline+backfire');
    const waiting = [1, 2, 3].map(() => {
      game.arrange({ board: ['#########.'] });
      dropBar(game, 9);
      return game.fields.Backfire;
    });
    expect(waiting).toEqual([0, 0, 1]);
  });

  test('an empty board adds ten, and at most eight rows rise at once', async () => {
    const game = await play('guideline+backfire');
    game.arrange({ board: Array(4).fill('#########.') });
    dropBar(game, 9);
    game.tick(20);
    miss(game);
    expect([game.picture().length, game.fields.Backfire]).toEqual([1 + 8, 14 - 8]);
  });

  test('the option scales what comes back', async () => {
    const game = await play('guideline+backfire:percent=50');
    quad(game);
    expect(game.fields.Backfire).toBe(2);
  });
});
