import { expect, test } from 'vitest';
import type { View } from '../../core/engine/view.ts';
import { fallOf } from '../../web/draw/changes.ts';

/** A board one cell wide, with these styles from the floor up. */
function column(styles: number[], more = {}): View {
  const [cells, groups] = [Uint16Array.from(styles), new Int32Array(styles.length)];
  const rules = { width: 1, height: 20 };
  return { cells, groups, rules, styles: {}, marks: [], ghost: [], piece: null, ...more } as unknown as View;
}

const TEN = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const ALL = new Uint8Array(23).fill(1);

test('rows that fell are copied, but for those at either end, whose neighbours are new', () => {
  expect(fallOf(column(TEN), column(TEN.slice(2)), ALL)).toEqual({ first: 1, count: 6, by: 2 });
});

test("a row that held the ghost is not copied, nor is any under a plugin's marks", () => {
  expect(fallOf(column(TEN, { ghost: [[0, 4]] }), column(TEN.slice(2)), ALL)).toEqual({ first: 3, count: 4, by: 2 });
  expect(fallOf(column(TEN, { marks: [{ x: 0, y: 0 }] }), column(TEN.slice(2)), ALL)).toBeUndefined();
});
