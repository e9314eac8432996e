import { LIMITS } from '../limits.ts';
import { perform } from './controls.ts';
import { advanceChain, beginChain } from './locking.ts';
import { cellsOf } from './pieces.ts';
import { refill, spawnNext } from './queue.ts';
import { tellOfSize } from './size.ts';
import type { State, TopOut } from './state.ts';
import { liftPiece, topOut } from './top-out.ts';

const MOST_STEPS = 4 * (LIMITS.chainSteps + LIMITS.deferred);

function isMended(state: State, { reason, piece }: TopOut): boolean {
  const { board } = state;
  switch (reason) {
    case 'overflow':
      return board.isEmpty(board.height - 1);
    case 'blocked':
      return state.piece === null || board.fits(state.piece);
    case 'lockedOut':
      return piece !== null && cellsOf(piece).some(([x, y]) => board.get(x, y) === null);
    case 'noPieces':
      refill(state);
      return state.queue.length > 0 || state.held !== null || state.piece !== null;
  }
}

/** Takes the most urgent step that needs neither time nor the player. Returns false if there is none. */
function step(state: State): boolean {
  const { chain, retest } = state;
  if (tellOfSize(state)) return true;
  if (state.menus.length > 0) return false;
  if (state.overflowed) {
    state.overflowed = false;
    topOut(state, 'overflow');
  } else if (state.wantsRefill) {
    refill(state);
  } else if (state.acts.length > 0) {
    perform(state, state.acts.shift() as string);
  } else if (chain) {
    if (chain.wait > 0) return false;
    advanceChain(state, chain);
  } else if (state.clearsWanted > 0) {
    state.clearsWanted--;
    beginChain(state, null);
  } else if (retest) {
    state.retest = null;
    if (!retest.every((each) => isMended(state, each))) state.end('lost', retest[0].reason);
  } else if (state.piece) {
    state.wantsSpawn = false;
    if (liftPiece(state)) return false;
    topOut(state, 'blocked');
  } else {
    if (!state.wantsSpawn && (state.spawnWait > 0 || !state.rules.autoSpawn)) return false;
    spawnNext(state);
  }
  return true;
}

/** Runs the game until it waits. With delays of zero, a lock leads to the next piece in one call. */
export function proceed(state: State): void {
  state.buried = false;
  for (let steps = 0; state.result === null && step(state); steps++) {
    if (steps === MOST_STEPS) {
      throw state.plugins.blame({
        code: 'endless-acts',
        values: {},
        reason: 'act, runClears, spawn and resize keep setting each other off, so that no time can pass.',
      });
    }
  }
}
