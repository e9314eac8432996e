// What practice's worker does, besides running the game.
import type { Position } from '../../../core/engine/arrange.ts';
import type { Listener } from '../../../core/engine/effects.ts';
import { cellsOf, publicDealt } from '../../../core/engine/pieces.ts';
import { refill, spawnNext } from '../../../core/engine/queue.ts';
import { Refusal } from '../../../core/errors.ts';
import { type FumenPosition, readFumen } from '../../../core/formats/fumen-read.ts';
import { fumenOfGame, fumenOfPosition } from '../../../core/formats/fumen-write.ts';
import type { Cell, DealtPiece } from '../../../core/plugin-api.ts';
import { Playback } from '../../../core/replay/playback.ts';
import { Session } from '../../../core/timeline/session.ts';
import { readPainted, readPieces } from '../queue-text.ts';
import { beforeLastMove, pastOf } from './history.ts';
import { type Past, Runner } from './play.ts';

/** Enough pieces for every colour to show, and for a rare one such as a star. */
const QUEUES_TO_SAMPLE = 4;
/** Each is typed as one digit. */
const MOST_COLOURS = 9;

export class Coach extends Runner {
  present(): Past {
    return pastOf(this.game().session);
  }

  beforeLastMove(): Past | undefined {
    return beforeLastMove((listener) => this.again(listener), this.present());
  }

  /** What the dealer paints cells with, in an order that no seed changes. None, unless it paints every piece. */
  colours(): Partial<Cell>[] {
    return this.inCopy({ log: new Uint8Array(), frame: 0 }, ({ state }) => {
      const dealt = Array.from({ length: QUEUES_TO_SAMPLE }, () => {
        refill(state);
        return state.queue.splice(0);
      }).flat();
      if (!dealt.every(({ paint }) => paint)) return [];
      const cells = dealt.flatMap(({ paint = [] }) => paint.filter((cell) => cell !== null));
      const distinct = new Map(cells.map((cell) => [JSON.stringify(cell), cell]));
      return [...distinct]
        .sort(([a], [b]) => (a < b ? -1 : 1))
        .slice(0, MOST_COLOURS)
        .map(([, cell]) => cell);
    });
  }

  /**
   * The position that makes these the piece in play, the queue and the held piece. An empty queue is left alone, and
   * so is a held piece that is not given. `colours` are what digits stand for, in a game that has any.
   */
  queueOf(queueText: string, heldText?: string, colours: readonly Partial<Cell>[] = []): Position {
    const { kinds } = this.game().session.state;
    const ids = kinds.all.map(({ id }) => id);
    const shapes = new Map(kinds.set.map(({ id, states }) => [id, states[0].points.length]));
    const read = (text = ''): (string | DealtPiece)[] =>
      colours.length > 0 ? readPainted(text, shapes, colours) : readPieces(text, ids);
    const [queue, held] = [read(queueText), read(heldText)];
    if (held.length > 1) throw new Refusal('over-limit', { what: 'held', limit: 1 }, 'Only one piece can be held.');
    const position = { ...(heldText !== undefined && { held: held[0] ?? null }), ...(queue.length > 0 && { queue }) };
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
  const id = typeof first === 'string' ? first : first.id;
  if (!piece || !state.board.fits(piece))
    throw new Refusal('does-not-fit', { what: 'piece', piece: id }, `There is no room for ${id} to enter the board.`);
  return { ...position, queue, piece: { ...publicDealt(piece), rotation: piece.rotation, cells: cellsOf(piece) } };
}
