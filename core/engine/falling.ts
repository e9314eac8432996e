// Gravity, the two drops and the lock delay.
import type { Point } from '../plugin-api.ts';
import { lock } from './locking.ts';
import { cellsOf, moved, orientationOf, type Placed, samePlace } from './pieces.ts';
import type { MoveKind } from './plugins.ts';
import { FRAMES, PIECES, type State, SUBFRAMES } from './state.ts';
import { liftPiece } from './top-out.ts';

export const INSTANT_GRAVITY = 20;

// Progress is a whole number, and a frame's share of a row rounds up, so that 1/6 is never 7 frames.
const ROW = 2 ** 40;
// Owed after the row that a soft drop takes at once, so that a press adds no row to its rate.
const HEAD_START = 2 ** 20;
// Beyond its lock delays, a landed piece gets this long to come down from a kick.
const GRACE_FRAMES = 180;
const NO_KICK: Point = [0, 0];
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

/** Returns true if it is a new one. */
export function noteLowestRow(state: State, piece: Placed): boolean {
  const { journey } = state;
  const row = piece.y + orientationOf(piece).bottom;
  if (row >= journey.lowestRow) return false;
  journey.lowestRow = row;
  journey.sinceLanding = -1;
  journey.restarts = 0;
  if (state.rules.lockReset !== 'none') journey.rested = 0;
  return true;
}

/**
 * Does the lock delay's bookkeeping for a move that has been made, and tells the plugins. Returns the piece to go on
 * with, or null if they have taken it out of play.
 */
function noteMove(state: State, kind: MoveKind, from: Placed, piece: Placed, kick: Point = NO_KICK): Placed | null {
  const { journey, rules } = state;
  const { rested, restarts } = journey;
  const steered = kind === 'move' || kind === 'rotate';
  const mayRestart = steered && rules.lockReset === 'move' && restarts < rules.lockResetLimit;
  if (steered && journey.sinceLanding < 0 && !state.board.fits(from, 0, -1)) journey.sinceLanding = 0;
  if (mayRestart && journey.sinceLanding >= 0) {
    journey.restarts++;
    journey.rested = 0;
  }
  const isLower = noteLowestRow(state, piece);
  // A plugin's `move` may have put the piece back where it was.
  if (!state.plugins.followsMoves || (kind === 'move' && samePlace(from, piece))) return piece;

  const proposed = mayRestart || (isLower && rules.lockReset !== 'none');
  const resets = state.plugins.moved(kind, from, piece, kick, proposed);
  if (resets !== proposed) journey.rested = resets ? 0 : rested;
  if (!resets && !isLower) journey.restarts = restarts;
  return state.result === null && state.journey === journey && liftPiece(state) ? state.piece : null;
}

/** Moves the piece down by `rows`, for which it has room. Returns what `noteMove` does. */
function descend(state: State, from: Placed, rows: number, kind: MoveKind): Placed | null {
  if (rows === 0) return from;
  const piece = moved(from, 0, -rows);
  const { journey } = state;
  state.piece = piece;
  journey.lastMove = FELL;
  if (kind === 'softDrop') journey.softDrop += rows;
  if (kind === 'hardDrop') journey.hardDrop += rows;
  return noteMove(state, kind, from, piece);
}

/** Returns the rows fallen. */
function fall(state: State, piece: Placed, most: number | undefined, byPlayer: boolean): number {
  const rows = state.board.dropDistance(piece, most);
  descend(state, piece, rows, byPlayer && state.rules.gravity < INSTANT_GRAVITY ? 'softDrop' : 'fall');
  return rows;
}

export function applyInstantGravity(state: State, piece: Placed): void {
  if (fallRate(state) >= INSTANT_GRAVITY) fall(state, piece, undefined, state.softDropping);
}

export function afterSteering(state: State, kind: 'move' | 'rotate', from: Placed, piece: Placed, kick?: Point): void {
  const after = noteMove(state, kind, from, piece, kick);
  if (after) applyInstantGravity(state, after);
}

/** A press of soft drop moves the piece at once. */
export function softDrop(state: State, piece: Placed): void {
  const rate = softDropRate(state);
  if (rate === 0) return;
  const { journey } = state;
  if (fall(state, piece, rate >= INSTANT_GRAVITY ? undefined : 1, true) > 0) journey.progress = -HEAD_START;
  else if (state.rules.softDropLocks) lock(state);
}

