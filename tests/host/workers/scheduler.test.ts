import { expect, test } from 'vitest';
import { gauge } from '../../../core/sandbox/gauge.ts';
import { Session } from '../../../core/timeline/session.ts';
import { sandbox } from '../../../host/package.ts';
import { Scheduler, SLEEP } from '../../../host/workers/scheduler.ts';
import { stackWith } from '../../bench/games.ts';
import { pluginText } from '../../support/files.ts';

const MILLION = 1_000_000;
const payer = (address: string, person = address, background = false) => ({ address, person, background });

/** Burns `step` million in each step, a tenth of a million at a time, until `isOver`. */
function* burning(step: number, isOver: () => boolean) {
  while (!isOver()) {
    for (let part = 0; part < 10 * step; part++) gauge.listener(MILLION / 10, 'burner');
    yield;
  }
}

/** Runs endless tasks for 2,000 million in all, and gives each name's share. */
function shares(tasks: [name: string, payer: object, step?: number][]) {
  const scheduler = new Scheduler(
    () => 0,
    () => {},
  );
  const total = () => started.reduce((sum, { fuel }) => sum + fuel, 0);
  const started = tasks.map(([, who, step = 1]) =>
    scheduler.start(who, () => burning(step, () => total() > 2000 * MILLION)),
  );
  scheduler.run();
  const found = {};
  for (const [index, [name]] of tasks.entries()) found[name] = (found[name] ?? 0) + started[index].fuel / total();
  return found;
}

const many = (count: number, make) => Array.from({ length: count }, (_, index) => make(index));

test.each([
  ['more tasks', many(10, () => ['greedy', payer('home', 'greedy')]), payer('home', 'modest')],
  ['more identities', many(10, (n) => ['greedy', payer('greedy', `guest ${n}`)]), payer('modest')],
  ['longer steps', many(3, () => ['greedy', payer('greedy'), 50]), payer('modest')],
])('%s buy no larger share', (_, greedy, modest) => {
  expect(shares([...greedy, ['modest', modest]]).modest).toBeCloseTo(0.5, 1);
});

test('work that nobody waits for gives way, and still goes on', () => {
  const { carrying } = shares([
    ['carrying', payer('carrying', '', true)],
    ['run', payer('player')],
  ]);
  expect(carrying).toBeCloseTo(1 / 9, 1);
});

test('one who slept has saved nothing up', () => {
  const scheduler = new Scheduler(
    () => 0,
    () => busy.fuel >= 500 * MILLION && scheduler.wake(sleeper),
  );
  const isOver = () => busy.fuel >= 600 * MILLION;
  const busy = scheduler.start(payer('busy'), () => burning(1, isOver));
  const sleeper = scheduler.start(payer('sleeper'), function* () {
    yield SLEEP;
    yield* burning(1, isOver);
  });
  scheduler.run();
  expect(sleeper.fuel / MILLION / 100).toBeCloseTo(1, 1);
});

test.each([
  ['a loop', 'let x = 0; for (let i = 0; i < 2e6; i++) x++;'],
  ['a built-in that never looks up', 'new Array(5e6).indexOf(0);'],
])('a light game plays on in the middle of %s, and neither game is changed by it', (_, body) => {
  const heavy = stackWith('guideline+heavy', [
    pluginText('heavy', `tick(event, game) { ${body} game.stats.done = game.frame; }`),
  ]);
  const play = (stack, frames: number) => {
    const session = new Session(sandbox(), stack, { seed: 1 });
    for (let frame = 0; frame < frames; frame++) session.tick();
    return session;
  };
  const light = new Session(sandbox(), stackWith('guideline'), { seed: 1 });
  const scheduler = new Scheduler(
    () => 0,
    () => scheduler.wake(lightTask),
  );
  const gaps = [];
  let [slow, last] = [undefined, 0];
  const heavyTask = scheduler.start(payer('home', 'heavy'), function* () {
    slow = play(heavy, 1);
    yield scheduler.cancel(lightTask);
  });
  const lightTask = scheduler.start(payer('home', 'light'), function* () {
    for (; ; yield SLEEP) {
      if (heavyTask.fuel === last) {
        gauge.listener(MILLION, '');
        continue;
      }
      gaps.push(heavyTask.fuel - last);
      last = heavyTask.fuel;
      light.tick(30);
    }
  });
  scheduler.run();
  expect(gaps.length).toBeGreaterThan(3);
  expect(Math.max(...gaps)).toBeLessThan(5 * MILLION);
  for (const [session, alone] of [
    [slow, play(heavy, 1)],
    [light, play(light.stack, light.frame)],
  ])
    expect([session.view(), session.work]).toEqual([alone.view(), alone.work]);
});

