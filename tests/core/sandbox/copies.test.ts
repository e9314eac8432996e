// The second game of a stack starts from a copy of the first one's sandbox.
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { Game } from '../../../core/engine/game.ts';
import { PluginRunner } from '../../../core/sandbox/runner.ts';
import { Session } from '../../../core/timeline/session.ts';
import { sandbox } from '../../../host/package.ts';
import { resolveLocal } from '../../../host/plugins/catalogue.ts';
import { folderWith, plugin, pluginText } from '../../support/files.ts';
import { play } from '../../support/game.ts';

function open(stack, seed: number) {
  const logs = [];
  const load = vi.spyOn(PluginRunner.prototype, 'load');
  const listener = (effect) => effect.type === 'log' && logs.push(effect.text);
  const session = new Session(sandbox(), stack, { seed, listener });
  const loaded = load.mock.calls.length;
  load.mockRestore();
  for (let i = 0; i < 5; i++) session.tap('hardDrop');
  const game = { stats: session.game.stats, picture: session.state.board.picture(), work: session.work, logs };
  session.close();
  return { loaded, game };
}

test('it loads nothing, and is the same game at the same cost in fuel', () => {
  const fields =
    'lock(e, game) { game.stats.locks = ++locks; game.stats.luck = Math.random(); globalThis.spoilt = 1; }';
  const stack = resolveLocal(`guideline+${plugin('counter', fields, 'let locks = globalThis.spoilt ?? 0;')}`);
  const [first, other, again] = [1, 2, 1].map((seed) => open(stack, seed));
  expect([first.loaded, other.loaded, again.loaded]).toEqual([stack.entries.length, 0, 0]);
  expect(again.game).toEqual(first.game);
  expect(other.game.stats.locks).toBe(5);
  expect(other.game.stats.luck).not.toBe(first.game.stats.luck);
});

test('a top level that draws a random number draws it from each game’s own seed, as its first', () => {
  const luck = (fields: string, top: string, seed: number) =>
    open(resolveLocal(`guideline+${plugin('lucky', `setup(e, game) { ${fields} }`, top)}`), seed).game.stats;
  for (const seed of [1, 2]) {
    const early = luck('game.stats.a = a; game.stats.b = game.random();', 'const a = Math.random();', seed);
    expect(early).toEqual(luck('game.stats.a = game.random(); game.stats.b = Math.random();', '', seed));
  }
});

test('each game has its own seed, handling, seat, progress and options, whichever of them its setup reads', () => {
  const READS = {
    seed: 'Math.floor(1e6 * game.random())',
    handling: 'game.handling.das',
    seat: 'game.seat',
    saved: 'game.saved',
    option: 'game.options.n',
  };
  for (const hook of ['setup', 'lock'])
    for (const [name, read] of Object.entries(READS)) {
      const fields = `options: { n: { default: 0, min: 0, max: 9 } }, ${hook}(e, game) { game.stats.read = ${read}; }`;
      const path = plugin('reader', fields);
      const [one, two, again] = [1, 2, 1].map((n) => {
        const settings = { seed: n, handling: { das: n }, seating: { seat: n, seats: 3 }, saved: { reader: n } };
        const session = new Session(
          sandbox(),
          resolveLocal(`guideline+${path}:n=${name === 'option' ? n : 0}`),
          settings,
        );
        session.tap('hardDrop');
        session.close();
        return session.game.stats.read;
      });
      expect([one === two, one === again], `${name} in ${hook}`).toEqual([false, true]);
    }
});

test('a game that starts from a copy is set up once, and keeps its own settings', () => {
  const stack = resolveLocal(`tetrominoes+${plugin('plain', "ready(e, game) { game.show('a', 1); }")}`);
  const prepare = vi.spyOn(Game.prototype, 'prepare');
  const games = [1, 2].map((n) => {
    const settings = { seed: n, handling: { das: n }, saved: { plain: n }, inRoom: n === 2 };
    // A traced game always sets up for itself.
    return [undefined, 'slips' as const].map((trace) => {
      const session = new Session(sandbox(), stack, { ...settings, trace });
      const { state } = session.save();
      session.close();
      return state;
    });
  });
  expect(prepare).toHaveBeenCalledTimes(3);
  prepare.mockRestore();
  for (const [copied, own] of games) expect(copied).toEqual(own);
});

test('what a setup announces or saves happens in every game', async () => {
  const loud = plugin('loud', "setup(e, game) { game.announce('Go'); }");
  const saving = plugin('saving', 'setup(e, game) { game.save(7); }');
  for (const other of [1, 2]) {
    expect((await play(`guideline+${loud}`)).announcements).toEqual(['Go']);
    expect((await play(`guideline+${saving}`, { saved: { other } })).saved).toEqual({ other, saving: 7 });
  }
});

test('a top level that logs is heard in every game', () => {
  const stack = resolveLocal(`guideline+${plugin('loud', '', "console.log('hello');")}`);
  expect([1, 2].map((seed) => open(stack, seed).game.logs)).toEqual([['hello'], ['hello']]);
});

test('only so many stacks are kept, and those used last stay', () => {
  const stacks = Array.from({ length: 14 }, (_, n) =>
    resolveLocal(`guideline+${plugin(`large-${n}`, 'tick() { big; }', 'const big = new Uint8Array(2 ** 20);')}`),
  );
  for (const stack of stacks) {
    open(stack, 1);
    open(stacks[0], 1);
  }
  expect([0, 13, 1].map((n) => open(stacks[n], 1).loaded > 0)).toEqual([false, false, true]);
});

test('a fault names its own file, though a renamed copy has been played', () => {
  const text = pluginText('twin', "spawn(event) { event.piece.x = 'far'; }");
  const files = ['old.ts', 'new.ts'].map((name) => {
    const stack = resolveLocal(`guideline+${join(folderWith({ [name]: text }), name)}`);
    const session = new Session(sandbox(), stack, { seed: 1 });
    session.close();
    return session.result.fault.file;
  });
  expect(files).toEqual(['old.ts', 'new.ts']);
});

test('what plugins declare counts towards the size of a stack that is kept', () => {
  const kicks = "kicks: [{ turns: { '0>1': far, '1>2': far, '2>3': far, '3>0': far } }]";
  const heavy = Array.from({ length: 8 }, (_, n) =>
    plugin(`far-${n}`, kicks, 'const far = Array(999).fill([-99, -99]);'),
  );
  const stack = resolveLocal(`guideline+${heavy.join('+')}`);
  open(stack, 1);
  expect(open(stack, 1).loaded).toBe(stack.entries.length);
});
