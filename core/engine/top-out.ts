import { moved, orientationOf, type Placed } from './pieces.ts';
import type { TopOutReason } from './plugins.ts';
import type { State } from './state.ts';

/** Ends the game unless a plugin cancels. Then it is tested again, after the deferred calls have run. */
export function topOut(state: State, reason: TopOutReason, piece: Placed | null = null): void {
  if (state.result) return;
  state.retest = [...(state.retest ?? []), { reason, piece }];
  if (!state.plugins.topOut(reason)) state.end('lost', reason);
}

/** Lifts an overlapping piece until it is free. Returns false if there is no room above it. */
export function liftPiece(state: State): boolean {
  const { board, piece } = state;
  if (piece === null) return true;
  if (board.fits(piece)) {
    state.journey.overlaps = false;
    return true;
  }
  if (state.journey.overlaps) return true;
  const { bottom, top } = orientationOf(piece);
  for (let dy = Math.max(1, -piece.y - bottom); piece.y + top + dy < board.height; dy++) {
    if (!board.fits(piece, 0, dy)) continue;
    state.piece = moved(piece, 0, dy);
    return true;
  }
  return false;
}
