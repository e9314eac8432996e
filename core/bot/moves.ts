// One decision of the bot's, and the inputs that carry it out. A rehearsal and the real game run the same code.
import type { State } from '../engine/state.ts';
import type { Session } from '../timeline/session.ts';
import { Driver } from './driver.ts';
import type { Route } from './reach.ts';

/** Each `yield` lets one frame pass. */
export type Frames = Generator<void, void>;

export type Move =
  | { kind: 'answer'; choice: string }
  /** `taps` come first, such as hold. `slip` is one tap too many at the end. */
  | { kind: 'place'; taps: readonly string[]; route?: Route; slip?: string }
  /** `held` stays down until the move's time is up. With no key at all, the move is to wait. */
  | { kind: 'press'; taps: readonly string[]; held?: string }
  /** What a person did. */
  | { kind: 'recorded'; play(session: Session): Frames };

/** A rehearsal gives up on a move that takes longer. */
const LONGEST_MOVE = 1800;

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
  if (move.kind === 'place') {
    const driver = new Driver(session);
    if (move.route) yield* driver.follow(move.route, due);
    if (move.slip && driver.piece) session.tap(move.slip);
    yield* driver.lock(due);
  } else {
    if (move.held) session.press(move.held);
    while (session.frame < due && !session.state.inPlay) yield;
    if (move.held) session.release(move.held);
  }
  yield;
}

/** When the next move is due. A piece that the rules lock early leaves its time to the next, so that the average holds. */
export function dueAfter(move: Move, due: number, frame: number, pace: number): number {
  return move.kind === 'answer' ? due : Math.max(due, frame - 1) + pace;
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
