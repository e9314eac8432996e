import { expect, test } from 'vitest';
import { play } from '../support/game.ts';

/** Clears `lines` rows with an upright bar, leaving a cell behind so that the board is not empty. */
function clear(game, lines: number) {
  const { width } = game.rules;
  const cells = [5, 6, 7, 8].map((y) => [width - 1, y]);
  game.arrange({
    board: ['#'.padEnd(width, '.'), ...Array(lines).fill('.'.padStart(width, '#'))],
    piece: { id: 'I', rotation: 1, cells },
  });
  game.tap('hardDrop');
}

function miss(game) {
  game.arrange({ board: [] });
  game.tap('hardDrop');
}

const garbageOf = (game) => game.picture().filter((row) => row.split('.').length === 2);
const deliver = (from, to) => {
  for (const { plugin, message } of from.sent.splice(0)) to.receive(plugin, message);
};
const duel = async (variant = 'guideline+versus') => [await play(variant), await play(variant)];

test('clears attack by the table, and back to back adds one', async () => {
  const game = await play('versus');
  for (const lines of [1, 2, 3, 4, 4]) {
    clear(game, lines);
    miss(game);
  }
  expect(game.sent.map(({ message }) => message.lines)).toEqual([1, 2, 4, 5]);
  expect(game.stats.attack).toBe(12);
});

test.each([4, 15, 40])(
  'garbage shows on the meter, waits, and rises with one hole on a board %i wide',
  async (width) => {
    const [attacker, target] = await duel(`guideline+versus+board:width=${width}`);
    clear(attacker, 4);
    deliver(attacker, target);
    target.tick(19);
    miss(target);
    expect(target.fields.Garbage).toEqual({ value: 4, max: 20 });
    target.tick(1);
    miss(target);
    expect(target.picture().slice(-4)).toEqual(Array(4).fill(garbageOf(target).at(-1)));
    expect(target.fields.Garbage.value).toBe(0);
  },
);

test('messy garbage moves its hole', async () => {
  const [attacker, target] = await duel('guideline+versus:messiness=100,delay=0');
  clear(attacker, 4);
  deliver(attacker, target);
  miss(target);
  expect(garbageOf(target)).toHaveLength(4);
  expect(new Set(garbageOf(target)).size).toBeGreaterThan(1);
});

test.each([
  ['at once', true],
  ['after both were made', false],
])('a quad against a triple leaves two lines, when attacks arrive %s', async (_when, prompt) => {
  const [first, second] = await duel();
  clear(first, 3);
  if (prompt) deliver(first, second);
  second.tick(5);
  clear(second, 4);
  deliver(first, second);
  deliver(second, first);
  expect([first.fields.Garbage.value, second.fields.Garbage.value]).toEqual([2, 0]);
});

test('an attack made long after another is not cancelled by it', async () => {
  const [first, second] = await duel();
  clear(first, 4);
  second.tick(60);
  clear(second, 4);
  deliver(second, first);
  expect(first.fields.Garbage.value).toBe(4);
});

test('in overtime even a single attacks, and a handicap scales it', async () => {
  const game = await play('guideline+versus:overtime=0,strength=200');
  game.tick(1);
  clear(game, 1);
  expect(game.sent[0].message.lines).toBe(2);
});

test('a race shows the best rival, and is won at its last line', async () => {
  const [runner, rival] = await duel('race:lines=8');
  clear(runner, 4);
  deliver(runner, rival);
  expect(rival.fields['Best rival']).toEqual({ value: 50, max: 100 });
  clear(runner, 4);
  expect([runner.result.outcome, rival.result]).toEqual(['won', null]);
});

test('teams go by seat unless one is chosen', async () => {
  const variants = ['seat=0', 'seat=1', 'seat=2', 'seat=2,teams=3', 'seat=0,team=2'];
  const games = await Promise.all(variants.map((options) => play(`teams:${options}`)));
  expect(games.map(({ stats }) => stats.team)).toEqual([1, 2, 1, 3, 2]);
});
