import { expect, test } from 'vitest';
import { openGame } from '../../../host/index.ts';
import { plugin } from '../../support/files.ts';

const stack = (...paths: string[]) => openGame(['guideline', ...paths].join('+'));
const bank = (id: string, rate: number) =>
  plugin(
    id,
    `options: { rate: { default: ${rate}, min: 0, max: 9 } },
    provides: { bank: (game) => Object.freeze({
      pay(amount) { game.stats.score += amount * game.options.rate; },
      each(visit) { visit(); },
      draw: () => Math.random(),
      fail() { null.x; },
      shout() { throw 'no'; },
      spin() { for (;;); },
    }) },`,
  );
const user = (body: string) =>
  plugin('user', `needs: ['bank'], setup(event, game) { const bank = game.service('bank'); ${body} }`);

test('the last provider serves, with its own options, wherever its user stands', async () => {
  const game = await stack(
    user("bank.pay(10); game.stats.none = +(game.service('shop') === undefined);"),
    bank('one', 2),
    bank('two', 3),
  );
  expect(game.stats).toMatchObject({ score: 30, none: 1 });
});

test('a service draws from its own stream, and leaves its user theirs', async () => {
  const drawn = async (body) =>
    (await stack(bank('one', 1), user(`${body} game.stats.drawn = Math.random();`))).stats.drawn;
  expect(await drawn('bank.draw(); try { bank.fail(); } catch {}')).toBe(await drawn(''));
});

test.each([
  ['bank.fail();', /one\.ts:\d+ in plugin "one"/],
  ['bank.shout();', /in plugin "one"/],
  ['bank.spin();', /in plugin "one".*took too long/],
  ['bank.each(() => null.y);', /user\.ts:\d+ in plugin "user"/],
  ["try { bank.shout(); } catch {} throw 'mine';", /in plugin "user"/],
])('the fault in %s is put down to the right plugin', async (body, words) => {
  await expect(stack(bank('one', 1), user(body))).rejects.toThrow(words);
});

test('a factory can build on other services, and on an earlier provider of its own', async () => {
  const doubler = plugin(
    'doubler',
    "provides: { bank(game) { const under = game.service('bank'); return { pay: (n) => under.pay(n * game.service('two').value) }; } }",
  );
  const game = await stack(
    bank('one', 5),
    doubler,
    plugin('two', 'provides: { two: () => ({ value: 2 }) }'),
    user('bank.pay(1);'),
  );
  expect(game.stats.score).toBe(10);
});

test.each([
  [() => [user('')], /"user" does not fit this stack: it needs the service "bank"/],
  [() => [plugin('loner', "conflicts: ['bank']"), bank('one', 1)], /"loner" .* with "one", which provides "bank"/],
  [() => [plugin('loner', "conflicts: ['srs']")], /"loner" .* with "srs"\./],
  [() => [plugin('odd', 'provides: { a: { b: 1 } }')], /provides.a must be a function/],
  [() => [plugin('odd', 'provides: { a: () => 3 }')], /in plugin "odd".*must be an object/],
  [
    () => [plugin('odd', "provides: { a: (game) => game.service('b'), b: (game) => game.service('a') }")],
    /"a" needs "b" needs "a"/,
  ],
])('stack %# is refused, and says why', async (paths, words) => {
  await expect(stack(...paths())).rejects.toThrow(words);
});

test('a plugin does not conflict with what it provides itself', async () => {
  expect((await stack(plugin('only', "provides: { a: () => ({}) }, conflicts: ['a', 'only']"))).result).toBeNull();
});
