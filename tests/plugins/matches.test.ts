import { type HeadlessMatch, openMatch } from 'minosmith';
import { describe, expect, onTestFinished, test } from 'vitest';
import { plugin } from '../support/files.ts';
import { play } from '../support/game.ts';
import { clearRows } from './moves.ts';

const MESSAGE_FRAMES = 6;

async function open(variant: string, seats = 2) {
  const match = await openMatch(variant, { seats });
  onTestFinished(() => match.close());
  return match;
}

/** Clears `lines` rows, leaving a cell so that the board is not empty, and waits until the others have heard. */
function clear(match: HeadlessMatch, seat: number, lines: number) {
  const game = match.games[seat];
  game.arrange({ board: [] });
  game.tap('hardDrop');
  game.arrange({
    board: ['#.........', ...Array(lines).fill('#########.')],
    piece: { id: 'I', rotation: 1, cells: [5, 6, 7, 8].map((y) => [9, y]) },
  });
  game.tap('hardDrop');
  match.tick(MESSAGE_FRAMES);
}

function topOut(match: HeadlessMatch, seat: number) {
  while (!match.games[seat].result) match.games[seat].tap('hardDrop');
  match.tick(MESSAGE_FRAMES);
}

const waiting = ({ games }: HeadlessMatch) => games.map(({ fields }) => (fields.Garbage as { value: number }).value);

describe('score-attack', () => {
  /** Only `rotateCw` scores, 100 a press. Hold loses, and a half turn ends the board as a leaver's does. */
  const buttons = () =>
    plugin(
      'buttons',
      `score(event) { event.points = 0; },
       input({ action, down }, game) {
         if (!down) return;
         if (action === 'rotateCw') game.stats.score += 100;
         if (action === 'hold') game.end('lost');
         if (action === 'rotate180') game.end('lost', 'left');
       }`,
    );
  async function scored(scores: number[], variant = 'score-attack') {
    const match = await open(`${variant}+${buttons()}`, scores.length);
    for (const [seat, score] of scores.entries())
      for (let points = 0; points < score; points += 100) match.games[seat].tap('rotateCw');
    return match;
  }
  function tap(match: HeadlessMatch, seat: number, action: string) {
    match.games[seat].tap(action);
    match.tick(60);
  }

  test('the survivor plays on until they pass the top score, and drawing level is not enough', async () => {
    const match = await scored([200, 100]);
    tap(match, 0, 'hold');
    expect([match.fields, match.fieldsOf(1)]).toEqual([{ 'Top score': 200 }, { 'Behind by': 100 }]);
    tap(match, 1, 'rotateCw');
    expect([match.result, match.games[1].announcements]).toEqual([null, ['Beat 200 to win']]);
    tap(match, 1, 'rotateCw');
    expect(match.result).toEqual({ winners: [1] });
  });

  test.each([
    [[300, 100, 200], [0]],
    [
      [300, 100, 300],
      [0, 2],
    ],
  ])('once all have topped out with %j, %j win', async (scores, winners) => {
    const match = await scored(scores);
    for (const seat of scores.keys()) tap(match, seat, 'hold');
    expect(match.result).toEqual({ winners });
  });

  test("a leaver's score does not count", async () => {
    const match = await scored([500, 100]);
    tap(match, 0, 'rotate180');
    expect(match.result).toEqual({ winners: [1] });
  });

  test('a board that topped out early still beats those whose time ran out', async () => {
    const match = await scored([300, 100, 200], 'ultra:seconds=3+score-attack');
    tap(match, 0, 'hold');
    match.tick(120);
    expect(match.result).toEqual({ winners: [0] });
  });

  test('the scores are final at the time limit, and a team has its average', async () => {
    const match = await scored([200, 300, 200], 'teams+score-attack:minutes=1');
    match.tick(59 * 60);
    expect([match.result, match.fields['Seconds left']]).toEqual([null, 1]);
    match.tick(60);
    expect(match.result).toEqual({ winners: [1] });
  });
});

