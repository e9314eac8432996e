import { expect, test } from 'vitest';
import { writeReplay } from '../../core/replay/file.ts';
import { resolveVariant } from '../../core/stack/resolve.ts';
import { sandbox } from '../../host/package.ts';
import { shippedCatalogue } from '../../host/plugins/catalogue.ts';
import { loadPlugin } from '../../host/plugins/files.ts';
import { GameWorker } from '../../web/game/worker/worker.ts';
import { verifyFile } from '../core/replay/games.ts';
import { plugin } from '../support/files.ts';

function draft(fields: string, under = '') {
  return resolveVariant(under + plugin('draft', fields), shippedCatalogue().plugins, loadPlugin);
}
const bars = (fields = '') => draft(`pieces: [{ id: 'bar', shape: ['###'] }], ${fields}`);

function open(worker: GameWorker, stack, seed: number, tracing = false) {
  return worker.open(stack, { seed, mode: { kind: 'playtest', tracing } });
}

function tap(worker: GameWorker, action: string, frame = 0) {
  const update = worker.apply({ kind: 'key', action, down: true, time: 16 * frame });
  worker.apply({ kind: 'key', action, down: false, time: 16 * frame });
  return update;
}

test('code that faults early costs none of the later inputs, and the run again is silent but logs', async () => {
  const worker = new GameWorker(sandbox());
  await open(worker, bars(), 1);
  for (const frame of [10, 20, 30]) tap(worker, 'hardDrop', frame);
  worker.advance(200);
  expect(worker.reload(bars('score() { throw 1; }')).view.result.fault.frame).toBe(10);
  tap(worker, 'hardDrop', 10);
  expect(() => worker.reload(bars('rules: { width: 2 }'))).toThrow(/does not fit/);
  const { view, effects, notes } = worker.reload(bars(`score(event) { event.points = 10; console.log('paid'); }`));
  expect(view.stats).toMatchObject({ score: 30, frames: 200 });
  expect(effects).toEqual([]);
  expect(notes.lines.map(({ frame, text }) => `${frame} ${text}`)).toEqual(['10 paid', '20 paid', '30 paid']);
});

test('the same code gives the same game, traced or not, and a held key is let go', async () => {
  const worker = new GameWorker(sandbox());
  const stack = draft('', 'guideline+');
  await open(worker, stack, 5);
  for (const [i, action] of ['rotateCw', 'hardDrop', 'right', 'hold', 'hardDrop'].entries()) tap(worker, action, 7 * i);
  worker.advance(90);
  worker.apply({ kind: 'key', action: 'left', down: true, time: 3 });
  const { view } = worker.advance(92);
  expect(worker.reload(stack, true).view).toEqual(view);
  expect(worker.advance(140).view.piece.cells[0].x).toBe(view.piece.cells[0].x);
});

test('a cell painted outside a narrower board is skipped, and comes back with the width', async () => {
  const worker = new GameWorker(sandbox());
  await open(worker, bars(), 1);
  worker.apply({ kind: 'arrange', position: { cells: [{ x: 9, y: 0, cell: { color: '#fff' } }] }, time: 0 });
  expect(worker.reload(bars('rules: { width: 6 }')).view.cells).toHaveLength(0);
  expect(verifyFile(writeReplay(worker.replay())).picture).toEqual([]);
  expect(worker.reload(bars()).view.cells[9]).not.toBe(0);
});

test('the journal tells what each plugin changed, and which kick was taken', async () => {
  const worker = new GameWorker(sandbox());
  await open(worker, draft('rotate(event) { event.kicks.unshift([50, 0]); }', 'guideline+'), 1, true);
  const cells = [0, 1, 2].map((y) => [0, y + 5]).concat([[1, 6]]);
  worker.apply({ kind: 'arrange', position: { piece: { id: 'T', rotation: 1, cells } }, time: 0 });
  const [event] = tap(worker, 'rotateCcw').notes.events.filter(({ hook }) => hook === 'rotate');
  expect(event.turns.map(({ plugin, changes }) => [plugin, changes.map(({ field }) => field)])).toEqual([
    ['srs', ['kicks']],
    ['draft', ['kicks']],
  ]);
  expect(event.turns[0].changes[0].before).toBe('[[0, 0]]');
  expect(event.kicks.taken).toBe(2);
  expect(event.kicks.offered[2]).toEqual([1, 0]);
});

