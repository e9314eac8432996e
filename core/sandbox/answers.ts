import { type Placed, place } from '../engine/pieces.ts';
import type { Plugins } from '../engine/plugins.ts';
import type { Bridge } from './bridge.ts';

interface Answer {
  paint: Placed['paint'];
  /** Absent when the plugins looked at the piece's place, and so have to be asked each time. */
  reusable?: ReturnType<Plugins['rotate']>;
}

export type Answers = Map<number, Answer>;

/** The plugins as one search sees them: the game stands still, so an answer that ignored the place holds everywhere. */
export function reusingAnswers(bridge: Bridge, answers: Answers): Plugins {
  const move: Plugins['move'] = (from, proposed) => bridge.move(from, proposed);
  const rotate: Plugins['rotate'] = (from, turn, proposed) => {
    const key = ((from.floorKicks * 4096 + from.kind.index) * 64 + from.rotation) * 4 + turn + 1;
    const answer = answers.get(key);
    if (answer === undefined || answer.paint !== from.paint) {
      const { piece: turned, kicks, sawPlace } = bridge.watchRotate(from, turn, proposed);
      // Paint comes back as a copy, which the next turn would not find among the answers.
      const isAlike = turned.paint && JSON.stringify(turned.paint) === JSON.stringify(from.paint);
      const piece = isAlike ? { ...turned, paint: from.paint } : turned;
      answers.set(key, { paint: from.paint, reusable: sawPlace ? undefined : { piece, kicks } });
      return { piece, kicks };
    }
    if (answer.reusable === undefined) return bridge.rotate(from, turn, proposed);
    const { piece, kicks } = answer.reusable;
    return { piece: place(piece, from.x, from.y, piece.rotation, from.floorKicks), kicks };
  };
  return { move, rotate } as Plugins;
}
