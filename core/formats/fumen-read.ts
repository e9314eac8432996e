// From a fumen code, or an address that holds one, to a position in a game.
import { decoder, type Mino } from 'tetris-fumen';
import * as check from '../check.ts';
import type { Position } from '../engine/arrange.ts';
import type { Kind } from '../engine/pieces.ts';
import type { State } from '../engine/state.ts';
import { Refusal } from '../errors.ts';
import { FUMEN_HEIGHT, FUMEN_WIDTH, isTetromino, pointsOf, rotationOf } from './fumen-pieces.ts';

export interface FumenPosition {
  /** Where it has no `piece`, the first of its `queue` is the one to play. */
  position: Position;
  pages: number;
  /** The page's own, unless that is its quiz. */
  comment: string;
}

const LONGEST = 200_000;
const GREY = '#8a8f9c';
const QUIZ = /^#Q=\[([IOTSZJL]?)\]\(([IOTSZJL]?)\)([IOTSZJL]*)(?:;|$)/i;

function damaged(): Refusal {
  return new Refusal('This fumen code is damaged or cut short. Copy all of it again.');
}

function codeIn(text: string): string {
  if (text.length > LONGEST) throw new Refusal('This fumen code is longer than the limit of 200,000 characters.');
  const plain = text.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  const [, version, data] = /[vmd](\d{3})@([^&#]*)/i.exec(plain) ?? [];
  if (!version) {
    throw new Refusal(
      'There is no fumen code here: one begins with "v115@". For a shortened link, open it and copy the full address.',
    );
  }
  if (version !== '115' && version !== '110')
    throw new Refusal(`This fumen code is of version ${version}; only 115 and 110 can be read.`);
  // The decoder would take any other character for a digit.
  if (!/^[A-Za-z\d+/?\s]+$/.test(data)) throw damaged();
  return `v${version}@${data}`;
}

/** Damage shows only once a page's cells are read, and then as any kind of error. */
function unlessDamaged<T>(read: () => T): T {
  try {
    return read();
  } catch {
    throw damaged();
  }
}

function kindOf({ kinds }: State, id: string): Kind {
  const kind = kinds.all.find((each) => each.id === id);
  if (kind && isTetromino(kind)) return kind;
  throw new Refusal(`This fumen uses the tetromino ${id}, which this game does not have.`);
}

function pieceOf(state: State, mino: Mino): Position['piece'] {
  const rotation = rotationOf(kindOf(state, mino.type), mino);
  if (rotation === undefined) throw new Refusal(`In this game ${mino.type} cannot be turned as the fumen shows it.`);
  return { id: mino.type, rotation, cells: pointsOf(mino) };
}

/** `page` counts from 1. `state` is only read. */
export function readFumen(text: string, page: number, state: State): FumenPosition {
  const code = codeIn(text);
  const pages = unlessDamaged(() => decoder.decode(code));
  if (pages.length === 0) throw damaged();
  const chosen = pages[check.whole(page, 'The page', 1, pages.length) - 1];
  const { board, kinds } = state;
  if (board.width !== FUMEN_WIDTH)
    throw new Refusal(`A fumen board is ${FUMEN_WIDTH} cells wide, and this game's is ${board.width}.`);

  const { field, comment, flags } = chosen;
  const cells = Array.from({ length: FUMEN_WIDTH * FUMEN_HEIGHT }, (_, index) => {
    const [x, y] = [index % FUMEN_WIDTH, Math.floor(index / FUMEN_WIDTH)];
    const type = unlessDamaged(() => field.at(x, y));
    const color = type === 'X' ? GREY : (kinds.all.find(({ id }) => id === type)?.definition.color ?? GREY);
    return type === '_' ? [] : [{ x, y, cell: { color } }];
  }).flat();
  const rows = (cells.at(-1)?.y ?? -1) + 1;
  if (rows > board.height) throw new Refusal(`This fumen is ${rows} rows high, and this game has ${board.height}.`);

  const position: Position = { board: [], cells };
  const quiz = QUIZ.exec(comment.replace(/\s/g, ''));
  const [held, current, next] = quiz?.slice(1).map((ids) => ids.toUpperCase()) ?? [];
  // In a quiz, a piece that locks is the answer and not the question.
  const shown = chosen.operation && (!quiz || (!flags.lock && chosen.operation.type === current));
  if (shown) position.piece = pieceOf(state, chosen.mino());
  if (quiz) {
    const [first, ...queue] = [...(shown ? next : current + next)].map((id) => kindOf(state, id).id);
    if (first) position.queue = [first, ...queue];
    position.held = held ? kindOf(state, held).id : null;
  }
  return { position, pages: pages.length, comment: quiz ? '' : comment };
}
