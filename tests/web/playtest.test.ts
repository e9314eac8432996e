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

test('a game that ends has a recap, of the latest code', async () => {
  const worker = new GameWorker(sandbox());
  await open(worker, bars(), 1);
  for (const frame of [10, 20, 30]) tap(worker, 'hardDrop', frame);
  expect(worker.summary()).toMatchObject({ locks: [10, 20, 30], presses: 3 });
  const { view } = worker.reload(bars(`settled(event, game) { if (game.stats.pieces === 2) game.end('won'); }`));
  expect(view.result.outcome).toBe('won');
  expect(worker.summary()).toMatchObject({ frames: 20, locks: [10, 20], presses: 2 });
});