describe('targeting', () => {
  test('the key goes round the aims', async () => {
    const game = await play('targeting');
    const aims = [0, 1, 2, 3].map(() => {
      game.tap('aim');
      return game.fields.Aim;
    });
    expect(aims).toEqual(['Attackers', 'Weakest', 'Leader', 'Random']);
  });

  test('the weakest is the one with the highest stack', async () => {
    const match = await open('targeting', 4);
    for (let n = 0; n < 4; n++) match.games[2].tap('hardDrop');
    for (let n = 0; n < 2; n++) match.games[0].tap('aim');
    clear(match, 0, 4);
    expect(waiting(match)).toEqual([0, 0, 4, 0]);
  });

  test('the leader is the one who has attacked most', async () => {
    const match = await open('teams+targeting:aim=leader', 4);
    clear(match, 3, 2);
    match.tick(60);
    const before = waiting(match)[0];
    clear(match, 0, 4);
    expect([waiting(match)[1], waiting(match)[3]]).toEqual([0, 4 - before]);
  });

  test('an attack on your attackers reaches each of them', async () => {
    const match = await open('targeting:aim=weakest', 4);
    for (let n = 0; n < 6; n++) match.games[0].tap('hardDrop');
    clear(match, 1, 2);
    clear(match, 3, 2);
    match.tick(60);
    for (let n = 0; n < 3; n++) match.games[0].tap('aim');
    match.games[0].arrange({ board: [] });
    clear(match, 0, 4);
    expect(waiting(match)).toEqual([0, 4, 0, 4]);
  });
});

describe('royale', () => {
  test('a knock-out earns a badge, which strengthens attacks', async () => {
    const match = await open('royale', 3);
    clear(match, 0, 2);
    const victim = waiting(match).indexOf(1);
    topOut(match, victim);
    expect([match.fields, match.fieldsOf(0), match.fieldsOf(victim)]).toEqual([
      { 'Players left': 2 },
      { Badges: 1 },
      { Place: 3 },
    ]);
    expect(match.games[0].stats.knockOuts).toBe(1);
    clear(match, 0, 4);
    expect(waiting(match)[3 - victim]).toBe(5);
    topOut(match, 3 - victim);
    expect(match.result).toEqual({ winners: [0] });
  });

  test('the pace rises with time, in a solo game too', async () => {
    const game = await play('royale:seconds=5');
    const { gravity } = game.rules;
    game.tick(600);
    expect(game.fields.Pace).toBe(3);
    expect(game.rules.gravity).toBeCloseTo(gravity * 1.25 ** 2);
  });
});

describe('king', () => {
  test('the first attack takes the crown, and attacks on the king take it away', async () => {
    const match = await open('king', 3);
    clear(match, 0, 2);
    match.tick(120);
    expect(match.fieldsOf(0)).toEqual({ Crown: { value: 4, max: 4 }, Points: { value: 2, max: 60 } });
    clear(match, 2, 3);
    expect([match.fieldsOf(0).Crown, waiting(match)[0]]).toEqual([{ value: 2, max: 4 }, 2]);
    clear(match, 2, 3);
    expect([match.fieldsOf(0).Crown, match.fieldsOf(2).Crown]).toEqual([undefined, { value: 4, max: 4 }]);
    expect(match.games[0].announcements).toContain('Crown lost');
  });

  test("a team wins by its king's points, and does not attack its own king", async () => {
    const match = await open('teams+king:points=5', 4);
    clear(match, 1, 2);
    clear(match, 3, 4);
    match.tick(6 * 60);
    expect(match.result).toEqual({ winners: [1, 3] });
  });

  test('a king who tops out earns no more', async () => {
    const match = await open('king:points=5', 3);
    clear(match, 0, 2);
    topOut(match, 0);
    match.tick(600);
    expect([match.fieldsOf(0), match.result]).toEqual([{}, null]);
  });
});

