import { expect, test } from 'vitest';
import { stackOf } from '../../core/stack/resolve.ts';
import { sandbox } from '../../host/package.ts';
import { loadPlugin } from '../../host/plugins/files.ts';
import { LiveRunner } from '../../web/game/worker/reload.ts';
import { plugin } from '../support/files.ts';

function draft(fields: string) {
  const path = plugin('draft', `pieces: [{ id: 'bar', shape: ['###'] }], ${fields}`);
  return stackOf('draft', [{ plugin: loadPlugin(path), options: {} }]);
}

test('a reload runs the inputs under the new code, and a broken one in between loses none', () => {
  const runner = new LiveRunner(sandbox());
  runner.open(draft('score(event) { event.points = 1; }'), { seed: 1 });
  for (let i = 0; i < 6; i++) runner.apply({ kind: 'key', action: 'hardDrop', down: i % 2 === 0, time: 100 * i });
  expect(runner.advance(50).view.stats).toMatchObject({ score: 3, frames: 50 });
  expect(() => runner.reload(draft('rules: { width: 2 }'))).toThrow(/does not fit/);
  expect(runner.reload(draft('score() { throw 1; }')).view.result.reason).toBe('fault');
  const { view, effects } = runner.reload(draft('score(event) { event.points = 10; }'));
  expect(view.stats).toMatchObject({ score: 30, frames: 50 });
  expect(effects.filter(({ type }) => type === 'lock')).toEqual([]);
});
