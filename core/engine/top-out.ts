import { moved, orientationOf } from './pieces.ts';
import type { TopOutReason } from './plugins.ts';
import type { State } from './state.ts';

/** Ends the game unless a plugin cancels. Then `passes` decides, after the deferred calls have run. */
export function topOut(state: State, reason: TopOutReason, passes: () => boolean): void {
  if (state.result) return;
  const earlier = state.retest;
  state.retest = earlier ? { reason: earlier.reason, passes: () => earlier.passes() && passes() } : { reason, passes };
  if (!state.plugins.topOut(reason)) state.end('lost', reason);
}

export function topOutBlocked(state: State): void {
  topOut(state, 'blocked', () => state.piece === null || state.board.fits(state.piece));
}

/** Lifts an overlapping piece until it is free. Returns false if there is no room above it. */
export function liftPiece(state: State): boolean {
  const { board, piece } = state;
  if (piece === null || board.fits(piece)) return true;
  const { bottom, top } = orientationOf(piece);
  for (let dy = Math.max(1, -piece.y - bottom); piece.y + top + dy < board.height; dy++) {
    if (!board.fits(piece, 0, dy)) continue;
    state.piece = moved(piece, 0, dy);
    return true;
  }
  return false;
}
