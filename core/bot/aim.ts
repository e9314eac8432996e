// Finding the inputs for a placement that someone else has chosen.
import { cellsOf, type Placed } from '../engine/pieces.ts';
import { keyOfCells } from '../engine/shapes.ts';
import { TURNS } from '../engine/steering.ts';
import type { Point } from '../plugin-api.ts';
import type { Session } from '../timeline/session.ts';
import { dropped, type Route, reach } from './reach.ts';

/** A route by which `piece` locks on `cells`: one whose last move is a turn if `spins`, and otherwise not, where there is a choice. */
export function routeTo(session: Session, piece: Placed, cells: readonly Point[], spins: boolean): Route | undefined {
  const { state } = session;
  const wanted = keyOfCells(cells);
  let other: Route | undefined;
  for (const midAir of [false, true]) {
    const arrivals: Route[] = [];
    const onRoute = (route: Route): void => {
      if (keyOfCells(cellsOf(dropped(state, route.piece))) === wanted) arrivals.push(route);
    };
    const { fault } = session.speculate(() => reach(state, piece, { midAir, onRoute }));
    if (fault) throw fault.error;
    const endsInTurn = (route: Route): boolean =>
      TURNS.has(route.step ?? '') && dropped(state, route.piece) === route.piece;
    const fitting = arrivals.find((route) => endsInTurn(route) === spins);
    if (fitting) return fitting;
    other ??= arrivals[0];
  }
  return other;
}

/** The route that there would be with no gravity. It cannot be played, but shows that gravity is all that is in the way. */
export function weightlessRouteTo(
  session: Session,
  piece: Placed,
  cells: readonly Point[],
  spins: boolean,
): Route | undefined {
  const { state } = session;
  const { rules } = state;
  state.rules = { ...rules, gravity: 0 };
  try {
    return routeTo(session, piece, cells, spins);
  } finally {
    state.rules = rules;
  }
}
