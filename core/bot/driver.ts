// Plays a route with real inputs.
import { softDropRate } from '../engine/falling.ts';
import type { Placed } from '../engine/pieces.ts';
import type { Session } from '../session.ts';
import { dropped, type Route, stepsOf } from './reach.ts';

function samePlace(a: Placed, b: Placed): boolean {
  return a.kind === b.kind && a.x === b.x && a.y === b.y && a.rotation === b.rotation;
}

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

  /** Returns true if the piece ends above where the route does; a plugin may have pushed it elsewhere. */
  *follow(route: Route): Generator<void, boolean> {
    for (const { step } of stepsOf(route)) {
      if (this.piece === null || step === undefined) return false;
      if (step === 'land') yield* this.land();
      else this.session.tap(step === 'down' ? 'softDrop' : step);
    }
    const { piece } = this;
    const { state } = this.session;
    return piece !== null && samePlace(dropped(state, piece), dropped(state, route.piece));
  }

  /** Lowers the piece without locking it. */
  *land(): Generator<void> {
    const { state } = this.session;
    for (let rows = state.board.height; rows > 0; rows--) {
      const { piece } = this;
      if (piece === null || !state.board.fits(piece, 0, -1)) return;
      if (softDropRate(state) > 0) this.session.tap('softDrop');
      else if (state.rules.hardDrop === 'land') this.session.tap('hardDrop');
      if (this.piece === piece) yield;
    }
  }

  /** Locks the piece by the quickest means that the rules allow. */
  *lock(): Generator<void> {
    const { session } = this;
    if (this.piece && session.state.rules.hardDrop !== 'off') session.tap('hardDrop');
    if (this.piece === null) return;
    session.press('softDrop');
    while (this.piece) yield;
    session.release('softDrop');
  }
}
