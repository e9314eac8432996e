import { expect, test } from 'vitest';
import { layOut } from '../../web/pages/profile/plot-layout.ts';

const historyOf = (values: number[], before = null) => ({ runs: values.map((value) => ({ value })), before });

test.each([
  ['high', [0.5, 1, 0, 0], [true, false, true, false], [30, 10]],
  ['low', [0.5, 0, 1, 1], [true, true, false, false], [10, 30]],
])('where %s is better, better is up and a tie is no record', (better, ys, records, values) => {
  const { dots, ticks } = layOut(historyOf([20, 10, 30, 30]), better);
  expect(dots.map(({ y }) => y)).toEqual(ys);
  expect(dots.map(({ record }) => record)).toEqual(records);
  expect(ticks.map(({ value }) => value)).toEqual(values);
});

test('a best from before the plot still has to be beaten', () => {
  const { dots } = layOut(historyOf([9, 7], 5), 'low');
  expect(dots).toMatchObject([
    { record: false, y: 1, bestY: 0 },
    { record: false, y: 0.5, bestY: 0 },
  ]);
});

test('equal runs lie along the middle', () => {
  expect(layOut(historyOf([0, 0]), 'high')).toMatchObject({ dots: [{ y: 0.5 }, { y: 0.5 }], ticks: [{ value: 0 }] });
});
