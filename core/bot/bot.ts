import type { Session } from '../timeline/session.ts';
import { Driver } from './driver.ts';
import { plan } from './plan.ts';

/** Three pieces a second: fast for a person. */
export const HUMAN_PACE = 20;
const ATTEMPTS = 3;

export interface BotSettings {
  /** The least number of frames that it spends on a piece, unless the rules lock the piece sooner. */
  framesPerPiece?: number;
}

/** Plays any stack through real inputs. It uses no chance, so a seed always gives the same game. */
export class Bot {
  private readonly moves: Generator<void>;

  constructor(
    private readonly session: Session,
    { framesPerPiece = HUMAN_PACE }: BotSettings = {},
  ) {
    this.moves = this.play(framesPerPiece);
  }

  /** Makes this frame's inputs, and lets no time pass. */
  act(): void {
    if (this.session.result === null) this.moves.next();
  }

  /** Ends the frame and makes the inputs of the next, so that a caller can stop right after a lock. */
  step(): void {
    this.session.tick();
    this.act();
  }

  private *play(framesPerPiece: number): Generator<void> {
    const { session } = this;
    // A piece that the rules lock early leaves its time to the next, so that the average holds.
    for (let due = session.frame + framesPerPiece; ; ) {
      while (session.state.inPlay === null) yield;
      const driver = yield* this.steer(due);
      yield* driver.lock(due);
      due = Math.max(due, session.frame) + framesPerPiece;
      yield;
    }
  }

  /** Takes the piece to its place, and thinks again if it did not get there. */
  private *steer(due: number): Generator<void, Driver> {
    let driver = new Driver(this.session);
    for (let attempt = 0; attempt < ATTEMPTS && driver.piece; attempt++) {
      const chosen = plan(this.session, driver.piece);
      if (chosen.kind === 'place') {
        if (yield* driver.follow(chosen.route, due)) break;
      } else {
        this.session.tap('hold');
        driver = new Driver(this.session);
      }
    }
    return driver;
  }
}
