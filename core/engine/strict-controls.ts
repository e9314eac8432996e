// Controls that are counted in whole frames, and only while a piece is in play: the rules `autoShift: 'counter'` and
// `softDrop: 'strict'`.
import type { State } from './state.ts';
import { shift } from './steering.ts';

/** A strict soft drop's key stops sideways steps, whether or not a drop has started. */
export function isShiftBarred({ rules, keys }: State): boolean {
  return rules.softDrop === 'strict' && [...keys.values()].some(({ action }) => action === 'softDrop');
}

function step(state: State, direction: -1 | 1): void {
  if (!shift(state, direction)) state.shiftCount = state.rules.das ?? state.handling.das;
}

export function pressCounted(state: State, direction: -1 | 1): void {
  if (state.inPlay === null) return;
  state.shiftCount = 0;
  step(state, direction);
}

/** Once a frame. */
export function countShift(state: State): void {
  const { direction, rules, handling } = state;
  if (direction === 0 || state.inPlay === null || isShiftBarred(state)) return;
  const das = rules.das ?? handling.das;
  if (++state.shiftCount < das) return;
  state.shiftCount = das - (rules.arr ?? handling.arr);
  step(state, direction);
}

export function startStrictDrop({ inPlay, direction, journey }: State): void {
  if (inPlay !== null && direction === 0) journey.dropFrames = 0;
}

export function endStrictDrop({ inPlay, journey }: State): void {
  journey.dropFrames = -1;
  if (inPlay !== null) journey.softDrop = 0;
}
