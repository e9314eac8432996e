// `game.tryMove`: the engine's `askShift` and `askTurn`, asked from inside a hook.
import * as check from '../../check.ts';
import { checkRotation } from '../../engine/pieces.ts';
import { Refusal } from '../../errors.ts';
import type { Events, Piece, Rules, Turn } from '../../plugin-api.ts';
import { Field, Hook, Word } from '../layout.ts';
import { commitMove, listeners } from './events.ts';
import { asError, words } from './host.ts';
import { definitionOf, fits, kindOf } from './pieces.ts';
import { askTurn } from './rotate.ts';
import { asPlugin, dispatchQuestion, type Guest, question } from './running.ts';

const ACTIONS = ['left', 'right', 'rotateCw', 'rotateCcw', 'rotate180'] as const;
const TURNS: Record<string, Turn> = { rotateCw: 1, rotateCcw: -1, rotate180: 2 };

/** The inspector and `check` count these calls as part of the hook that made them. */
const untraced: Guest[][] = [];

function listenersOf(hook: Hook): Guest[] {
  untraced[hook] ??= listeners[hook].map((guest) => ({ ...guest, definition: guest.untraced }));
  return untraced[hook];
}

function copyOf({ id, paint }: Piece, x: number, y: number, rotation: number, floorKicks: number): Piece {
  return paint ? { id, x, y, rotation, floorKicks, paint } : { id, x, y, rotation, floorKicks };
}

/** As it was last checked, which has wrapped its rotation. */
function committed(piece: Piece, floorKicks: number): Piece {
  const at = Word.piece;
  return copyOf(piece, words[at + Field.x], words[at + Field.y], words[at + Field.rotation], floorKicks);
}

function shifted(from: Piece, step: number): Piece | null {
  const { x, y, rotation, floorKicks = 0 } = from;
  const list = listenersOf(Hook.move);
  const event: Events['move'] = { from, piece: copyOf(from, x + step, y, rotation, floorKicks), cancel: false };
  dispatchQuestion(list, 'move', event, commitMove);
  const piece = list.length > 0 ? committed(event.piece, floorKicks) : event.piece;
  return !event.cancel && fits(piece) ? piece : null;
}

function turned(from: Piece, turn: Turn, states: number): Piece | null {
  const { x, y, rotation, floorKicks = 0 } = from;
  const list = listenersOf(Hook.rotate);
  const piece = copyOf(from, x, y, (rotation + turn + states) % states, floorKicks);
  const event: Events['rotate'] = { from, turn, piece, kicks: [[0, 0]] };
  askTurn(list, event);
  const base = list.length > 0 ? committed(event.piece, floorKicks) : piece;
  for (const [dx, dy] of event.kicks) {
    const kicked = copyOf(base, base.x + dx, base.y + dy, base.rotation, floorKicks + (dy > 0 ? 1 : 0));
    if (fits(kicked)) return kicked;
  }
  return null;
}

export function tryMove(given: Piece, action: string, rules: Rules): Piece | null {
  if (question !== undefined)
    throw asError(
      new Refusal(
        'not-now',
        { action: 'game.tryMove', hook: question },
        `game.tryMove asks "move" and "rotate", so it cannot be called inside "${question}".`,
      ),
    );
  check.oneOf(action, 'the action for tryMove', ACTIONS);
  const kind = kindOf(given, 'the piece for tryMove');
  const [x, y] = [check.coordinate(given.x, 'piece.x'), check.coordinate(given.y, 'piece.y')];
  const rotation = checkRotation(kind, given.rotation, 'piece.rotation');
  const from = copyOf(given, x, y, rotation, check.whole(given.floorKicks ?? 0, 'piece.floorKicks', 0, 1e9));
  const turn = TURNS[action];
  if (turn && (definitionOf(kind.id).rotatable === false || (turn === 2 && !rules.halfTurns))) return null;
  const piece = asPlugin(words[Word.plugin], () =>
    turn ? turned(from, turn, kind.states.length) : shifted(from, action === 'left' ? -1 : 1),
  );
  return piece && (piece.id !== kind.id || piece.x !== x || piece.y !== y || piece.rotation !== rotation)
    ? piece
    : null;
}
