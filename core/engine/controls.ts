// Presses, releases and auto-shift.
import { hardDrop, softDrop } from './falling.ts';
import { hold } from './queue.ts';
import { type HeldAction, PIECES, type State, SUBFRAMES } from './state.ts';
import { rotate, shift, TURNS } from './steering.ts';
import { endStrictDrop, isShiftBarred, pressCounted, startStrictDrop } from './strict-controls.ts';
import { liftPiece } from './top-out.ts';

function shiftDelay({ rules, handling }: State): number {
  // Never 0, or a tap would repeat in the instant of its press.
  return Math.max(1, Math.round((rules.das ?? handling.das) * SUBFRAMES));
}

function shiftInterval({ rules, handling }: State): number {
  return Math.round((rules.arr ?? handling.arr) * SUBFRAMES);
}

/** What one press does at once. */
export function perform(state: State, action: string): void {
  // While a top-out is being decided the piece stays put, and may overlap.
  const free = state.retest === null ? liftPiece(state) : state.piece !== null && state.board.fits(state.piece);
  const piece = state.inPlay;
  if (piece === null) return;
  const turn = TURNS.get(action);
  if (turn) rotate(state, turn);
  else if (action === 'left') shift(state, -1);
  else if (action === 'right') shift(state, 1);
  else if (action === 'hold') hold(state);
  else if (action === 'softDrop' && free) softDrop(state, piece);
  else if (action === 'hardDrop' && free) hardDrop(state, piece);
}

function isSideways(action: string | null): action is 'left' | 'right' {
  return action === 'left' || action === 'right';
}

/** The last direction pressed wins, and keeps the charge that it has built up. */
function chooseDirection(state: State, earliestShift: number): void {
  let latest: HeldAction | undefined;
  for (const key of state.keys.values()) if (isSideways(key.action)) latest = key;
  if (latest === undefined) {
    state.direction = 0;
    return;
  }
  state.direction = latest.action === 'left' ? -1 : 1;
  state.nextShift = Math.max(latest.since + shiftDelay(state), earliestShift);
}

/** A call of `spawn` that found a piece in play is void, even if the same press goes on to lock that piece. */
function dropNeedlessSpawn(state: State): void {
  if (state.piece && state.acts.length === 0) state.wantsSpawn = false;
}

/** Whether a key that went down while the game waited acts on the piece, as it would on one that spawns. */
function actsEarly({ rules, handling }: State, action: string): boolean {
  if (TURNS.has(action)) return (rules.heldRotation ?? handling.heldRotation) !== 'off';
  if (action === 'hold') return handling.heldHold !== 'off';
  return action === 'softDrop' ? handling.heldSoftDrop !== 'off' : action !== 'hardDrop';
}

/** Only the wait for the first piece charges a key. If a pause did too, pausing would be a way round the delay. */
function chargeOf(state: State, early: number): number {
  if (state.now > 0 || state.counters[PIECES] > 0) return 0;
  return Math.max(0, Math.min(early, shiftDelay(state) - shiftInterval(state)));
}

/** `early` is how long the key had been down as the game began or went on, in sixteenths of a frame. */
export function press(state: State, pressed: string, early = 0): void {
  if (state.menus.length > 0 || state.keys.has(pressed) || !state.actions.includes(pressed)) return;
  const action = state.plugins.input(pressed, true);
  dropNeedlessSpawn(state);
  const since = state.now - chargeOf(state, early);
  const repeatAt = state.repeats && state.actionSettings[pressed]?.repeat ? since + shiftDelay(state) : Infinity;
  state.keys.set(pressed, { action, since, waiting: state.inPlay === null, repeatAt });
  if (action === null || (action === 'hardDrop' && state.now < state.dropGuardUntil)) return;
  if (early > 0 && !actsEarly(state, action)) return;
  if (isSideways(action)) chooseDirection(state, state.now);
  if (action === 'softDrop') state.mayHang = false;
  if (isSideways(action) && isShiftBarred(state)) return;
  if (isSideways(action) && state.rules.autoShift === 'counter') {
    pressCounted(state, action === 'left' ? -1 : 1);
  } else if (action === 'softDrop' && state.rules.softDrop === 'strict') {
    startStrictDrop(state);
  } else {
    if (action === 'softDrop') state.softDropping = true;
    perform(state, action);
  }
}

/** Plugins see a release but cannot amend it: it undoes whatever its press became, so no key sticks. */
export function release(state: State, released: string): void {
  const key = state.keys.get(released);
  if (key === undefined) return;
  state.keys.delete(released);
  state.plugins.input(released, false);
  if (key.action === 'softDrop' && ![...state.keys.values()].some((each) => each.action === 'softDrop')) {
    state.softDropping = false;
    if (state.journey.dropFrames >= 0) endStrictDrop(state);
  }
  if (state.direction !== 0 && key.action === (state.direction < 0 ? 'left' : 'right'))
    chooseDirection(state, state.now + shiftInterval(state));
}

/** For the actions that ask for them. Auto-shift already repeats what became a sideways press. */
function runRepeats(state: State): void {
  for (const [pressed, key] of state.keys) {
    while (key.repeatAt <= state.now && state.result === null && state.menus.length === 0) {
      key.repeatAt += shiftInterval(state) || SUBFRAMES;
      const action = state.plugins.input(pressed, true, true);
      dropNeedlessSpawn(state);
      if (action !== null && !isSideways(key.action)) perform(state, action);
    }
  }
}

/** Moves the clock to `time`, making each repeat that is due on the way. */
export function runClock(state: State, time: number): void {
  state.now = time;
  if (state.repeats) runRepeats(state);
  const { direction } = state;
  if (direction === 0 || state.nextShift > time || state.rules.autoShift === 'counter') return;
  const interval = shiftInterval(state);
  // A board's width bounds an instant slide, even where a plugin wraps pieces around.
  let steps = state.board.width;
  if (interval === 0) {
    state.nextShift = time;
  } else {
    steps = Math.floor((time - state.nextShift) / interval) + 1;
    state.nextShift += steps * interval;
  }
  if (isShiftBarred(state)) return;
  while (steps > 0 && shift(state, direction)) steps--;
}
