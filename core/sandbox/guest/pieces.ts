import * as check from '../../check.ts';
import { checkRotation } from '../../engine/pieces.ts';
import type { DealtPiece, Piece, PieceDefinition, Point } from '../../plugin-api.ts';
import { Field, Word } from '../layout.ts';
import { rowStarts, width } from './board.ts';
import { ask, deepFreeze, styles, words } from './host.ts';
import { flushSet } from './set.ts';

export interface Kind {
  index: number;
  id: string;
  /** Each as x, y, x, y. */
  states: number[][];
  definition?: PieceDefinition;
}

// Filled as pieces are met.
let byIndex: Kind[] = [];
let byId = new Map<unknown, Kind>();

export function forgetKinds(): void {
  byIndex = [];
  byId = new Map();
}

function remember(kind: Kind): Kind {
  byIndex[kind.index] = kind;
  byId.set(kind.id, kind);
  return kind;
}

function kindNamed(id: unknown, field: string): Kind {
  flushSet();
  return remember(ask('kindNamed', id, field));
}

export function kindOf(piece: DealtPiece, field: string): Kind {
  if (typeof piece !== 'object' || piece === null) check.refuse(field, "a piece, such as { id: 'T' }", piece);
  const id = piece.id;
  return byId.get(id) ?? kindNamed(id, `${field}.id`);
}

export function definitionOf(id: string): PieceDefinition {
  const kind = byId.get(id) ?? kindNamed(id, 'the id for definitionOf');
  kind.definition ??= deepFreeze(ask<PieceDefinition>('definitionOf', id));
  return kind.definition;
}

export function readDealt(at: Word): DealtPiece | null {
  const index = words[at];
  if (index < 0) return null;
  const id = (byIndex[index] ?? remember(ask('kindAt', index))).id;
  return words[at + Field.painted] ? { id, paint: ask('paint', at) } : { id };
}

export function readPiece(at: Word): Piece {
  const index = words[at];
  const piece: Piece = {
    id: (byIndex[index] ?? remember(ask('kindAt', index))).id,
    x: words[at + Field.x],
    y: words[at + Field.y],
    rotation: words[at + Field.rotation],
    floorKicks: words[at + Field.floorKicks],
  };
  if (words[at + Field.painted]) piece.paint = ask('paint', at);
  return piece;
}

export function writeDealt(piece: DealtPiece): Kind {
  const kind = byId.get(piece?.id) ?? kindOf(piece, 'event.piece');
  const paint = piece.paint;
  words[Word.piece + Field.kind] = kind.index;
  if (paint === undefined) {
    words[Word.piece + Field.painted] = 0;
  } else {
    words[Word.piece + Field.painted] = 1;
    ask('setPaint', paint);
  }
  return kind;
}

/** A number that is what the shared block holds already needs no check. */
export function writePiece(piece: Piece): void {
  const kind = writeDealt(piece);
  let value = piece.x;
  if (value !== words[Word.piece + Field.x]) words[Word.piece + Field.x] = check.coordinate(value, 'event.piece.x');
  value = piece.y;
  if (value !== words[Word.piece + Field.y]) words[Word.piece + Field.y] = check.coordinate(value, 'event.piece.y');
  value = piece.rotation;
  if (value !== words[Word.piece + Field.rotation] || !kind.states[value])
    words[Word.piece + Field.rotation] = checkRotation(kind, value, 'event.piece.rotation');
}

function stateOf(piece: Piece): number[] {
  const kind = byId.get(piece?.id) ?? kindOf(piece, 'piece');
  return kind.states[piece.rotation] ?? kind.states[checkRotation(kind, piece.rotation, 'piece.rotation')];
}

export function cellsOf(piece: Piece): Point[] {
  const state = stateOf(piece);
  const x = piece.x;
  const y = piece.y;
  const cells: Point[] = [];
  for (let i = 0, n = state.length; i < n; i += 2) cells[i >> 1] = [x + state[i], y + state[i + 1]];
  return cells;
}

export function fits(piece: Piece): boolean {
  const state = stateOf(piece);
  const x = piece.x;
  const y = piece.y;
  for (let i = 0, n = state.length; i < n; i += 2) {
    const column = x + state[i];
    if (column < 0 || column >= width || styles[rowStarts[y + state[i + 1]] + column] !== 0) return false;
  }
  return true;
}
