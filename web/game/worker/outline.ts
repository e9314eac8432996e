import type { Board } from '../../../core/engine/board.ts';
import { type PieceView, type View, viewOfPiece, viewOfSet } from '../../../core/engine/view.ts';
import { PluginFault, Refusal } from '../../../core/errors.ts';
import type { Sandbox } from '../../../core/sandbox/machine.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import { Session } from '../../../core/timeline/session.ts';

/** What a stack turns out to be, once it is opened. */
export interface Outline extends View {
  pieces: PieceView[];
}

const SAMPLE_SIZE = 7;
const CORNER = { width: 5, height: 3 };

/** What stands for a game that has no pieces: the cells in the corner of its board, if there are any. */
function cornerOf(board: Board): PieceView[] {
  const cells: PieceView['cells'] = [];
  for (let y = 0; y < Math.min(CORNER.height, board.stackHeight()); y++) {
    for (let x = 0; x < Math.min(CORNER.width, board.width); x++) {
      const style = board.styles[y * board.width + x];
      if (style !== 0) cells.push({ ...board.palette.get(style), x, y });
    }
  }
  return cells.length > 0 ? [{ id: 'of the board', rotation: 0, cells }] : [];
}

/** Opens a stack only to look at it. Throws if it cannot be played. */
export function outlineOf(sandbox: Sandbox, stack: Stack): Outline {
  const session = new Session(sandbox, stack, { seed: 1 });
  session.close();
  const { result, state } = session;
  if (result?.fault) throw new PluginFault(result.fault);
  if (result) throw new Refusal('over-at-once', {}, 'This game would be over before its first move.');
  // Where the dealer paints each piece, the bare set would say little.
  const painted = state.queue.every(({ paint }) => paint) ? state.queue.slice(0, SAMPLE_SIZE) : [];
  const pieces = painted.length > 0 ? painted.map((dealt) => viewOfPiece(dealt)) : viewOfSet(state);
  return { ...session.view(), pieces: pieces.length > 0 ? pieces : cornerOf(state.board) };
}
