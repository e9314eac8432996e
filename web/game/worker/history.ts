// Finds where an undo leads, by running the game again and watching for its moves.
import type { Listener } from '../../../core/engine/effects.ts';
import { SUBFRAMES } from '../../../core/engine/state.ts';
import { readLog } from '../../../core/timeline/log.ts';
import type { Session } from '../../../core/timeline/session.ts';
import type { Past } from './play.ts';

export function pastOf(session: Session): Past {
  return { log: session.log.bytes, frame: session.frame };
}

/**
 * The game before its last move, or nothing if there has been none. A move is a piece, from its spawn to its
 * lock, or an edit: a run of positions with no other entry between them. `open` gives the game at its start.
 */
export function beforeLastMove(open: (listener: Listener) => Session, { log, frame }: Past): Past | undefined {
  const heard: ('lock' | 'spawn')[] = [];
  const session = open(({ type }) => (type === 'lock' || type === 'spawn') && heard.push(type));
  let turn = pastOf(session);
  let before: Past | undefined;
  let betweenPieces = false;
  let editing = false;
  const note = (): void => {
    let fresh = false;
    for (const type of heard.splice(0)) {
      if (type === 'lock') before = turn;
      // A spawn that follows no lock is a hold.
      else fresh ||= betweenPieces;
      betweenPieces = type === 'lock';
    }
    if (fresh) turn = pastOf(session);
  };
  const runTo = (last: number): void => {
    while (session.frame < last && session.result === null) {
      session.tick();
      note();
    }
  };
  try {
    for (const entry of readLog(log)) {
      runTo(Math.floor(entry.time / SUBFRAMES));
      if (entry.kind === 'arrange' && !editing) before = pastOf(session);
      editing = entry.kind === 'arrange';
      session.apply(entry);
      note();
      if (editing) turn = pastOf(session);
    }
    runTo(frame);
    return before;
  } finally {
    session.close();
  }
}