describe('items', () => {
  /** Earns items, using up each other one, until `item` is held. */
  function earn(match: HeadlessMatch, seat: number, item: string) {
    const game = match.games[seat];
    for (let tries = 0; tries < 100; tries++) {
      clear(match, seat, 1);
      if (game.fields.Item === item) return;
      game.tap('useItem');
      match.tick(MESSAGE_FRAMES);
    }
    throw new Error(`No ${item} was earned.`);
  }
  const quiet = 'versus:strength=0+items:lines=1';

  test('an item hits the chosen rival, and wears off', async () => {
    const match = await open(quiet, 3);
    earn(match, 0, 'Fog');
    for (let n = 0; n < 2; n++) match.games[0].tap('nextRival');
    match.games[0].tap('useItem');
    match.tick(MESSAGE_FRAMES);
    expect([match.fieldsOf(0)['Items hit'], match.games[2].rules.previews]).toEqual(['Seat 3', 0]);
    match.tick(600);
    expect(match.games[2].rules.previews).toBe(5);
  });

  test('an item that is not used uses itself', async () => {
    const match = await open(`${quiet},seconds=2`);
    earn(match, 0, 'Rubble');
    match.games[1].tap('hardDrop');
    match.games[1].arrange({ board: [] });
    match.tick(120);
    match.games[1].tap('hardDrop');
    expect(match.games[1].picture().filter((row) => row.split('.').length === 2)).toHaveLength(2);
  });

  test('a mirror sends one item back', async () => {
    const match = await open(`${quiet},seconds=120`);
    earn(match, 0, 'Anvil');
    earn(match, 1, 'Mirror');
    match.games[1].tap('useItem');
    match.games[0].tap('useItem');
    match.tick(2 * MESSAGE_FRAMES);
    expect(match.games.map(({ announcements }) => announcements.at(-1))).toEqual(['Hit by Anvil', 'Anvil sent back']);
    expect(match.games[1].fields.Mirror).toBeUndefined();
  });

  test('alone, only items that help are earned, and a broom takes garbage out', async () => {
    const game = await play('dig+items:lines=1');
    const earned = new Set();
    for (let n = 0; n < 20 && !earned.has('Broom'); n++) {
      game.arrange({
        cells: [1, 2, 3, 4, 5, 6, 7, 8, 9].map((x) => ({ x, y: 14, cell: { color: '#808080' } })),
        piece: { id: 'I', rotation: 1, cells: [14, 15, 16, 17].map((y) => [0, y]) },
      });
      game.arrange({ cells: [{ x: 0, y: 13, cell: { color: '#808080' } }] });
      game.tap('hardDrop');
      earned.add(game.fields.Item);
      game.tap('useItem');
      game.arrange({ cells: [13, 14, 15, 16].map((y) => ({ x: 0, y, cell: null })) });
    }
    expect(['Broom', 'Feather']).toEqual(expect.arrayContaining([...earned]));
    const garbage = () => game.picture().filter((row) => row.split('.').length === 2).length;
    const before = garbage();
    game.tap('hardDrop');
    expect(garbage()).toBe(before - 4);
  });
});

describe('boss', () => {
  test('all clears drain one pool, and everyone wins, even a player who is out', async () => {
    const match = await open('boss:health=5', 3);
    topOut(match, 2);
    clear(match, 0, 4);
    clear(match, 1, 4);
    expect([match.fields.Boss, match.result]).toEqual([{ value: 1, max: 15 }, null]);
    clear(match, 1, 1);
    match.tick(60);
    expect(match.result).toEqual({ winners: [0, 1, 2] });
  });

  test('a player who has left has no share in the win', async () => {
    const leaver = plugin(
      'leaver',
      "ready(_, game) { if (game.seat === 0) game.after(1, () => game.end('lost', 'left')); }",
    );
    const match = await open(`boss:health=5+${leaver}`);
    clear(match, 1, 4);
    clear(match, 1, 4);
    match.tick(60);
    expect(match.result).toEqual({ winners: [1] });
  });

  test('nobody wins once all are out', async () => {
    const match = await open('boss');
    topOut(match, 0);
    topOut(match, 1);
    expect(match.result).toEqual({ winners: [] });
  });

  test('it strikes every board after winding up, unless it is staggered', async () => {
    const [struck, staggered] = [await open('boss:seconds=2'), await open('boss:seconds=2')];
    for (const match of [struck, staggered]) match.tick(130);
    clear(staggered, 0, 4);
    clear(staggered, 1, 1);
    for (const match of [struck, staggered]) match.tick(240);
    expect(waiting(struck).map((lines) => lines > 0)).toEqual([true, true]);
    expect(waiting(staggered)).toEqual([0, 0]);
    expect(staggered.games[0].announcements).toContain('Staggered!');
  });

  test('it can be fought alone', async () => {
    const game = await play('boss:health=10');
    clearRows(game, 4);
    expect(game.fields.Boss).toEqual({ value: 3, max: 10 });
    clearRows(game, 2);
    expect(game.result).toMatchObject({ outcome: 'won' });
  });
});

test.each(['score-attack', 'royale', 'targeting', 'items', 'king', 'boss'])(
  '%s with one seat goes on until that board ends',
  async (variant) => {
    const match = await open(variant, 1);
    clear(match, 0, 4);
    match.tick(120);
    expect(match.result).toBeNull();
    topOut(match, 0);
    expect(match.result).not.toBeNull();
  },
);
