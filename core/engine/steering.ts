// Sideways steps and turns: first as questions about any piece, then as moves of the piece in play.
import type { Point, Turn } from '../plugin-api.ts';
import { afterSteering, FELL, noteLowestRow } from './falling.ts';
import { moved, type Placed, place, samePlace } from './pieces.ts';
import { Journey, type State, SUBFRAMES } from './state.ts';
import { liftPiece } from './top-out.ts';

export const TURNS: ReadonlyMap<string, Turn> = new Map([
  ['rotateCw', 1],
  ['rotateCcw', -1],
  ['rotate180', 2],
]);

export function askShift(state: State, from: Placed, direction: -1 | 1): Placed | null {
  const piece = state.plugins.move(from, moved(from, direction, 0));
  return piece !== null && state.board.fits(piece) ? piece : null;
}

export function askTurn(state: State, from: Placed, turn: Turn): { piece: Placed; kick: Point } | null {
  if (from.kind.definition.rotatable === false || (turn === 2 && !state.rules.halfTurns)) return null;
  const count = from.kind.states.length;
  const proposed = place(from, from.x, from.y, (from.rotation + turn + count) % count, from.floorKicks);
  const { piece, kicks } = state.plugins.rotate(from, turn, proposed);
  for (let i = 0; i < kicks.length; i += 2) {
    const dx = kicks[i];
    const dy = kicks[i + 1];
    if (!state.board.fits(piece, dx, dy)) continue;
    const floorKicks = from.floorKicks + (dy > 0 ? 1 : 0);
    return { piece: place(piece, piece.x + dx, piece.y + dy, piece.rotation, floorKicks), kick: [dx, dy] };
  }
  return null;
}

const SIDEWAYS = { kind: 'move' } as const;

export function shift(state: State, direction: -1 | 1): boolean {
  const from = state.inPlay;
  const piece = from && askShift(state, from, direction);
  if (!piece) return false;
  state.piece = piece;
  state.journey.lastMove = SIDEWAYS;
  state.emit?.({ type: 'move', frame: state.frame });
  afterSteering(state, 'move', from, piece);
  return true;
}

export function rotate(state: State, turn: Turn): void {
  const from = state.inPlay;
  const turned = from && askTurn(state, from, turn);
  if (!turned) return;
  state.piece = turned.piece;
  state.journey.lastMove = { kind: 'rotate', turn, kick: turned.kick };
  state.emit?.({ type: 'rotate', frame: state.frame, turn, kick: turned.kick });
  cutAutoShift(state);
  afterSteering(state, 'rotate', from, turned.piece, turned.kick);
}

/** A plugin's own move of the piece. One that only repaints it leaves its last move, and so its spin, alone. */
export function replacePiece(state: State, piece: Placed): void {
  const from = state.piece;
  if (from === null) state.journey = new Journey();
  // Only a piece that stays where it spawned may go on overlapping.
  else if (!samePlace(from, piece)) state.journey.overlaps = false;
  state.piece = piece;
  liftPiece(state);
  noteLowestRow(state, state.piece);
  if (from === null) return;
  const sameColumn = from.kind === piece.kind && from.x === piece.x && from.rotation === piece.rotation;
  if (sameColumn && from.y === piece.y) return;
  state.journey.lastMove = sameColumn && piece.y < from.y ? FELL : SIDEWAYS;
}

export function cutAutoShift(state: State): void {
  const cut = Math.round(state.handling.dasCut * SUBFRAMES);
  if (cut > 0) state.nextShift = Math.max(state.nextShift, state.now + cut);
}
