import type { HeadlessGame } from 'minosmith';
import { expect, test } from 'vitest';
import { play, rows } from '../support/game.ts';
import { dropBar } from '../support/scenes.ts';
import { clearRows, waitForPiece } from './moves.ts';

const STACK = rows`
  .#........
  #.########`;

function earn(game: HeadlessGame): void {
  for (let n = 0; n < 3; n++) clearRows(game, 4);
  for (let n = 0; n < 200 && !game.menu; n++) game.tick();
}

/** A game that has just taken the upgrade `id`, with `STACK` on its board. */
async function taking(id: string, variant = 'upgrades'): Promise<HeadlessGame> {
  for (let seed = 1; seed < 100; seed++) {
    const game = await play(variant, { seed });
    for (let n = 0; n < 2; n++) clearRows(game, 4);
    clearRows(game, 2);
    for (let n = 0; n < 200 && !game.menu; n++) game.tick();
    if (!game.menu?.choices.some((choice) => choice.id === id)) continue;
    game.arrange({ board: STACK });
    game.choose(id);
    waitForPiece(game);
    return game;
  }
  throw new Error(`${id} is never offered`);
}

/** The points for four rows. */
function quad(game: HeadlessGame): number {
  const { score } = game.stats;
  clearRows(game, 4);
  return game.stats.score - score;
}

test.each(['upgrades', 'nes+upgrades', 'master+upgrades'])('%s offers three after ten lines', async (variant) => {
  const game = await play(variant);
  earn(game);
  expect(game.stats.lines).toBe(12);
  expect(game.menu?.choices).toHaveLength(3);
});

test('there is one menu for every ten lines, and three to choose from in each', async () => {
  const game = await play('upgrades');
  while (game.stats.lines < 400) {
    clearRows(game, 4);
    if (game.menu) game.choose(game.menu.choices[2].id);
    expect(game.stats.upgrades).toBe(Math.floor(game.stats.lines / 10));
  }
});

test.each([
  ['feather', 'upgrades', { gravityFactor: 0.5 }],
  ['daredevil', 'upgrades', { gravityFactor: 2 }],
  ['grip', 'upgrades', { lockDelay: 50 }],
  ['foresight', 'upgrades', { previews: 7 }],
  ['juggler', 'upgrades', { endlessHold: true }],
  ['pocket', 'nes+upgrades', { hold: true }],
  ['shadow', 'nes+upgrades', { ghost: true }],
])('%s changes the rules of %s', async (id, variant, rules) => {
  expect((await taking(id, variant)).rules).toMatchObject(rules);
});

test.each([
  ['polish', 1.5],
  ['jackpot', 2],
  ['daredevil', 2],
])('%s multiplies the points for four rows by %d', async (id, factor) => {
  expect(quad(await taking(id))).toBe(factor * quad(await taking('grip')));
});

test('windfall pays at once', async () => {
  const { score } = (await taking('grip')).stats;
  expect((await taking('windfall')).stats.score).toBe(score + 2000);
});

test('calm stops gravity for 15 pieces', async () => {
  const game = await taking('calm');
  for (let n = 0; n < 15; n++) {
    expect(game.rules.gravity).toBe(0);
    game.arrange({ board: [] });
    game.tap('hardDrop');
  }
  expect(game.rules.gravity).toBeGreaterThan(0);
});

test('second wind saves one top-out', async () => {
  const game = await taking('life');
  while (!game.result) game.tap('hardDrop');
  expect(game.announcements.filter((text) => text === 'Second wind')).toHaveLength(1);
});

test('picky throws away five pieces and no more', async () => {
  const game = await taking('skips');
  const { queue } = game;
  for (let n = 0; n < 8; n++) game.tap('skip');
  expect(game.piece?.id).toBe(queue[4]);
});

test('delivery brings three bars', async () => {
  const game = await taking('bars');
  expect([game.piece?.id, ...game.queue.slice(0, 2)]).toEqual(['I', 'I', 'I']);
});

test('shovel takes the bottom rows', async () => {
  expect((await taking('shovel')).picture()).toEqual([]);
});

test('landslide fills holes, and the full row clears', async () => {
  const game = await play('upgrades', { seed: 1 });
  for (let n = 0; n < 300; n++) {
    game.arrange({ board: ['.#........', '..........', '.#########'] });
    dropBar(game, 0);
    const offered = game.menu?.choices.map(({ id }) => id);
    if (offered?.includes('landslide')) break;
    if (offered) game.choose(offered.find((id) => id !== 'cascade') as string);
  }
  const { lines } = game.stats;
  game.arrange({ board: STACK });
  game.choose('landslide');
  expect([game.picture(), game.stats.lines]).toEqual([[], lines + 1]);
});

test('cascade lets loose cells fall after a clear', async () => {
  const game = await taking('cascade');
  game.arrange({ board: ['.....#....', '..........', '.#########'] });
  dropBar(game, 0);
  expect(game.picture().at(-1)).toBe('#....#....');
});

test('a game that clears no rows is refused', async () => {
  await expect(play('pairs+upgrades')).rejects.toThrow('full rows');
});

test.each(['guideline+time-stop+upgrades', 'upgrades+time-stop'])(
  '%s still stops time after Feather',
  async (variant) => {
    const game = await taking('feather', variant);
    game.tap('timeStop');
    expect(game.rules.gravity).toBe(0);
    game.tick(900);
    expect(game.rules.gravityFactor).toBe(0.5);
  },
);
