// Gravity, the two drops and the lock delay.
import { lock } from './locking.ts';
import { cellsOf, moved, orientationOf, type Placed } from './pieces.ts';
import { type State, SUBFRAMES } from './state.ts';

export const INSTANT_GRAVITY = 20;

// Progress is a whole number, and a frame's share of a row rounds up, so that 1/6 is never 7 frames.
const ROW = 2 ** 40;
// Owed after the row that a soft drop takes at once, so that a press adds no row to its rate.
const HEAD_START = 2 ** 20;
// Beyond its lock delays, a landed piece gets this long to come down from a kick.
const GRACE_FRAMES = 180;
export const FELL = { kind: 'fall' } as const;

/** Rows a frame while soft drop is held. */
export function softDropRate({ rules, handling }: State): number {
  if (rules.softDropRate !== null) return Math.max(rules.gravity, rules.softDropRate);
  if (handling.softDropFactor === 'instant') return INSTANT_GRAVITY;
  return Math.max(rules.gravity, 1 / 60) * handling.softDropFactor;
}

function fallRate(state: State): number {
  return state.softDropping ? softDropRate(state) : state.rules.gravity;
}

export function noteLowestRow(state: State, piece: Placed): void {
  const { journey } = state;
  const row = piece.y + orientationOf(piece).bottom;
  if (row >= journey.lowestRow) return;
  journey.lowestRow = row;
  journey.sinceLanding = -1;
  journey.restarts = 0;
  if (state.rules.lockReset !== 'none') journey.rested = 0;
}

/** Returns the rows fallen. */
function descend(state: State, from: Placed, most?: number): number {
  const rows = state.board.dropDistance(from, most);
  if (rows === 0) return 0;
  state.piece = moved(from, 0, -rows);
  state.journey.lastMove = FELL;
  noteLowestRow(state, state.piece);
  return rows;
}

function fall(state: State, piece: Placed, most: number | undefined, byPlayer: boolean): number {
  const rows = descend(state, piece, most);
  if (byPlayer && state.rules.gravity < INSTANT_GRAVITY) state.journey.softDrop += rows;
  return rows;
}

export function applyInstantGravity(state: State, piece: Placed): void {
  if (fallRate(state) >= INSTANT_GRAVITY) fall(state, piece, undefined, state.softDropping);
}

export function afterSteering(state: State, from: Placed, piece: Placed): void {
  const { journey, rules } = state;
  if (journey.sinceLanding < 0 && !state.board.fits(from, 0, -1)) journey.sinceLanding = 0;
  if (journey.sinceLanding >= 0 && rules.lockReset === 'move' && journey.restarts < rules.lockResetLimit) {
    journey.restarts++;
    journey.rested = 0;
  }
  noteLowestRow(state, piece);
  applyInstantGravity(state, piece);
}

/** A press of soft drop moves the piece at once. */
export function softDrop(state: State, piece: Placed): void {
  const rate = softDropRate(state);
  if (rate === 0) return;
  if (fall(state, piece, rate >= INSTANT_GRAVITY ? undefined : 1, true) > 0) state.journey.progress = -HEAD_START;
  else if (state.rules.softDropLocks) lock(state);
}

export function hardDrop(state: State, piece: Placed): void {
  if (state.rules.hardDrop === 'off') return;
  const rows = descend(state, piece);
  state.journey.hardDrop += rows;
  state.emit?.({
    type: 'hardDrop',
    frame: state.frame,
    cells: cellsOf(moved(piece, 0, -rows)),
    rows,
    color: piece.kind.definition.color,
  });
  if (state.rules.hardDrop === 'lock') lock(state);
}

/** However it is moved, a piece locks this long after landing unless it reaches a lower row. */
function longestStay({ rules }: State): number {
  const delay = rules.lockDelay === 'gravity' ? Math.ceil(1 / Math.max(rules.gravity, 1 / 600)) : rules.lockDelay;
  return delay * (rules.lockReset === 'move' ? rules.lockResetLimit + 1 : 1) + GRACE_FRAMES;
}

/** One frame of gravity and lock delay. Returns true if the piece locked. */
export function fallFrame(state: State, start: Placed): boolean {
  const { journey, rules } = state;
  const rate = fallRate(state);
  let due = state.board.height;
  if (rate < INSTANT_GRAVITY) {
    journey.progress += Math.ceil(rate * ROW);
    due = Math.max(0, Math.floor(journey.progress / ROW));
    journey.progress -= due * ROW;
  }
  const free = state.board.dropDistance(start, due + 1);
  const fell = due > 0 && free > 0 && fall(state, start, due, state.softDropping) > 0;
  const piece = state.piece ?? start;
  const grounded = free <= due;
  if (!grounded && journey.sinceLanding < 0) return false;

  let locks = ++journey.sinceLanding > longestStay(state);
  if (grounded) {
    if (rules.lockDelay === 'gravity') {
      locks ||= due > 0 && !fell;
    } else {
      journey.progress = 0;
      // The frame of contact is not part of the delay.
      if (!fell) journey.rested++;
      locks ||= journey.rested >= rules.lockDelay;
    }
    locks ||= state.softDropping && rules.softDropLocks;
  }
  if (!locks) return false;
  descend(state, piece);
  state.dropGuardUntil = state.now + Math.round(state.handling.dropGuard * SUBFRAMES);
  lock(state);
  return true;
}
