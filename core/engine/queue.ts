// Dealing, holding and spawning.
import type { Turn } from '../plugin-api.ts';
import { randomAfter } from '../random.ts';
import { applyInstantGravity, noteLowestRow } from './falling.ts';
import type { HeldKey } from './handling.ts';
import { cellsOf, type Dealt, moved, type Placed, place } from './pieces.ts';
import { QUEUE_LENGTH } from './rules.ts';
import { type HeldAction, Journey, type State } from './state.ts';
import { askTurn, cutAutoShift, TURNS } from './steering.ts';
import { topOut } from './top-out.ts';

export function refill(state: State): void {
  while (state.queue.length < QUEUE_LENGTH && state.result === null) {
    const { set } = state.kinds;
    const kind = set[Math.floor(randomAfter(state.randomStart, state.randomDrawn++) * set.length)];
    const dealt = state.plugins.deal(kind ? { kind, paint: undefined } : null);
    if (dealt === null) break;
    state.queue.push(dealt);
    state.queueVersion++;
  }
  state.wantsRefill = false;
}

function takeNext(state: State): Dealt | undefined {
  if (state.queue.length === 0) refill(state);
  const next = state.queue.shift();
  if (next) {
    state.queueVersion++;
    state.wantsRefill = true;
  }
  return next;
}

/** Centred, left on a tie, at `spawnRow`, or as near to it as the board allows. */
export function spawnPosition({ board, rules }: State, dealt: Dealt): Placed {
  const { left, right, bottom, top } = dealt.kind.states[0];
  const x = Math.floor((board.width - (right - left + 1)) / 2) - left;
  const y = Math.max(-bottom, Math.min(rules.height + rules.spawnRow - bottom, board.height - 1 - top));
  return place(dealt, x + 0, y + 0, 0, 0);
}

export function putInPlay(state: State, piece: Placed): void {
  state.piece = piece;
  state.journey = new Journey();
  noteLowestRow(state, piece);
}

function isHeldAtSpawn({ waiting }: HeldAction, setting: HeldKey): boolean {
  return setting === 'always' || (setting === 'waiting' && waiting);
}

function carriesSoftDrop({ keys, handling: { heldSoftDrop } }: State): boolean {
  return (
    !heldSoftDrop || [...keys.values()].some((key) => key.action === 'softDrop' && isHeldAtSpawn(key, heldSoftDrop))
  );
}

/** Returns false if the plugins, on hearing of it, took the piece out of play. */
function applyHeldRotation(state: State, piece: Placed, turn: Turn | undefined): boolean {
  const turned = turn && askTurn(state, piece, turn);
  if (!turned) return true;
  putInPlay(state, turned.piece);
  state.journey.lastMove = { kind: 'rotate', turn, kick: turned.kick };
  const { journey, plugins, rules } = state;
  if (plugins.followsMoves) plugins.moved('rotate', piece, turned.piece, turned.kick, rules.lockReset === 'move');
  return state.result === null && state.piece !== null && state.journey === journey;
}

function isOnBoard({ board }: State, piece: Placed): boolean {
  return cellsOf(piece).every(([x, y]) => x >= 0 && x < board.width && y >= 0 && y < board.height);
}

/** Where the plugins put the piece. If one of them resized the board, the piece goes along with the place of entry. */
function askSpawn(state: State, dealt: Dealt, from: 'queue' | 'hold'): Placed {
  const { size } = state;
  const proposed = spawnPosition(state, dealt);
  const piece = state.plugins.spawn(proposed, from);
  if (state.size === size || !state.resized) return piece;
  const entry = spawnPosition(state, dealt);
  const dx = piece.x === proposed.x || !isOnBoard(state, piece) ? entry.x - proposed.x : 0;
  const dy = piece.y === proposed.y || !isOnBoard(state, piece) ? entry.y - proposed.y : 0;
  return moved(piece, dx, dy);
}

function spawn(state: State, dealt: Dealt, from: 'queue' | 'hold'): void {
  if (state.result) return;
  const piece = askSpawn(state, dealt, from);
  if (state.result) return;
  putInPlay(state, piece);
  state.emit?.({ type: 'spawn', frame: state.frame, id: piece.kind.id });
  let holds = false;
  let turn: Turn | undefined;
  for (const key of state.keys.values()) {
    if (key.action === 'hold') holds ||= isHeldAtSpawn(key, state.handling.heldHold);
    else if (key.action && isHeldAtSpawn(key, state.rules.heldRotation ?? state.handling.heldRotation))
      turn = TURNS.get(key.action) ?? turn;
  }
  if (state.softDropping) state.softDropping = carriesSoftDrop(state);
  if (holds && hold(state)) return;
  const goesOn = applyHeldRotation(state, piece, turn);
  for (const key of state.keys.values()) key.waiting = false;
  if (!goesOn) return;
  cutAutoShift(state);
  const turned = state.piece ?? piece;
  if (state.board.fits(turned)) applyInstantGravity(state, turned);
  else if (state.rules.blockOut === 'lock' && isOnBoard(state, turned)) state.journey.overlaps = true;
  else topOut(state, 'blocked');
}

export function spawnNext(state: State): void {
  state.holdUsed = false;
  const next = takeNext(state);
  const { held } = state;
  // With no piece to bring, the wish stands for a plugin that cancels the top-out and finds one.
  if (next || held) state.wantsSpawn = false;
  if (next) {
    spawn(state, next, 'queue');
  } else if (held) {
    state.held = null;
    state.queueVersion++;
    spawn(state, held, 'hold');
  } else {
    topOut(state, 'noPieces');
  }
}

/** Returns false if the piece stays in play. */
export function hold(state: State): boolean {
  const { held, inPlay: piece } = state;
  if (piece === null || !state.rules.hold || state.holdUsed) return false;
  const next = held ?? takeNext(state);
  if (!next) return false;
  state.held = { kind: piece.kind, paint: piece.paint };
  state.piece = null;
  state.holdUsed = true;
  state.queueVersion++;
  state.emit?.({ type: 'hold', frame: state.frame });
  spawn(state, next, held ? 'hold' : 'queue');
  // Only now, or the key that is still down would swap again as the piece spawns.
  if (state.rules.endlessHold) state.holdUsed = false;
  return true;
}
