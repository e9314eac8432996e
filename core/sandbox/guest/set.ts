// The set of pieces: frozen during play, and open to change during `setup`.
import type { Events, PieceDefinition } from '../../plugin-api.ts';
import { ask, askText, deepFreeze, toText } from './host.ts';
import { forgetKinds } from './pieces.ts';
import { dispatch, type Guest } from './running.ts';

let settingUp = false;
/** Fetched when first read. During `setup` it is also what the running plugin may have changed. */
let set: { pieces: PieceDefinition[] } | undefined;

export function getPieces(): PieceDefinition[] {
  set ??= { pieces: settingUp ? ask('pieces') : deepFreeze(ask('pieces')) };
  return set.pieces;
}

export function definePiece(definition: PieceDefinition): void {
  const defined = ask<PieceDefinition>('definePiece', definition);
  forgetKinds();
  const index = set?.pieces.findIndex(({ id }) => id === defined.id) ?? -1;
  if (set === undefined || index < 0) return;
  if (settingUp) set.pieces[index] = defined;
  else set = undefined;
}

function commit(): void {
  if (set === undefined) return;
  askText(toText(['setPieces', set.pieces]));
  forgetKinds();
  set = undefined;
}

export function runSetup(list: readonly Guest[]): void {
  const event: Events['setup'] = {
    get pieces() {
      return getPieces();
    },
    set pieces(pieces) {
      set = { pieces };
    },
  };
  settingUp = true;
  dispatch(list, 'setup', event, commit);
  settingUp = false;
}
