// From a fumen code, or an address that holds one, to a position in a game.
import type { Mino } from 'tetris-fumen';
import * as check from '../check.ts';
import type { Position } from '../engine/arrange.ts';
import type { Kind } from '../engine/pieces.ts';
import type { State } from '../engine/state.ts';
import { Refusal } from '../errors.ts';
import { pagesIn, rowsOf } from './fumen-code.ts';
import { FUMEN_WIDTH, isTetromino, pointsOf, rotationOf } from './fumen-pieces.ts';

export interface FumenPosition {
  /** Where it has no `piece`, the first of its `queue` is the one to play. */
  position: Position;
  pages: number;
  /** The page's own, without its quiz. */
  comment: string;
}

const GREY = '#8a8f9c';
const QUIZ = /^#Q=\[([IOTSZJL]?)\]\(([IOTSZJL]?)\)([IOTSZJL]*)(?:;|$)/i;
/** A comment may hold several in a row, and words after them. */
const QUIZZES = /^(\s*#Q=[^;]*;?)+\s*/;

function kindOf({ kinds }: State, id: string): Kind {
  const kind = kinds.all.find((each) => each.id === id);
  if (kind && isTetromino(kind)) return kind;
  throw new Refusal(
    'unsupported',
    { by: 'game', piece: id },
    `This fumen uses the tetromino ${id}, which this game does not have.`,
  );
}

function pieceOf(state: State, mino: Mino): Position['piece'] {
  const rotation = rotationOf(kindOf(state, mino.type), mino);
  if (rotation === undefined)
    throw new Refusal(
      'unsupported',
      { by: 'game', piece: mino.type },
      `In this game ${mino.type} cannot be turned as the fumen shows it.`,
    );
  return { id: mino.type, rotation, cells: pointsOf(mino) };
}

/** `page` counts from 1. `state` is only read. */
export function readFumen(text: string, page: number, state: State): FumenPosition {
  const pages = pagesIn(text);
  const chosen = pages[check.whole(page, 'The page', 1, pages.length) - 1];
  const { board, kinds } = state;
  if (board.width !== FUMEN_WIDTH)
    throw new Refusal(
      'does-not-fit',
      { what: 'fumen', width: FUMEN_WIDTH },
      `A fumen board is ${FUMEN_WIDTH} cells wide, and this game's is ${board.width}.`,
    );

  const { comment, flags } = chosen;
  const field = rowsOf(chosen);
  const cells = field.flatMap((row, y) =>
    row.flatMap((type, x) => {
      const color = type === 'X' ? GREY : (kinds.all.find(({ id }) => id === type)?.definition.color ?? GREY);
      return type === '_' ? [] : [{ x, y, cell: { color } }];
    }),
  );
  const rows = (cells.at(-1)?.y ?? -1) + 1;
  if (rows > board.height)
    throw new Refusal(
      'does-not-fit',
      { what: 'fumen', height: rows },
      `This fumen is ${rows} rows high, and this game has ${board.height}.`,
    );

  const position: Position = { board: [], cells };
  const quiz = QUIZ.exec(comment.replace(/\s/g, ''));
  const [held, current, next] = quiz?.slice(1).map((ids) => ids.toUpperCase()) ?? [];
  // In a quiz, a piece that locks is the answer and not the question.
  const asked = chosen.operation && (!quiz || (!flags.lock && chosen.operation.type === current));
  // A diagram may draw its piece over cells, where no game can have it.
  const shown = asked && pointsOf(chosen.mino()).every(([x, y]) => field[y]?.[x] === '_');
  if (shown) position.piece = pieceOf(state, chosen.mino());
  if (quiz) {
    const [first, ...queue] = [...(shown ? next : current + next)].map((id) => kindOf(state, id).id);
    if (first) position.queue = [first, ...queue];
    position.held = held ? kindOf(state, held).id : null;
  }
  // A quiz that is carried on to later pages loses the spaces in the words after it.
  const written = pages[chosen.refs.comment ?? chosen.index].comment;
  return { position, pages: pages.length, comment: written.replace(QUIZZES, '') };
}
