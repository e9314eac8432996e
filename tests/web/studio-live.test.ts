import { expect, test } from 'vitest';
import { resolveVariant } from '../../core/stack/resolve.ts';
import { sandbox } from '../../host/package.ts';
import { shippedCatalogue } from '../../host/plugins/catalogue.ts';
import { loadPlugin } from '../../host/plugins/files.ts';
import { LiveRunner } from '../../web/game/worker/reload.ts';
import { plugin } from '../support/files.ts';

function draft(fields: string, under = '') {
  return resolveVariant(under + plugin('draft', fields), shippedCatalogue().plugins, loadPlugin);
}
const bars = (fields = '') => draft(`pieces: [{ id: 'bar', shape: ['###'] }], ${fields}`);

function tap(runner: LiveRunner, action: string, frame = 0) {
  const update = runner.apply({ kind: 'key', action, down: true, time: 16 * frame });
  runner.apply({ kind: 'key', action, down: false, time: 16 * frame });
  return update;
}

test('code that faults early costs none of the later inputs, and the run again is silent but logs', () => {
  const runner = new LiveRunner(sandbox());
  runner.open(bars(), { seed: 1 });
  for (const frame of [10, 20, 30]) tap(runner, 'hardDrop', frame);
  runner.advance(200);
  expect(runner.reload(bars('score() { throw 1; }')).view.result.fault.frame).toBe(10);
  tap(runner, 'hardDrop', 10);
  expect(() => runner.reload(bars('rules: { width: 2 }'))).toThrow(/does not fit/);
  const { view, effects, notes } = runner.reload(bars(`score(event) { event.points = 10; console.log('paid'); }`));
  expect(view.stats).toMatchObject({ score: 30, frames: 200 });
  expect(effects).toEqual([]);
  expect(notes.lines.map(({ frame, text }) => `${frame} ${text}`)).toEqual(['10 paid', '20 paid', '30 paid']);
});

test('the same code gives the same game, traced or not, and a held key is let go', () => {
  const runner = new LiveRunner(sandbox());
  const stack = draft('', 'guideline+');
  runner.open(stack, { seed: 5 });
  for (const [i, action] of ['rotateCw', 'hardDrop', 'right', 'hold', 'hardDrop'].entries()) tap(runner, action, 7 * i);
  runner.advance(90);
  runner.apply({ kind: 'key', action: 'left', down: true, time: 3 });
  const { view } = runner.advance(92);
  runner.trace(true);
  expect(runner.reload(stack).view).toEqual(view);
  expect(runner.advance(140).view.piece.cells[0].x).toBe(view.piece.cells[0].x);
});

test('a cell painted outside a narrower board is skipped, and comes back with the width', () => {
  const runner = new LiveRunner(sandbox());
  runner.open(bars(), { seed: 1 });
  runner.apply({ kind: 'arrange', position: { cells: [{ x: 9, y: 0, cell: { color: '#fff' } }] }, time: 0 });
  expect(runner.reload(bars('rules: { width: 6 }')).view.cells).toHaveLength(0);
  expect(runner.reload(bars()).view.cells[9]).not.toBe(0);
});

test('the journal tells what each plugin changed, and which kick was taken', () => {
  const runner = new LiveRunner(sandbox());
  runner.trace(true);
  runner.open(draft('rotate(event) { event.kicks.unshift([50, 0]); }', 'guideline+'), { seed: 1 });
  const cells = [0, 1, 2].map((y) => [0, y + 5]).concat([[1, 6]]);
  runner.apply({ kind: 'arrange', position: { piece: { id: 'T', rotation: 1, cells } }, time: 0 });
  const [event] = tap(runner, 'rotateCcw').notes.events.filter(({ hook }) => hook === 'rotate');
  expect(event.turns.map(({ plugin, changes }) => [plugin, changes.map(({ field }) => field)])).toEqual([
    ['srs', ['kicks']],
    ['draft', ['kicks']],
  ]);
  expect(event.turns[0].changes[0].before).toBe('[[0, 0]]');
  expect(event.kicks.taken).toBe(2);
  expect(event.kicks.offered[2]).toEqual([1, 0]);
});

test('a turn that fails says so, and a flood of ticks and lines is bounded', () => {
  const runner = new LiveRunner(sandbox());
  runner.trace(true);
  const stack = bars('rules: { gravity: 0 }, rotate(event) { event.kicks = [[50, 0]]; }, tick() { console.log(1); }');
  runner.open(stack, { seed: 1 });
  tap(runner, 'rotateCw');
  runner.advance(1000);
  const { events, lines } = runner.reload(stack).notes;
  expect(events[0].kicks).toEqual({ offered: [[50, 0]], taken: -1 });
  expect([events.length, lines.length]).toEqual([21, 300]);
});
