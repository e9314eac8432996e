import { randomAfter } from '../random.ts';
import type { Session } from '../timeline/session.ts';
import { Driver } from './driver.ts';
import { plan } from './plan.ts';

/** Three pieces a second: fast for a person. */
export const HUMAN_PACE = 20;
const ATTEMPTS = 3;
/** After this many answers with no frame between them, the menus are taken to have no way out. */
const MOST_ANSWERS = 500;

/** What makes a bot play like one particular person. */
export interface Manner {
  /** Gives it tastes, a rhythm and mistakes of its own. */
  seed: number;
  /** The chance that it misjudges or misdrops its next move, from 0 to 1. It is asked before each. */
  mistakes(): number;
}

export interface BotSettings {
  /** The least number of frames that it spends on a piece, unless the rules lock the piece sooner. */
  framesPerPiece?: number;
  /** How hard it thinks, from 1 to 5. */
  strength?: number;
  /** Without one it plays its best. */
  manner?: Manner;
}

/** Plays any stack through real inputs. It uses no chance, so a seed always gives the same game. */
export class Bot {
  private readonly moves: Generator<void>;
  /** The menus that it has answered in the frame `answeredAt`. */
  private answered: string[] = [];
  private answeredAt = 0;

  constructor(
    private readonly session: Session,
    { framesPerPiece = HUMAN_PACE }: BotSettings = {},
  ) {
    this.moves = this.play(framesPerPiece);
  }

  /** Makes this frame's inputs, and lets no time pass. */
  act(): void {
    const { session } = this;
    this.answer();
    if (session.result === null && !session.state.menu) this.moves.next();
    this.answer();
  }

  /** It is going round in menus that let no frame pass. */
  get isStuck(): boolean {
    return this.answered.length >= MOST_ANSWERS;
  }

  /** Ends the frame and makes the inputs of the next, so that a caller can stop right after a lock. */
  step(): void {
    this.session.tick();
    this.act();
  }

  /** Answers whatever menus are open: with the first choice, and others in a menu that keeps coming back. */
  answer(): void {
    if (!this.session.state.menu) return;
    if (this.session.frame !== this.answeredAt) [this.answered, this.answeredAt] = [[], this.session.frame];
    const { session, answered } = this;
    for (let open = session.state.menu; open && !this.isStuck; open = session.state.menu) {
      const { menu, title, choices } = open;
      const name = `${menu} ${title}`;
      const times = answered.filter((each) => each === name).length;
      const pick =
        times < choices.length ? times : Math.floor(randomAfter(session.seed, answered.length) * choices.length);
      answered.push(name);
      session.choose(choices[pick].id);
    }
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
    let hasHeld = false;
    for (let attempt = 0; attempt < ATTEMPTS && driver.piece; attempt++) {
      const chosen = plan(this.session, driver.piece, hasHeld && this.session.state.rules.endlessHold);
      if (chosen.kind === 'place') {
        if (yield* driver.follow(chosen.route, due)) break;
      } else {
        this.session.tap('hold');
        hasHeld = true;
        driver = new Driver(this.session);
      }
    }
    return driver;
  }
}
