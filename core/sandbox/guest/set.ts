// The set of pieces: frozen during play, and open to change during `setup` and `newSet`.
import type { Events, PieceDefinition } from '../../plugin-api.ts';
import { Word } from '../layout.ts';
import { ask, askText, deepFreeze, toText, words } from './host.ts';
import { forgetKinds } from './pieces.ts';
import { asPlugin, dispatch, type Guest } from './running.ts';

let settingUp = false;
/** Fetched when first read. During `setup` it is also what the running plugin may have changed. */
let set: { pieces: PieceDefinition[] } | undefined;

/** Shows the host what the running plugin has done to the set so far, before it is asked about a piece. */
export function flushSet(): void {
  if (settingUp && set) askText(toText(['setPieces', set.pieces, 'event.pieces']));
}

export function getPieces(): PieceDefinition[] {
  if (settingUp) forgetKinds();
  set ??= { pieces: settingUp ? ask('pieces') : deepFreeze(ask('pieces')) };
  return set.pieces;
}

/** `listeners` are the plugins with a `newSet` hook. */
export function setPieces(pieces: readonly PieceDefinition[], listeners: readonly Guest[]): void {
  ask('setPieces', pieces, 'game.pieces');
  forgetKinds();
  set = undefined;
  if (settingUp) return;
  // A trace cannot nest, so these hooks count as part of the one that assigned.
  const untraced = listeners.map((guest) => ({ ...guest, definition: guest.untraced }));
  asPlugin(words[Word.plugin], () => offerSet(untraced, 'newSet'));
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
  flushSet();
  forgetKinds();
  set = undefined;
}

export function offerSet(list: readonly Guest[], hook: 'setup' | 'newSet'): void {
  const event: Events['setup'] = {
    get pieces() {
      return getPieces();
    },
    set pieces(pieces) {
      set = { pieces };
      forgetKinds();
    },
  };
  settingUp = true;
  try {
    dispatch(list, hook, event, commit);
  } finally {
    settingUp = false;
  }
}
