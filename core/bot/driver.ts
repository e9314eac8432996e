// Plays a route with real inputs.
import { softDropRate } from '../engine/falling.ts';
import { type Placed, samePlace } from '../engine/pieces.ts';
import type { Session } from '../timeline/session.ts';
import { dropped, type Route, stepsOf } from './reach.ts';

const CLEARANCE = 6;
const SLOW_GRAVITY = 1 / 8;
/** Frames for which it repeats a tap that did nothing. */
const RETRIES = 6;

/** Each `yield` of these generators lets one frame pass. They return early if the piece locks or is swapped. */
export class Driver {
  private readonly journey: object;

  constructor(private readonly session: Session) {
    this.journey = session.state.journey;
  }

  /** The piece that this driver was made for, while it is still in play. */
  get piece(): Placed | null {
    const { state } = this.session;
    return state.journey === this.journey ? state.inPlay : null;
  }

  /**
   * Returns true if the piece ends above where the route does; a plugin may have pushed it elsewhere.
   * With time to spare before the frame `due`, moves in the open are spread out so that they can be watched.
   */
  *follow(route: Route, due = 0): Generator<void, boolean> {
    const { state } = this.session;
    const steps = stepsOf(route);
    const inTheOpen = route.piece.y > state.board.stackHeight() + CLEARANCE && state.rules.gravity <= SLOW_GRAVITY;
    const pause = inTheOpen ? Math.min(2, Math.floor((due - state.frame) / (steps.length + 1))) : 0;
    for (const { step, piece: next, previous } of steps) {
      for (let frames = pause; frames > 0; frames--) yield;
      if (this.piece === null || step === undefined) return false;
      if (step === 'land') yield* this.land();
      else if (step === 'down') yield* this.lower(1);
      else yield* this.insist(step, !samePlace(next, (previous as Route).piece));
    }
    const { piece } = this;
    return piece !== null && samePlace(dropped(state, piece), dropped(state, route.piece));
  }

  /** Steps sideways to `x`, from wherever a plugin has pushed the piece. It finds out which key leads there. */
  *returnTo(x: number): Generator<void> {
    let isMirrored = false;
    for (let { piece } = this, taps = 2 * this.session.state.board.width; piece && piece.x !== x && taps > 0; taps--) {
      const from = piece.x;
      yield* this.insist(from < x === isMirrored ? 'left' : 'right', true);
      piece = this.piece;
      if (!piece || piece.x === from) return;
      if (Math.abs(piece.x - x) < Math.abs(from - x)) continue;
      if (isMirrored) return;
      isMirrored = true;
    }
  }

  /** A plugin may ignore a key that comes too soon after the last, so one that should move the piece is tried again. */
  private *insist(action: string, shouldMove: boolean): Generator<void> {
    for (let left = shouldMove ? RETRIES : 0; ; left--) {
      const before = this.piece;
      if (before) this.session.tap(action);
      if (!before || this.piece !== before || left === 0) return;
      yield;
    }
  }

  /** Lowers the piece without locking it. */
  *land(): Generator<void> {
    const { state } = this.session;
    for (let rows = state.board.height; rows > 0; rows--) {
      const { piece } = this;
      if (piece === null || !state.board.fits(piece, 0, -1)) return;
      if (softDropRate(state) > 0) yield* this.lower(state.board.dropDistance(piece));
      else if (state.rules.hardDrop === 'land') this.session.tap('hardDrop');
      if (this.piece === piece) yield;
    }
  }

  /** One tap of soft drop. Where a tap does nothing, the key is held for `rows` rows, or until the piece lands. */
  private *lower(rows: number): Generator<void> {
    const { session } = this;
    const { state } = session;
    const goal = (this.piece?.y ?? 0) - rows;
    session.press('softDrop');
    while (state.journey.dropFrames >= 0 && this.piece && this.piece.y > goal && state.board.fits(this.piece, 0, -1))
      yield;
    session.release('softDrop');
  }

  /** Waits for the frame `due`, and locks the piece by the quickest means that the rules allow. */
  *lock(due = 0): Generator<void> {
    const { session } = this;
    while (this.piece && session.frame < due) yield;
    if (this.piece && session.state.rules.hardDrop !== 'off') session.tap('hardDrop');
    if (this.piece === null) return;
    session.press('softDrop');
    while (this.piece) yield;
    session.release('softDrop');
  }
}
