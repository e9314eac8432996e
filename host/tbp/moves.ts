// Which of an outside bot's moves the rules allow.
import { routeTo, weightlessRouteTo } from '../../core/bot/aim.ts';
import type { Route } from '../../core/bot/reach.ts';
import { INSTANT_GRAVITY } from '../../core/engine/falling.ts';
import type { Placed } from '../../core/engine/pieces.ts';
import { spawnPosition } from '../../core/engine/queue.ts';
import type { State } from '../../core/engine/state.ts';
import { cellsOfMove, type Move } from '../../core/formats/tbp.ts';
import type { Session } from '../../core/timeline/session.ts';

export interface Choice {
  move: Move;
  route: Route;
}

/** Where the piece that hold brings would appear. A guess, as plugins may spawn it elsewhere. */
function swapped(state: State): Placed[] {
  const other = state.rules.hold ? (state.held ?? state.queue[0]) : undefined;
  return other ? [spawnPosition(state, other)] : [];
}

function firstWithRoute(session: Session, starts: Placed[], moves: Move[], search = routeTo): Choice | undefined {
  for (const move of moves) {
    const start = starts.find(({ kind }) => kind.id === move.location.type);
    if (!start || !session.state.board.fits(start)) continue;
    const route = search(session, start, cellsOfMove(move.location), move.spin !== 'none');
    if (route) return { move, route };
  }
  return undefined;
}

export function firstReachable(session: Session, piece: Placed, moves: Move[]): Choice | undefined {
  const { state } = session;
  return firstWithRoute(session, state.holdUsed ? [piece] : [piece, ...swapped(state)], moves);
}

/** For moves that are all out of reach: what the protocol could not tell the bot, if that is to blame. */
export function excuseFor(session: Session, piece: Placed, moves: Move[]): 'gravity' | 'hold' | undefined {
  const { state } = session;
  const entered = spawnPosition(state, piece);
  const anyFrom = (starts: Placed[]) => firstWithRoute(session, starts, moves, weightlessRouteTo);
  const hasFallen = state.rules.gravity >= INSTANT_GRAVITY || piece.y < entered.y;
  if (hasFallen && anyFrom([entered])) return 'gravity';
  if (anyFrom(swapped(state).filter(({ kind }) => kind !== piece.kind))) return state.holdUsed ? 'hold' : 'gravity';
  return undefined;
}

export function describeMove({ location: { type, orientation, x, y } }: Move): string {
  return `${type} facing ${orientation} at x ${x}, y ${y}`;
}