export function hardDrop(state: State, piece: Placed): void {
  if (state.rules.hardDrop === 'off') return;
  const rows = state.board.dropDistance(piece);
  state.emit?.({
    type: 'hardDrop',
    frame: state.frame,
    cells: cellsOf(moved(piece, 0, -rows)),
    rows,
    color: piece.kind.definition.color,
  });
  if (descend(state, piece, rows, 'hardDrop') && state.rules.hardDrop === 'lock') lock(state);
}

/** However it is moved, a piece locks this long after landing unless it reaches a lower row. */
function longestStay({ rules }: State): number {
  const delay = rules.lockDelay === 'gravity' ? Math.ceil(1 / Math.max(rules.gravity, 1 / 600)) : rules.lockDelay;
  return delay * (rules.lockReset === 'move' ? rules.lockResetLimit + 1 : 1) + GRACE_FRAMES;
}

/** The rows that a strict soft drop takes in this frame. */
function strictRows(state: State): number {
  const { journey, rules } = state;
  const frames = ++journey.dropFrames - rules.softDropDelay;
  const rate = rules.softDropRate ?? softDropRate(state);
  if (frames < 0 || rate === 0) return 0;
  if (rate >= INSTANT_GRAVITY) return state.board.height;
  const rowsAfter = (count: number): number => Math.floor((count * Math.ceil(rate * ROW)) / ROW);
  return frames === 0 ? 1 : rowsAfter(frames) - rowsAfter(frames - 1);
}

function hangs({ rules, mayHang, counters }: State): boolean {
  return mayHang && counters[FRAMES] <= rules.startDelay && counters[PIECES] === 0;
}

/** One frame of gravity and lock delay. Returns true if any plugin may have run. */
export function fallFrame(state: State, start: Placed): boolean {
  const { journey, rules } = state;
  if (rules.startDelay > 0 && hangs(state)) return false;
  const rate = fallRate(state);
  let due = state.board.height;
  if (rate < INSTANT_GRAVITY) {
    journey.progress += Math.ceil(rate * ROW);
    due = Math.max(0, Math.floor(journey.progress / ROW));
    journey.progress -= due * ROW;
  }
  const pushed = journey.dropFrames < 0 ? 0 : strictRows(state);
  if (pushed > 0) {
    due = Math.max(due, pushed);
    journey.progress = 0;
  }
  const byPlayer = state.softDropping || pushed > 0;
  const free = state.board.dropDistance(start, due + 1);
  const fell = due > 0 && free > 0 && fall(state, start, due, byPlayer) > 0;
  const wasHeard = fell && state.plugins.followsMoves;
  const { piece, board } = state;
  if (piece === null || (wasHeard && (state.result || state.journey !== journey || !board.fits(piece)))) return true;
  const grounded = wasHeard ? !board.fits(piece, 0, -1) : free <= due;
  if (!grounded && journey.sinceLanding < 0) return wasHeard;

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
    locks ||= byPlayer && rules.softDropLocks;
  }
  if (!locks) return wasHeard;
  if (!descend(state, piece, board.dropDistance(piece), 'fall')) return true;
  state.dropGuardUntil = state.now + Math.round(state.handling.dropGuard * SUBFRAMES);
  lock(state);
  return true;
}

/** For how many frames from now `fallFrame` would neither move this piece nor lock it. It may say too few. */
export function restingFrames(state: State, piece: Placed): number {
  const { journey, rules, board } = state;
  if (journey.dropFrames >= 0 || journey.overlaps || (rules.startDelay > 0 && hangs(state)) || !board.fits(piece))
    return 0;
  const grounded = !board.fits(piece, 0, -1);
  if (grounded && state.softDropping && rules.softDropLocks) return 0;
  const stay = grounded || journey.sinceLanding >= 0 ? longestStay(state) - journey.sinceLanding : Infinity;
  if (grounded && rules.lockDelay !== 'gravity') return Math.min(stay, rules.lockDelay - journey.rested - 1);
  const rate = fallRate(state);
  if (rate >= INSTANT_GRAVITY) return 0;
  return rate > 0 ? Math.min(stay, Math.floor((ROW - 1 - journey.progress) / Math.ceil(rate * ROW))) : stay;
}

/** What `fallFrame` does in that many resting frames. */
export function restFor(state: State, piece: Placed, frames: number): void {
  const { journey, rules } = state;
  const grounded = !state.board.fits(piece, 0, -1);
  if (grounded || journey.sinceLanding >= 0) journey.sinceLanding += frames;
  if (grounded && rules.lockDelay !== 'gravity') {
    journey.progress = 0;
    journey.rested += frames;
  } else {
    journey.progress += frames * Math.ceil(fallRate(state) * ROW);
  }
}
