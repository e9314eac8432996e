// A position or a whole game as a fumen code.
import { type EncodePage, encoder, Field } from 'tetris-fumen';
import type { Listener } from '../engine/effects.ts';
import { cellsOf, type Kind } from '../engine/pieces.ts';
import type { State } from '../engine/state.ts';
import { Refusal } from '../errors.ts';
import type { Session } from '../timeline/session.ts';
import type { Timeline } from '../timeline/timeline.ts';
import { FUMEN_HEIGHT, FUMEN_WIDTH, isTetromino, minoOf } from './fumen-pieces.ts';

/** Well within a comment's 4,095 characters. */
const LONGEST_QUIZ = 4000;

function otherPiece(id: string): Refusal {
  return new Refusal(
    'unsupported',
    { by: 'fumen', piece: id },
    `Fumen holds only the seven tetrominoes, and this game's piece "${id}" is not one of them.`,
  );
}

function letterOf(kind: Kind): string {
  if (!isTetromino(kind)) throw otherPiece(kind.id);
  return kind.id;
}

/** A cell takes the letter of the tetromino with its colour, and any other is grey. `when` is for a refusal. */
function fieldOf({ board, kinds }: State, when: string): Field {
  if (board.width !== FUMEN_WIDTH)
    throw new Refusal(
      'unsupported',
      { by: 'fumen', width: board.width },
      `Fumen holds only a board ${FUMEN_WIDTH} cells wide, and this one is ${board.width}.`,
    );
  const rows = board.stackHeight();
  if (rows > FUMEN_HEIGHT)
    throw new Refusal(
      'unsupported',
      { by: 'fumen', height: rows },
      `Fumen holds only ${FUMEN_HEIGHT} rows, and the stack is ${rows} high${when}.`,
    );
  const letters = new Map(kinds.all.filter(isTetromino).map(({ id, definition }) => [definition.color, id]));
  const field = Field.create();
  for (let y = 0; y < rows; y++) {
    for (let x = 0; x < FUMEN_WIDTH; x++) {
      const cell = board.get(x, y);
      if (cell) field.set(x, y, letters.get(cell.color) ?? 'X');
    }
  }
  return field;
}

/** One page: the board, the piece where it is, and the held piece and the queue as a quiz. */
export function fumenOfPosition(state: State): string {
  const field = fieldOf(state, '');
  const piece = state.result ? null : state.piece;
  const [current = '', ...next] = [...(piece ? [piece] : []), ...state.queue.slice(0, LONGEST_QUIZ)].map(({ kind }) =>
    letterOf(kind),
  );
  const comment = `#Q=[${state.held ? letterOf(state.held.kind) : ''}](${current})${next.join('')}`;
  const mino = piece && minoOf(piece.kind.id, cellsOf(piece), piece.rotation);
  // A piece above fumen's ceiling is still the quiz's current one.
  const operation = mino?.isValid() ? mino : undefined;
  return encoder.encode([{ field, operation, comment, flags: { lock: false } }]);
}

/** A page for each piece where it locked, and one for the board at `frame`. */
export function fumenOfGame(timeline: Timeline, frame: number): string {
  const pages: EncodePage[] = [];
  let begun: Session | undefined;
  const listener: Listener = (effect) => {
    if (effect.type !== 'lock' || !begun) return;
    // Every page has its own field, as garbage and plugins change a board in ways that fumen cannot work out.
    const field = fieldOf(begun.state, ` at piece ${pages.length + 1}`);
    const operation = minoOf(effect.id, effect.cells);
    if (!operation) throw otherPiece(effect.id);
    if (!operation.isValid())
      throw new Refusal(
        'unsupported',
        { by: 'fumen', page: pages.length + 1 },
        `Fumen holds only ${FUMEN_HEIGHT} rows, and piece ${pages.length + 1} locked above them.`,
      );
    for (const [x, y] of effect.cells) field.set(x, y, '_');
    pages.push({ field, operation });
  };
  const again = timeline.rebase(timeline.stack, { listener });
  const { session } = again;
  begun = session;
  try {
    again.runTo(frame);
    if (pages.length === 0 && session.state.piece) letterOf(session.state.piece.kind);
    return encoder.encode([...pages, { field: fieldOf(session.state, ' at the end'), flags: { lock: false } }]);
  } finally {
    session.close();
  }
}
