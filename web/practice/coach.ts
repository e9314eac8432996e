// What practice's worker does, besides running the game.
import type { Position } from '../../core/engine/arrange.ts';
import type { Listener } from '../../core/engine/effects.ts';
import { cellsOf } from '../../core/engine/pieces.ts';
import { spawnNext } from '../../core/engine/queue.ts';
import { Refusal } from '../../core/errors.ts';
import { type FumenPosition, readFumen } from '../../core/formats/fumen-read.ts';
import { fumenOfGame, fumenOfPosition } from '../../core/formats/fumen-write.ts';
import { Playback } from '../../core/replay/playback.ts';
import { Session } from '../../core/session.ts';
import { type Past, Runner } from '../game/runner.ts';
import { beforeLastMove, pastOf } from './history.ts';
import { readPieces } from './queue-text.ts';

export class Coach extends Runner {
  present(): Past {
    return pastOf(this.game().session);
  }

  beforeLastMove(): Past | undefined {
    return beforeLastMove((listener) => this.again(listener), this.present());
  }

  /** The position that makes these the piece in play, the queue and the held piece. An empty queue is left alone. */
  queueOf(queueText: string, heldText: string): Position {
    const { state } = this.game().session;
    if (state.queue.length > 0 && state.queue.every(({ paint }) => paint))
      throw new Refusal('This game colours each piece as it is dealt, so its queue cannot be set by name.');
    const ids = state.kinds.all.map(({ id }) => id);
    const [queue, held] = [queueText, heldText].map((text) => readPieces(text, ids));
    if (held.length > 1) throw new Refusal('Only one piece can be held.');
    const position = { held: held[0] ?? null, ...(queue.length > 0 ? { queue } : {}) };
    return this.inCopy(this.present(), (copy) => withFirstInPlay(copy, position));
  }

  /** A new game that begins with a page of a fumen. The game that is open stays as it is. */
  startOf(text: string, page: number): Omit<FumenPosition, 'position'> & { from: Past } {
    const start = { log: new Uint8Array(), frame: 0 };
    const { position, ...about } = this.inCopy(start, (copy) => {
      const read = readFumen(text, page, copy.state);
      return { ...read, position: withFirstInPlay(copy, read.position) };
    });
    return this.inCopy(start, (copy) => {
      copy.arrange(position);
      return { ...about, from: pastOf(copy) };
    });
  }

  fumen(what: 'position' | 'game'): string {
    const { session } = this.game();
    if (what === 'position') return fumenOfPosition(session.state);
    return fumenOfGame((listener) => this.again(listener), session.log.bytes, session.frame);
  }

  private again(listener?: Listener): Session {
    const { stack, seed, handling } = this.game().session;
    return new Session(this.sandbox, stack, { seed, handling, listener });
  }

  private inCopy<T>({ log, frame }: Past, use: (copy: Session) => T): T {
    const copy = this.again();
    try {
      new Playback(copy, log).runTo(frame);
      return use(copy);
    } finally {
      copy.close();
    }
  }
}

/** Moves the head of the queue into play. `arrange` runs no hook, so a spare game shows where the rules spawn it. */
function withFirstInPlay(spare: Session, position: Position): Position {
  const { state } = spare;
  if (position.piece || !position.queue || state.inPlay === null) return position;
  spare.arrange(position);
  state.keys.clear();
  state.piece = null;
  spawnNext(state);
  const piece = spare.state.inPlay;
  const [first, ...queue] = position.queue;
  if (!piece || !state.board.fits(piece)) throw new Refusal(`There is no room for ${first} to enter the board.`);
  return { ...position, queue, piece: { id: piece.kind.id, rotation: piece.rotation, cells: cellsOf(piece) } };
}
