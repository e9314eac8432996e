// A game that can be taken back and edited.
import { type Advice, advise } from '../../../core/bot/advice.ts';
import type { Position } from '../../../core/engine/arrange.ts';
import { checkHandling } from '../../../core/engine/handling.ts';
import { cellsOf, publicDealt } from '../../../core/engine/pieces.ts';
import { refill, spawnNext } from '../../../core/engine/queue.ts';
import { type PieceView, viewOfPiece } from '../../../core/engine/view.ts';
import { Refusal } from '../../../core/errors.ts';
import { type FumenPosition, readFumen } from '../../../core/formats/fumen-read.ts';
import { fumenOfGame, fumenOfPosition } from '../../../core/formats/fumen-write.ts';
import type { Cell, DealtPiece } from '../../../core/plugin-api.ts';
import type { Sandbox } from '../../../core/sandbox/machine.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import type { Session } from '../../../core/timeline/session.ts';
import { SNAPSHOT_BYTES } from '../../../core/timeline/snapshots.ts';
import { type Moment, Timeline } from '../../../core/timeline/timeline.ts';
import { readPainted, readPieces } from '../queue-text.ts';
import type { GameSetup, Past } from './game.ts';
import { SoloGame } from './play.ts';
import { LastMove } from './undo.ts';

/** Enough pieces for every colour to show, and for a rare one such as a star. */
const QUEUES_TO_SAMPLE = 4;
/** Each is typed as one digit. */
const MOST_COLOURS = 9;

/** A position with no piece in play: the first of the queue comes next. */
export interface Setting {
  cells: { x: number; y: number; cell: Cell }[];
  queue: DealtPiece[];
  held: DealtPiece | null;
}

function asSetting({ cells = [], piece, queue = [], held }: Position): Setting {
  const dealt = (each: string | DealtPiece): DealtPiece => (typeof each === 'string' ? { id: each } : each);
  return {
    cells: cells.flatMap(({ x, y, cell }) => (cell ? { x, y, cell } : [])),
    queue: [...(piece ? [piece.id] : []), ...queue].map(dealt),
    held: held ? dealt(held) : null,
  };
}

function pastOf({ log, frame }: Session): Past {
  return { log: log.bytes, frame };
}

function using<T>(copy: Timeline, use: (session: Session) => T): T {
  try {
    return use(copy.session);
  } finally {
    copy.close();
  }
}

export class PracticeGame extends SoloGame {
  private readonly lastMove: LastMove;

  constructor(sandbox: Sandbox, stack: Stack, { seed, handling, saved, inRoom, seating }: GameSetup) {
    const lastMove = new LastMove();
    super(({ listener, followers }) => {
      const settings = {
        seed,
        handling,
        saved,
        inRoom,
        seating,
        listener,
        followers: [...followers, lastMove],
        memory: SNAPSHOT_BYTES,
      };
      return new Timeline(sandbox, stack, settings);
    });
    this.lastMove = lastMove;
  }

  /** Whether any past of that game is one of this game. */
  isSameGame({ hash }: Stack, { seed, handling = {}, saved = {} }: GameSetup): boolean {
    const { session } = this.timeline;
    const sameHandling = JSON.stringify(checkHandling(handling)) === JSON.stringify(session.handling);
    const sameSaved = JSON.stringify(saved) === JSON.stringify(session.saved);
    return hash === session.stack.hash && seed === session.seed && sameHandling && sameSaved;
  }

  present(): Past {
    return pastOf(this.timeline.session);
  }

  beforeLastMove(): Past | undefined {
    return this.pastAt(this.lastMove.before);
  }

  afterLastEdit(): Past | undefined {
    return this.pastAt(this.lastMove.edited);
  }

  /** What the dealer paints cells with, in an order that no seed changes. None, unless it paints every piece. */
  colours(): Partial<Cell>[] {
    return using(this.atStart(), ({ state }) => {
      const dealt = Array.from({ length: QUEUES_TO_SAMPLE }, () => {
        refill(state);
        return state.queue.splice(0);
      }).flat();
      if (state.kinds.set.length === 0 || !dealt.every(({ paint }) => paint)) return [];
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
    const { kinds } = this.timeline.session.state;
    const ids = kinds.all.map(({ id }) => id);
    const shapes = new Map(kinds.set.map(({ id, states }) => [id, states[0].points.length]));
    const read = (text = ''): (string | DealtPiece)[] =>
      colours.length > 0 ? readPainted(text, shapes, colours) : readPieces(text, ids);
    const [queue, held] = [read(queueText), read(heldText)];
    if (held.length > 1) throw new Refusal('over-limit', { what: 'held', limit: 1 }, 'Only one piece can be held.');
    const position = { ...(heldText !== undefined && { held: held[0] ?? null }), ...(queue.length > 0 && { queue }) };
    return using(this.timeline.fork(), (copy) => withFirstInPlay(copy, position));
  }

  /** A new game that begins with a page of a fumen. The game that is open stays as it is. */
  startOf(text: string, page: number): Omit<FumenPosition, 'position'> & { from: Past } {
    const { position, ...about } = using(this.atStart(), (copy) => readFumen(text, page, copy.state));
    const entering = (given: Position): Position => using(this.atStart(), (copy) => withFirstInPlay(copy, given));
    let edits: Position[];
    try {
      edits = [entering(position)];
    } catch (error) {
      if (!(error instanceof Refusal && error.code === 'does-not-fit')) throw error;
      // The board has topped out. Its piece enters first, and is lifted or buried as if it had been painted over.
      edits = [entering({ ...position, cells: [] }), { cells: position.cells }];
    }
    return using(this.atStart(), (copy) => {
      for (const edit of edits) copy.arrange(edit);
      return { ...about, from: pastOf(copy) };
    });
  }

  /** The set, unless the dealer puts pieces of its own making in its place. */
  piecesDealt(): PieceView[] {
    const { kinds, queue } = this.timeline.session.state;
    const isReplaced = queue.length > 0 && queue.every(({ kind }) => !kinds.set.includes(kind));
    const dealt = isReplaced ? kinds.all.filter((kind) => !kinds.set.includes(kind)) : kinds.set;
    return dealt.map((kind) => viewOfPiece({ kind, paint: undefined }));
  }

  /** Of a fumen's page, or else of this moment, with the pieces that are in view. */
  settingOf(fumen?: string, page = 1): Omit<FumenPosition, 'position'> & { setting: Setting } {
    const { state } = this.timeline.session;
    if (fumen !== undefined) {
      const { position, ...about } = readFumen(fumen, page, state);
      return { ...about, setting: asSetting(position) };
    }
    const { board, inPlay, queue, held, rules } = state;
    const cells = Array.from({ length: board.stackHeight() * board.width }, (_, i) => {
      const [x, y] = [i % board.width, Math.floor(i / board.width)];
      return { x, y, cell: board.get(x, y) };
    });
    const inView = [...(inPlay ? [inPlay] : []), ...queue.slice(0, rules.previews)].map(publicDealt);
    return { pages: 1, comment: '', setting: asSetting({ cells, queue: inView, held: held && publicDealt(held) }) };
  }

  advise(): Advice | null {
    return advise(this.timeline.session);
  }

  fumen(what: 'position' | 'game'): string {
    const { timeline } = this;
    return what === 'position' ? fumenOfPosition(timeline.session.state) : fumenOfGame(timeline, timeline.frame);
  }

  private pastAt(moment: Moment | undefined): Past | undefined {
    return moment && { log: this.present().log.subarray(0, moment.at), frame: moment.frame };
  }

  private atStart(): Timeline {
    return this.timeline.rebase(this.timeline.stack);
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