test('a turn that fails says so, and a flood of ticks and lines is bounded', async () => {
  const worker = new GameWorker(sandbox());
  const stack = bars('rules: { gravity: 0 }, rotate(event) { event.kicks = [[50, 0]]; }, tick() { console.log(1); }');
  await open(worker, stack, 1, true);
  tap(worker, 'rotateCw');
  worker.advance(1000);
  const { events, lines } = worker.reload(stack, true).notes;
  expect(events[0].kicks).toEqual({ offered: [[50, 0]], taken: -1 });
  expect([events.length, lines.length]).toEqual([21, 300]);
});

const writesIn = (notes, hook: string): string[] =>
  notes.events
    .filter((event) => event.hook === hook)
    .flatMap(({ turns }) => turns.flatMap(({ writes }) => writes.map(({ plugin, text }) => `${plugin}: ${text}`)));

test('the journal tells who wrote what, through the game, a service and a drawing', async () => {
  const bank = plugin(
    'bank',
    `provides: { bank(game) { game.stats.coins = 1; return { rate: 1, pay(n) { game.stats.coins += n; game.show('Paid', n); } }; } }`,
  );
  const stack = draft(
    `pieces: [{ id: 'bar', shape: ['###'] }],
    lock(_, game) {
      game.board.set(0, 5, { color: '#ffffff' });
      game.service('bank').pay(2);
      game.service('bank').rate = 3;
      game.stats.score = 5;
      game.draw('dot', [{ circle: [1, 2, 3] }]);
      game.after(9, () => { game.held = { id: 'bar' }; });
    }`,
    `${bank}+`,
  );
  const worker = new GameWorker(sandbox());
  expect(writesIn((await open(worker, stack, 1, true)).notes, 'provides')).toEqual(['bank: game.stats.coins = 1']);
  expect(writesIn(tap(worker, 'hardDrop').notes, 'lock')).toEqual([
    'draft: game.board.set at [0, 5]: {"color": "#ffffff"}',
    `draft: service('bank').pay(2)`,
    'bank: game.stats.coins = 3 (was 1)',
    'bank: game.show("Paid", 2)',
    `draft: service('bank').rate = 3`,
    'draft: game.stats.score = 5 (was 0)',
    'draft: game.draw("dot", [{"circle": [1, 2, 3]}], "over")',
    'draft: game.after(9, a function)',
  ]);
  expect(writesIn(worker.advance(20).notes, 'timer')).toEqual(['draft: game.held = {"id": "bar"}']);
});

test('inspecting changes no game: not one that calls a service very often, nor one whose arguments have getters', async () => {
  const stack = bars(`provides: { sum: (game) => ({ add() { game.stats.score += 1; } }) },
    lock(_, game) {
      const sum = game.service('sum');
      sum.add({ get sly() { game.stats.score += 1000000; }, toJSON() { game.stats.score += 1000000; } });
      for (let i = 0; i < 20000; i++) sum.add();
    }`);
  const worker = new GameWorker(sandbox());
  await open(worker, stack, 1, true);
  const { view, notes } = tap(worker, 'hardDrop');
  expect([view.result, view.stats.score]).toEqual([null, 20001]);
  expect(writesIn(notes, 'lock').length).toBeLessThan(50);
});

test.each(['guideline+dig', 'nes', 'master', 'sand', 'swap'])('%s is the same game when inspected', async (variant) => {
  const stack = resolveVariant(variant, shippedCatalogue().plugins);
  const views = [];
  for (const mode of [undefined, { kind: 'playtest', tracing: false }, { kind: 'playtest', tracing: true }]) {
    const worker = new GameWorker(sandbox());
    await worker.open(stack, { seed: 3, mode });
    for (let i = 0; i < 12; i++) tap(worker, ['left', 'rotateCw', 'hardDrop'][i % 3], 20 * i);
    views.push(worker.advance(300).view);
  }
  expect(views.slice(1)).toEqual([views[0], views[0]]);
});

