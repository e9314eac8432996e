import { describe, expect, test } from 'vitest';
import { play, rows } from '../support/game.ts';
import { drop, dropBar, glyphs, put } from '../support/scenes.ts';
import { clearRows, waitForPiece } from './moves.ts';

describe('board', () => {
  test('a row of a 14-wide board takes 14 cells', async () => {
    const game = await play('guideline+board:width=14,height=8');
    game.arrange({ board: ['##########....'] });
    drop(game, 'I', '10,5 11,5 12,5 13,5');
    expect([game.stats.lines, game.rules.height]).toEqual([1, 8]);
  });

  test('the tallest board gives up its hidden rows and still plays', async () => {
    const game = await play('guideline+board:width=100,height=200');
    game.tap('hardDrop');
    expect([game.rules.hiddenRows, game.stats.pieces, game.result]).toEqual([0, 1, null]);
  });

  test('a board too narrow for a piece is refused, naming the piece', async () => {
    await expect(play('guideline+board:width=3')).rejects.toThrow('Piece "I" is 4 cells wide');
  });
});

describe('cascade', () => {
  test('a loose cell falls into the hole below and clears a second row', async () => {
    const game = await play('guideline+cascade:bonus=1000');
    game.arrange({
      board: rows`
        #.........
        ######....
        .#########`,
    });
    drop(game, 'I', '6,1 7,1 8,1 9,1');
    expect(game.picture()).toEqual([]);
    expect(game.stats.lines).toBe(2);
    expect(game.stats.score).toBeGreaterThan(1000);
    expect(game.announcements).toContain('Chain 2');
  });

  test('nothing falls until something clears', async () => {
    const game = await play('guideline+cascade');
    game.arrange({ board: ['#.........', '..........'] });
    drop(game, 'I', '6,1 7,1 8,1 9,1');
    expect(game.picture()).toEqual(['#.........', '......####']);
  });
});

describe('big', () => {
  async function withBig(id, variant = 'guideline+big') {
    const game = await play(variant);
    game.arrange({ queue: [id] });
    game.tap('hold');
    return game;
  }

  test('a piece is twice the size, starts on an even column and moves two at a step', async () => {
    const game = await withBig('T');
    game.tap('right');
    game.tap('hardDrop');
    expect(game.picture()).toEqual(rows`
      ......##..
      ......##..
      ....######
      ....######`);
  });

  test('two rows count and score as one line', async () => {
    const game = await withBig('I');
    game.arrange({ board: ['........##', '........##'] });
    game.tap('hardDrop');
    expect(game.picture()).toEqual([]);
    expect(game.stats.lines).toBe(1);
    expect(game.announcements).toEqual(['Single', 'All clear']);
  });

  test.each(['srs', 'srs-plus', 'ars'])('in %s a big T kicks off the wall as a small one does', async (rotation) => {
    const games = [
      await withBig('T', `guideline+${rotation}+big`),
      await withBig('T', `guideline+${rotation}+board:width=5`),
    ];
    for (const game of games) {
      for (const action of ['rotateCw', 'left', 'left', 'left', 'rotateCw', 'hardDrop']) game.tap(action);
    }
    const doubled = games[1].picture().map((row) => row.replace(/./g, '$&$&'));
    expect(games[0].picture()).toEqual(doubled.flatMap((row) => [row, row]));
  });

  test('in ars a big I still never kicks', async () => {
    const game = await withBig('I', 'guideline+ars+big');
    for (const action of ['rotateCw', 'right', 'right', 'right', 'rotateCw']) game.tap(action);
    expect(game.piece?.rotation).toBe(1);
  });

  test('an odd width is refused, as no row could be filled', async () => {
    await expect(play('guideline+big+board:width=15')).rejects.toThrow('Choose an even width');
  });
});

describe('invisible', () => {
  test('the stack fades after the chosen time, and shows again when the game is lost', async () => {
    const game = await play('guideline+invisible:seconds=1.5');
    expect(game.rules).toMatchObject({ fadeAfter: 90, ghost: false });
    while (!game.result) game.tap('hardDrop');
    expect(game.rules.fadeAfter).toBe(null);
  });
});

describe('four-wide', () => {
  async function afterTwoClears(variant) {
    const game = await play(variant);
    expect(game.picture()).toEqual(['###.']);
    drop(game, 'I', '0,5 1,5 2,5 3,5');
    drop(game, 'J', '1,6 2,6 3,6 3,5', 2);
    expect(game.picture()).toEqual(['.###']);
    expect(game.fields['Clears in a row']).toBe(2);
    return game;
  }

  test('a broken combo starts the well afresh and the best run stands', async () => {
    const game = await afterTwoClears('guideline+four-wide');
    dropBar(game, 3);
    expect(game.picture()).toEqual(['###.']);
    expect(game.fields).toEqual({ 'Clears in a row': 0, 'Best run': 2 });
  });

  test.for(['big+four-wide', 'four-wide+big'])('the well is four big cells wide in %s', async (modifiers) => {
    const game = await play(`guideline+${modifiers}`);
    expect(game.picture()).toEqual(['######..', '######..']);
    expect(game.stats).not.toHaveProperty('wellWidth');
  });

  test('without the restart the mess stays', async () => {
    const game = await afterTwoClears('guideline+four-wide:restart=false');
    dropBar(game, 3);
    expect(game.picture()).toHaveLength(5);
  });
});

