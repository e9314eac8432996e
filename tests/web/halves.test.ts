import { expect, test } from 'vitest';
import { controlsOfHalf, HALVES, keysOfHalf } from '../../web/input/halves.ts';

function keysOf(half: 'left' | 'right', { rules = {}, actions = {} }) {
  const view = { rules: { fallsTowards: 'down', hold: true, halfTurns: true, hardDrop: 'lock', ...rules }, actions };
  return Object.fromEntries(controlsOfHalf(HALVES[half], view).map(({ action, codes }) => [action, codes.join()]));
}

test('no key belongs to both halves, or twice to one', () => {
  const all = Object.values(HALVES).flatMap(keysOfHalf);
  expect(new Set(all).size).toBe(all.length);
});

test('the four ways of a half turn with the board', () => {
  const rules = { fallsTowards: 'right' };
  expect(keysOf('left', { rules })).toMatchObject({ softDrop: 'KeyD', rotateCw: 'KeyA' });
  expect(keysOf('right', { rules })).toMatchObject({ softDrop: 'ArrowRight', rotateCw: 'ArrowLeft' });
});

test("a plugin's action gets the half's stand-in for its key, or else a spare", () => {
  const actions = { jump: { label: 'Jump', key: 'ArrowUp' }, bomb: { label: 'Bomb', key: 'KeyB' } };
  expect(keysOf('left', { actions })).toMatchObject({ jump: 'KeyW', rotateCw: 'KeyF', bomb: 'KeyG' });
  expect(keysOf('right', { actions })).toMatchObject({ jump: 'ArrowUp', rotateCw: 'KeyL', bomb: 'KeyK' });
});
