import { expect, test } from 'vitest';
import { open, run } from './games.ts';

const strong = (variant: string, pieces: number, settings = {}) =>
  run(open(variant, 1, settings), pieces, { strength: 5 });

test.each(['puzzles', 'perfect-clear', 'dig', 'capsules:jars=3'])('at full strength it wins %s', (variant) => {
  expect(strong(variant, 300).result?.outcome).toBe('won');
});

test.each(['swap', 'sweep', 'sand', 'well'])('at full strength it clears something in %s', (variant) => {
  expect(strong(variant, 30).game.stats.lines).toBeGreaterThan(0);
});

test('at full strength it builds a chain of four in pairs', () => {
  const steps = [];
  strong('pairs', 60, { listener: (effect) => effect.type === 'score' && steps.push(effect.chain + 1) });
  expect(Math.max(...steps)).toBeGreaterThanOrEqual(4);
});