test.each([
  ['has just come', []],
  ['has had one before', [10 * MILLION, 1000]],
])('a light step that the machine holds up does not wait for a long step of a task that %s', (_, before) => {
  const ended = [];
  let [ms, heavy] = [0, undefined];
  const startHeavy = () =>
    scheduler.start(payer('heavy'), function* () {
      for (const fuel of before) yield gauge.listener(fuel, 'heavy');
      if (before.length > 0) yield SLEEP;
      gauge.listener(1000 * MILLION, 'heavy');
      ended.push('heavy');
    });
  const scheduler = new Scheduler(
    () => ms,
    () => {
      if (ms === 0) return;
      heavy ??= startHeavy();
      scheduler.wake(heavy);
    },
  );
  if (before.length > 0) heavy = startHeavy();
  scheduler.run();
  scheduler.start(payer('light'), function* () {
    ms += 100;
    gauge.listener(1000, 'light');
    yield ended.push('light');
  });
  scheduler.run();
  expect(ended).toEqual(['light', 'heavy']);
});

test('a step that lay under another does not make up for that at the cost of a light task', () => {
  const scheduler = new Scheduler(
    () => 0,
    () => scheduler.wake(light),
  );
  const burnt = () => heavy.reduce((sum, { fuel }) => sum + fuel, 0);
  const isOver = () => burnt() > 3000 * MILLION;
  const heavy = many(3, (n) => scheduler.start(payer('home', `heavy ${n}`), () => burning(300, isOver)));
  let [last, longest] = [0, 0];
  const light = scheduler.start(payer('home', 'light'), function* () {
    for (; !isOver(); yield SLEEP) {
      [last, longest] = [burnt(), Math.max(longest, burnt() - last)];
      gauge.listener(MILLION, 'light');
    }
  });
  scheduler.run();
  expect(longest / MILLION).toBeLessThan(20);
});

test('time is put down to the plugin that burnt the fuel, wherever it stands in the stack', () => {
  const stack = stackWith('guideline+heavy+idle', [
    pluginText('heavy', 'tick() { for (let i = 0; i < 1e5; i++); }'),
    pluginText('idle', 'tick() {}'),
  ]);
  const scheduler = new Scheduler(
    () => task.fuel / MILLION + ticks++ / 100,
    () => {},
  );
  let ticks = 0;
  const session = new Session(sandbox(), stack, { seed: 1 });
  const task = scheduler.start(payer('a'), function* () {
    yield session.tick(20);
  });
  scheduler.run();
  const { heavy, idle } = task.takeCosts();
  expect(heavy).toBeGreaterThan(5 * idle);
  expect(task.takeCosts()).toEqual({});
});

test('a task that is cancelled lets go of what it holds, and runs no more', () => {
  const scheduler = new Scheduler(
    () => 0,
    () => task.fuel >= 10 * MILLION && scheduler.cancel(task),
  );
  let closed = false;
  const task = scheduler.start(payer('a'), function* () {
    try {
      yield* burning(20, () => false);
    } finally {
      closed = true;
    }
  });
  scheduler.run();
  expect([closed, task.fuel]).toEqual([true, 20 * MILLION]);
});