describe('squares', () => {
  test('four like pieces turn to gold, and each of its rows pays', async () => {
    const game = await play('guideline+squares');
    for (const x of [0, 1, 2, 3]) dropBar(game, x);
    expect(glyphs(game)).toEqual(Array(4).fill('★★★★......'));
    drop(game, 'I', '4,0 5,0 6,0 7,0');
    const before = game.stats.score;
    drop(game, 'O', '8,0 9,0 8,1 9,1');
    expect(game.stats.score - before).toBe(100 + 1000);
  });

  test('mixed pieces turn to silver', async () => {
    const game = await play('guideline+squares');
    for (const x of [0, 1]) dropBar(game, x);
    for (const _ of [0, 1]) drop(game, 'O', '2,8 3,8 2,9 3,9');
    expect(glyphs(game)).toEqual(Array(4).fill('◇◇◇◇......'));
    expect(game.announcements).toEqual(['Silver square']);
  });

  test('a piece that sticks out makes no square', async () => {
    const game = await play('guideline+squares');
    for (const x of [0, 1, 2]) dropBar(game, x);
    drop(game, 'O', '3,8 4,8 3,9 4,9');
    dropBar(game, 3);
    expect(glyphs(game).slice(2)).toEqual(rows`
      ####......
      ####......
      #####.....
      #####.....`);
  });

  test('pentominoes make squares five across', async () => {
    const game = await play('guideline+pentominoes+squares');
    for (let n = 0; n < 5; n++) drop(game, 'I5', '0,9 1,9 2,9 3,9 4,9');
    expect(glyphs(game)).toEqual(Array(5).fill('★★★★★.....'));
  });
});

describe('all-spins', () => {
  async function twistS(variant) {
    const game = await play(variant);
    game.arrange({ board: ['##..######', '#..#######'] });
    put(game, 'S', '1,3 1,2 2,2 2,1', 1);
    game.tap('rotateCw');
    game.tap('hardDrop');
    return game;
  }

  test('an S twisted into its slot is a spin, and without the plugin it is not', async () => {
    expect((await twistS('guideline+all-spins')).announcements).toContain('S-spin Double');
    expect((await twistS('guideline+all-spins:mini=true')).announcements).toContain('Mini S-spin Double');
    expect((await twistS('guideline')).announcements).toContain('Double');
  });

  test('under scoring that has no spins it pays for them itself', async () => {
    const [plain, spun] = [await twistS('guideline+nes-scoring'), await twistS('guideline+nes-scoring+all-spins')];
    expect(spun.stats.score - plain.stats.score).toBe(1200);
  });

  test('a turn in the open is no spin', async () => {
    const game = await play('guideline+all-spins');
    put(game, 'S', '1,0 2,0 2,1 3,1');
    game.tap('rotateCw');
    game.tap('hardDrop');
    expect(game.announcements).toEqual([]);
  });
});

describe('time-stop', () => {
  async function charged() {
    const game = await play('guideline+time-stop:lines=2,seconds=10');
    game.arrange({ board: ['######....'] });
    drop(game, 'I', '6,0 7,0 8,0 9,0');
    expect(game.fields['Time stop']).toEqual({ value: 1, max: 2 });
    return game;
  }

  test('with an empty meter the button does nothing', async () => {
    const game = await play('guideline+time-stop');
    game.tap('timeStop');
    expect(game.rules.gravity).toBeGreaterThan(0);
  });

  test('the piece hangs in the air until the meter runs out', async () => {
    const game = await charged();
    const { piece } = game;
    game.tap('timeStop');
    game.tick(299);
    expect(game.piece).toEqual(piece);
    game.tick(62);
    expect(game.piece).not.toEqual(piece);
  });

  test('full rows sink to the floor, then clear as one and charge nothing', async () => {
    const game = await charged();
    game.tap('timeStop');
    game.arrange({ board: ['######....', '######....', '.#########'] });
    for (const _ of [0, 1]) drop(game, 'I', '6,9 7,9 8,9 9,9');
    expect(glyphs(game)).toEqual(rows`
      .#########
      ✦✦✦✦✦✦✦✦✦✦
      ✦✦✦✦✦✦✦✦✦✦`);
    game.tick(300);
    expect(game.picture()).toEqual(['.#########']);
    expect(game.announcements.at(-1)).toBe('Double');
    expect(game.fields['Time stop']).toEqual({ value: 0, max: 2 });
  });

  test('topping out ends the stop, not the game', async () => {
    const game = await charged();
    game.tap('timeStop');
    game.arrange({ board: Array(20).fill('#########.') });
    drop(game, 'I', '9,0 9,1 9,2 9,3', 1);
    drop(game, 'O', '0,20 1,20 0,21 1,21');
    expect([game.result, game.stats.lines]).toEqual([null, 5]);
  });

  test('it stops a speed that comes later in the stack', async () => {
    const game = await play('guideline+time-stop:lines=1+nes-speed');
    clearRows(game, 1);
    waitForPiece(game);
    game.tap('timeStop');
    expect(game.rules.gravity).toBe(0);
  });
});
