import { expect, test } from 'vitest';
import { open, run } from './games.ts';

test.each([1, 2, 3, 4, 5])('it survives 5,000 pieces of guideline, up to top speed, on seed %i', (seed) => {
  const session = run(open('guideline', seed), 5000);
  expect([session.result, session.state.rules.gravity]).toEqual([null, 20]);
});