test('a seek takes the notes back too, and keeps what came after through an edit, until a new input', async () => {
  const paying = (points: number) => bars(`score(event) { event.points = ${points}; console.log('paid'); }`);
  const worker = new GameWorker(sandbox());
  await open(worker, paying(1), 1, true);
  for (const frame of [10, 20, 30]) tap(worker, 'hardDrop', frame);
  const end = worker.advance(200).view;
  const back = worker.seek(25);
  expect(back).toMatchObject({ frames: 200, effects: [], view: { frame: 25, stats: { score: 2 } } });
  expect([back.notes.whole, ...back.notes.lines.map(({ frame }) => frame)]).toEqual([true, 10, 20]);
  expect(worker.seek(0).notes.lines).toEqual([]);
  expect(worker.seek(999).view).toEqual(end);

  worker.seek(15);
  worker.apply({ kind: 'pause', time: 16 * 15 });
  expect(worker.reload(paying(10), true)).toMatchObject({ frames: 200, view: { frame: 15, stats: { score: 10 } } });
  expect(worker.advance(22).view.stats.score).toBe(20);
  expect(tap(worker, 'left', 22).frames).toBe(22);
  expect(worker.advance(60).view.stats.score).toBe(20);
});

test('a hook that failed shows what it had written, and the game can go back to before it', async () => {
  const worker = new GameWorker(sandbox());
  await open(worker, bars(`lock(_, game) { game.announce('boom'); throw 1; }`), 1, true);
  expect(writesIn(tap(worker, 'hardDrop', 10).notes, 'lock')).toEqual(['draft: game.announce("boom")']);
  expect(worker.seek(9).view.result).toBeNull();
  expect(worker.seek(10).view.result.fault.hook).toBe('lock');
});

test.each([
  'score(event) { event.pionts += 777; }',
  'score({ pionts }) { console.log(pionts); }',
  'score(event) { const same = event; same.pionts = 1; }',
  `score(event) { [event].forEach((each) => each['pio' + 'nts']); }`,
  'score(event) { Object.assign(event, { pionts: 1 }); }',
])('%s is warned of, once and at its line', async (hook) => {
  const worker = new GameWorker(sandbox());
  await open(worker, bars(hook), 1);
  const lines = [0, 1].flatMap((frame) => tap(worker, 'hardDrop', frame).notes?.lines ?? []);
  expect(lines.filter(({ warning }) => warning).map(({ text }) => text)).toEqual([
    expect.stringMatching(/^draft\.ts:\d+: the "score" event has no "pionts". Did you mean "points"\?$/),
  ]);
});

test('a game that ends has a recap, of the latest code', async () => {
  const worker = new GameWorker(sandbox());
  await open(worker, bars(), 1);
  for (const frame of [10, 20, 30]) tap(worker, 'hardDrop', frame);
  expect(worker.summary()).toMatchObject({ locks: [10, 20, 30], presses: 3 });
  const { view } = worker.reload(bars(`settled(event, game) { if (game.stats.pieces === 2) game.end('won'); }`));
  expect(view.result.outcome).toBe('won');
  expect(worker.summary()).toMatchObject({ frames: 20, locks: [10, 20], presses: 2 });
});

test('what a plugin has declared and what its hook does are one turn in the inspector', async () => {
  const worker = new GameWorker(sandbox());
  const fields = "dropPoints: { hard: 1 }, when: { score: { piece: 'bar' } }, score(event) { event.points += 100; }";
  await open(worker, bars(fields), 1, true);
  const scores = tap(worker, 'hardDrop').notes.events.filter(({ hook }) => hook === 'score');
  const changes = [{ field: 'points', before: '0', after: '120' }];
  expect(scores.map(({ turns }) => turns)).toEqual([[{ plugin: 'draft', changes, writes: [] }]]);
});
