// Choosing where the piece in play should go, or whether to hold it.
import { INSTANT_GRAVITY } from '../engine/falling.ts';
import type { Placed } from '../engine/pieces.ts';
import { spawnPosition } from '../engine/queue.ts';
import type { State } from '../engine/state.ts';
import type { Session } from '../session.ts';
import { Judge } from './judge.ts';
import { type Reach, type Route, reach, stepsOf } from './reach.ts';

export type Plan = { kind: 'hold' } | { kind: 'place'; route: Route };

/** Breaks ties in favour of the shorter route. */
const STEP_COST = 0.01;

/** Where a piece locks on contact, a move made after landing may come too late, so it needs a better reason. */
function riskOf({ rules }: State, steps: Route[]): number {
  const locksAtOnce = rules.lockDelay === 0 && rules.gravity < INSTANT_GRAVITY;
  return locksAtOnce && steps.some(({ step }) => step === 'land') ? 20 : 0;
}

function best(state: State, judge: Judge, { landings }: Reach): { route: Route; cost: number } {
  let chosen = { route: landings[0].route, cost: Infinity };
  for (const { piece, route } of landings) {
    const steps = stepsOf(route);
    const cost = judge.cost(piece) + STEP_COST * steps.length + riskOf(state, steps);
    if (cost < chosen.cost) chosen = { route, cost };
  }
  return chosen;
}

export function plan(session: Session, piece: Placed): Plan {
  const { state } = session;
  const { board, rules } = state;
  const judge = new Judge(board, rules.height, rules.gravity >= INSTANT_GRAVITY);
  const other =
    rules.hold && !state.holdUsed ? (state.held ?? (rules.previews > 0 ? state.queue[0] : undefined)) : undefined;
  // A plugin may spawn it elsewhere, but `spawn` is no question, and this is only to compare the two.
  const swapped = other && (other.kind !== piece.kind || other.paint) ? spawnPosition(state, other) : undefined;
  const midAir = judge.hasLedge();
  return session.speculate((): Plan => {
    const own = reach(state, piece, { midAir });
    // Playing the move that faults makes the fault part of the game, and so of its replay.
    if (own.fault) return { kind: 'place', route: own.fault.route };
    const { route, cost } = best(state, judge, own);
    const holds = swapped && board.fits(swapped) && best(state, judge, reach(state, swapped, { midAir })).cost < cost;
    return holds ? { kind: 'hold' } : { kind: 'place', route };
  });
}
