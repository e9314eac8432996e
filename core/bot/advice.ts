// The bot's move, as something to show a person.
import type { Point } from '../plugin-api.ts';
import type { Session } from '../timeline/session.ts';
import { HUMAN_PACE } from './bot.ts';
import { awaitsMove, perform } from './moves.ts';
import { Planner } from './planner.ts';
import type { Branch } from './trial.ts';

export interface Advice {
  /** The actions to press first, such as 'hold'. In a game without a piece they are the whole move. */
  actions: string[];
  /** An action to press once the piece is in its place. */
  last?: string;
  /** The last of `actions` is to be held down for a moment. */
  holdsLast?: true;
  /** Where the piece should lock, in the order of its own cells. Without a piece, the cells that the move acts on. */
  cells: Point[];
  /** The label of the answer to an open menu. */
  choice: string | null;
}

/** One that thinks quickly enough to be waited for. */
export function adviserFor(session: Session): Planner {
  return new Planner(session, { strength: 4, pace: HUMAN_PACE, seeksFaults: false });
}

/** For a branch of one move from the present: where its piece locks, or else the cells that its keys change. */
export function cellsOfMove(session: Session, { move, cells }: Branch): Point[] {
  if (!move || move.kind === 'answer' || session.state.inPlay) return [...cells];
  const { board } = session.state;
  const before = board.styles.slice();
  return session.rehearse(() => {
    for (const _ of perform(session, move, 0)) {
      if (move.kind !== 'recorded' || session.result) break;
      before.set(board.styles.subarray(0, before.length));
      session.tick();
    }
    const changed = [...before.keys()].filter((index) => before[index] !== board.styles[index]);
    // Of all that then clears or falls, a cursor shows the cells that were meant.
    const marks = [...session.state.display.layers.values()].flat().map(({ x, y }) => y * board.width + x);
    const meant = changed.filter((index) => marks.includes(index));
    return (meant.length > 0 ? meant : changed).map(
      (index): Point => [index % board.width, Math.floor(index / board.width)],
    );
  });
}

/** null for the move of waiting. */
export function adviceOf(session: Session, branch: Branch): Advice | null {
  const { move } = branch;
  const cells = cellsOfMove(session, branch);
  if (move?.kind === 'place')
    return { actions: [...move.taps], ...(move.last && { last: move.last }), cells, choice: null };
  if (move?.kind === 'answer') {
    const choice = session.state.menu?.choices.find(({ id }) => id === move.choice);
    return { actions: [], cells, choice: choice?.label ?? move.choice };
  }
  if (move?.kind !== 'press') return null;
  if (move.held) return { actions: [...move.taps, move.held], holdsLast: true, cells, choice: null };
  return move.taps.length > 0 ? { actions: [...move.taps], cells, choice: null } : null;
}

/** null if there is nothing to decide now, or nothing better than to wait. The game is left as it was. */
export function advise(session: Session): Advice | null {
  if (!awaitsMove(session.state)) return null;
  const [best] = adviserFor(session).choose(session.frame + HUMAN_PACE);
  return adviceOf(session, best);
}
