// One decision of the bot's, and the inputs that carry it out. A rehearsal and the real game run the same code.
import type { State } from '../engine/state.ts';
import type { Session } from '../timeline/session.ts';
import { Driver } from './driver.ts';
import { positionKey } from './keys.ts';
import type { Route } from './reach.ts';

/** Each `yield` lets one frame pass. */
export type Frames = Generator<void, void>;

export type Move =
  | { kind: 'answer'; choice: string }
  /** `taps` come first, such as hold. `last` is tapped just before the drop. */
  | { kind: 'place'; taps: readonly string[]; route?: Route; last?: string }
  /**
   * `held` stays down until the move's time is up, or with `isBrief` until the game has moved on by itself. With no key at
   * all, the move is to wait.
   */
  | { kind: 'press'; taps: readonly string[]; held?: string; isBrief?: boolean }
  /** What a person did. */
  | { kind: 'recorded'; play(session: Session): Frames };

/** Frames. It gives up on a move that takes longer. */
export const LONGEST_MOVE = 1800;
const SHORTEST_MOVE = 4;

/** True if the game now waits for the player, and not for a delay to pass. */
export function awaitsMove(state: State): boolean {
  if (state.menu || state.inPlay) return true;
  return state.result === null && state.chain === null && !state.rules.autoSpawn && !state.wantsSpawn;
}

/** It is over no sooner than the frame `due`, unless the rules lock the piece first. */
export function* perform(session: Session, move: Move, due: number): Frames {
  if (move.kind === 'recorded') return yield* move.play(session);
  if (session.state.keys.size > 0) session.releaseAll();
  if (move.kind === 'answer') return session.choose(move.choice);
  for (const action of move.taps) session.tap(action);
  yield* move.kind === 'place' ? place(session, move, due) : wait(session, move, due);
  yield;
}

function* place(session: Session, { route, last }: Extract<Move, { kind: 'place' }>, due: number): Frames {
  const driver = new Driver(session);
  if (route) {
    if (!(yield* driver.follow(route, due))) yield* driver.returnTo(route.piece.x);
    const arrivedAt = driver.piece?.x;
    while (driver.piece && session.frame < due) yield;
    if (driver.piece?.x !== arrivedAt) yield* driver.returnTo(route.piece.x);
  }
  if (last && driver.piece) session.tap(last);
  yield* driver.lock(due);
}

function* wait(session: Session, move: Extract<Move, { kind: 'press' }>, due: number): Frames {
  const { state } = session;
  if (move.held) session.press(move.held);
  const [before, soonest] = [move.isBrief && positionKey(state), state.frame + SHORTEST_MOVE];
  const hasChanged = (): boolean => move.isBrief === true && state.frame >= soonest && positionKey(state) !== before;
  while (state.frame < due && !state.inPlay && !hasChanged()) yield;
  if (move.held) session.release(move.held);
}

/** When the next move is due. A piece that the rules lock early leaves its time to the next, so that the average holds. */
export function dueAfter(move: Move, due: number, frame: number, pace: number): number {
  if (move.kind === 'answer') return due;
  return (move.kind === 'press' ? frame - 1 : Math.max(due, frame - 1)) + pace;
}

/** Plays the move with no one watching, until the game waits again. Returns the frame at which its inputs were over. */
export function playOut(session: Session, move: Move, due: number): number {
  const { state } = session;
  const last = Math.max(due, state.frame) + LONGEST_MOVE;
  for (const _ of perform(session, move, due)) {
    if (state.menu || state.result || state.frame >= last) break;
    session.tick();
  }
  const over = state.frame;
  if (state.keys.size > 0) session.releaseAll();
  while (!awaitsMove(state) && !state.result && state.frame < last) session.tick();
  return over;
}
