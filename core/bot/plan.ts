// Choosing where the piece in play should go, or whether to hold it.
import { INSTANT_GRAVITY } from '../engine/falling.ts';
import type { Dealt, Kind, Placed } from '../engine/pieces.ts';
import { spawnPosition } from '../engine/queue.ts';
import type { State } from '../engine/state.ts';
import type { Session } from '../timeline/session.ts';
import { Judge } from './judge.ts';
import { type Reach, type Route, reach, stepsOf } from './reach.ts';

export type Plan = { kind: 'hold' } | { kind: 'place'; route: Route };

/** Breaks ties in favour of the shorter route. */
const STEP_COST = 0.01;
const SHORTLIST = 6;
/** A share of the board's height. */
const TROUBLE = 0.35;

/** Where a piece locks on contact, a move made after landing may come too late, so it needs a better reason. */
function riskOf({ rules }: State, steps: Route[]): number {
  const locksAtOnce = rules.lockDelay === 0 && rules.gravity < INSTANT_GRAVITY;
  return locksAtOnce && steps.some(({ step }) => step === 'land') ? 20 : 0;
}

interface Choice {
  plan: Plan;
  piece: Placed;
  /** What the route adds to the cost of the place. */
  effort: number;
  cost: number;
  /** The pieces that could be played after it, as far as a player can see. */
  following: Kind[];
}

function choices(
  state: State,
  judge: Judge,
  { landings }: Reach,
  holds: boolean,
  following: (Dealt | undefined)[],
): Choice[] {
  const kinds = following.flatMap((dealt) => (dealt ? [dealt.kind] : []));
  return landings.map(({ piece, route }) => {
    const steps = stepsOf(route);
    const effort = STEP_COST * (steps.length + (holds ? 1 : 0)) + riskOf(state, steps);
    return {
      plan: holds ? { kind: 'hold' } : { kind: 'place', route },
      piece,
      effort,
      cost: judge.cost(piece) + effort,
      following: kinds,
    };
  });
}

/** Looking a piece ahead takes several times as long, so it waits until the stack is in some trouble. */
function choose({ board, rules }: State, judge: Judge, all: Choice[]): Plan {
  const best = all.sort((a, b) => a.cost - b.cost).slice(0, SHORTLIST);
  if (board.stackHeight() < TROUBLE * rules.height || best.some(({ following }) => following.length === 0))
    return best[0].plan;
  const costs = best.map(({ piece, following, effort }) => judge.costAhead(piece, following) + effort);
  return best[costs.indexOf(Math.min(...costs))].plan;
}

/** `hasHeld`: it has just swapped this piece in, and an endless hold must not tempt it to swap back. */
export function plan(session: Session, piece: Placed, hasHeld = false): Plan {
  const { state } = session;
  const { board, rules } = state;
  const judge = new Judge(board, rules.height, rules.gravity >= INSTANT_GRAVITY);
  const [next, afterNext] = state.queue.slice(0, Math.min(2, rules.previews));
  const held = rules.hold ? (state.held ?? undefined) : undefined;
  const other = rules.hold && !state.holdUsed && !hasHeld ? (held ?? next) : undefined;
  // A plugin may spawn it elsewhere, but `spawn` is no question, and this is only to compare the two.
  const swapped = other && (other.kind !== piece.kind || other.paint) ? spawnPosition(state, other) : undefined;
  const midAir = judge.hasLedge();
  return session.speculate((): Plan => {
    const own = reach(state, piece, { midAir });
    // Playing the move that faults makes the fault part of the game, and so of its replay.
    if (own.fault) return { kind: 'place', route: own.fault.route };
    const all = choices(state, judge, own, false, [next, held]);
    if (swapped && board.fits(swapped)) {
      all.push(...choices(state, judge, reach(state, swapped, { midAir }), true, [piece, held ? next : afterNext]));
    }
    return choose(state, judge, all);
  });
}
