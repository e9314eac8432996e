import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { BUILT_IN_ACTIONS, SUBFRAMES } from '../../../core/engine/state.ts';
import { Session } from '../../../core/timeline/session.ts';
import { sandbox } from '../../../host/package.ts';
import { resolveLocal } from '../../../host/plugins/catalogue.ts';
import { plugin } from '../../support/files.ts';

const anyGame = fc.record({
  seed: fc.nat(),
  inRoom: fc.boolean(),
  rules: fc.record({
    gravity: fc.constantFrom(0, 1 / 60, 1 / 7, 0.3, 1.5, 20),
    lockDelay: fc.constantFrom(0, 5, 30, 'gravity'),
    lockReset: fc.constantFrom('none', 'step', 'move'),
    spawnDelay: fc.constantFrom(0, 1, 9),
    clearDelay: fc.constantFrom(0, 1, 12),
    softDropLocks: fc.boolean(),
    softDrop: fc.constantFrom('free', 'strict'),
    autoShift: fc.constantFrom('timer', 'counter'),
    startDelay: fc.constantFrom(0, 50),
    autoSpawn: fc.constantFrom(true, true, true, false),
    blockOut: fc.constantFrom('spawn', 'lock'),
  }),
  hooks: fc.subarray([
    'ready(e, game) { game.every(47, () => { game.stats.timer = game.frame; game.spawn(); }); }',
    'moved(e, game) { game.stats.moved = game.frame; }',
    'actions: { zap: { repeat: true } }, input(e, game) { game.stats.input = game.frame; }',
    "settled(e, game) { if (game.stats.pieces % 9 === 4) game.ask('m', { title: 'M', choices: [{ id: 'a', label: 'A' }] }); }",
    'clear(e, game) { if (e.chain === 0 && game.stats.pieces % 2) e.rows = [0, 1, 2]; }',
  ]),
  handling: fc.record({
    das: fc.constantFrom(1.5, 10),
    arr: fc.constantFrom(0, 0.3, 5),
    softDropFactor: fc.constantFrom(6, 'instant'),
  }),
  keys: fc.array(
    fc.tuple(fc.nat(700), fc.constantFrom(...BUILT_IN_ACTIONS, 'zap'), fc.constantFrom(true, false, false)),
    {
      minLength: 80,
      maxLength: 120,
    },
  ),
});

test('skipping idle frames gives the very state that stepping through them does', () => {
  fc.assert(
    fc.property(anyGame, ({ rules, hooks, keys, ...settings }) => {
      const fields = [`rules: ${JSON.stringify(rules)}`, ...hooks].join(',');
      const stack = resolveLocal(`guideline+${plugin('odd', fields)}`);
      const [skipping, stepping] = [0, 1].map(() => new Session(sandbox(), stack, settings));
      const stateOf = (session) => {
        const { shared, journey, piece, chain, counters, keys } = session.save().state;
        return JSON.stringify([shared, journey, piece, chain, [...counters], keys]);
      };
      let time = 0;
      for (const [wait, action, down] of keys) {
        time += wait;
        const frame = Math.floor(time / SUBFRAMES);
        skipping.advanceTo(frame);
        while (stepping.frame < frame && !stepping.result && !stepping.state.isStill) stepping.game.step();
        expect(stateOf(skipping)).toBe(stateOf(stepping));
        for (const session of [skipping, stepping]) {
          if (session.state.isStill && !session.result) session.choose('a');
          session.apply({ kind: 'key', action, down, time: Math.min(time, (session.frame + 1) * SUBFRAMES - 1) });
        }
      }
      skipping.close();
      stepping.close();
    }),
    { numRuns: 60 },
  );
});

test('a piece that falls a row a second costs a step a second', () => {
  const session = new Session(sandbox(), resolveLocal('guideline'), { seed: 1 });
  const step = vi.spyOn(session.game, 'step');
  session.tick(600);
  session.close();
  expect([session.frame, step.mock.calls.length]).toEqual([600, 10]);
});

test('a piece that rests with no gravity to lock it still locks when its time is up', () => {
  const rules = "rules: { gravity: 0, lockDelay: 'gravity', lockReset: 'none', hardDrop: 'land' }";
  const session = new Session(sandbox(), resolveLocal(`guideline+${plugin('weightless', rules)}`), { seed: 1 });
  session.tap('hardDrop');
  const locked = [781, 782].map((frame) => {
    session.advanceTo(frame);
    return session.game.stats.pieces;
  });
  session.close();
  expect(locked).toEqual([0, 1]);
});
