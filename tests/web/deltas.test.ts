import { expect, test } from 'vitest';
import type { View } from '../../core/engine/view.ts';
import { applyDelta, deltaOf } from '../../web/game/deltas.ts';

const layer = (name: string, x: number) => ({ plugin: 0, name, place: 'over', drawings: [{ rect: [x, 0, 1, 1] }] });
const viewOf = (...layers: object[]) => ({ layers }) as unknown as View;

test('a layer that is as it was is not posted, and stays the same object on the page', () => {
  const [first, second] = [viewOf(layer('a', 0), layer('b', 0)), viewOf(layer('b', 0), layer('c', 1))];
  const shown = applyDelta(undefined, structuredClone(deltaOf(undefined, first)));
  const delta = structuredClone(deltaOf(first, second));
  expect(delta).toEqual({ layers: [1, layer('c', 1)] });
  expect(applyDelta(shown, delta)).toEqual(second);
  expect(applyDelta(shown, delta).layers[0]).toBe(shown.layers[1]);
});

test('of a queue that has moved up, only the new piece is posted', () => {
  const [a, b, c] = ['a', 'b', 'c'].map((id) => ({ id, rotation: 0, cells: [] }));
  const first = { ...viewOf(), queue: [a, b] };
  const shown = applyDelta(undefined, structuredClone(deltaOf(undefined, first)));
  const delta = structuredClone(deltaOf(first, { ...first, queue: [b, c] }));
  expect(delta).toEqual({ queue: [1, c] });
  expect(applyDelta(shown, delta).queue).toEqual([b, c]);
  expect(applyDelta(shown, {}).queue).toBe(shown.queue);
});
