// The bot's move, as something to show a person.
import { cellsOf } from '../engine/pieces.ts';
import type { Point } from '../plugin-api.ts';
import type { Session } from '../timeline/session.ts';
import { plan } from './plan.ts';
import { dropped } from './reach.ts';

export interface Advice {
  /** The actions to press first, such as 'hold'. In a game without a piece they are the whole move. */
  actions: string[];
  /** Where the piece should lock. Without a piece, the cells of the board that the move changes. */
  cells: Point[];
  /** The label of the answer to an open menu. */
  choice: string | null;
}

/** null if there is nothing to decide now, or nothing better than to wait. The game is left as it was. */
export function advise(session: Session): Advice | null {
  const piece = session.state.inPlay;
  const chosen = piece && plan(session, piece, true);
  if (chosen?.kind !== 'place') return null;
  return { actions: [], cells: cellsOf(dropped(session.state, chosen.route.piece)), choice: null };
}
