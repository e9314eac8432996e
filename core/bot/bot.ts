import { createRandom, streamSeed } from '../random.ts';
import type { Session } from '../timeline/session.ts';
import { positionKey } from './keys.ts';
import { awaitsMove, dueAfter, type Frames, LONGEST_MOVE, type Move, perform } from './moves.ts';
import { Planner } from './planner.ts';
import { DEFAULT_STRENGTH } from './strength.ts';

/** Three pieces a second: fast for a person. */
export const HUMAN_PACE = 20;
const MANNER = {
  /** How much a move's time varies, as a share of it. */
  rhythm: 0.35,
  /** The most that chance adds to a move's value. */
  taste: 20,
  /** The share of its mistakes that are a step too many before the drop. The rest are a worse move. */
  misdrops: 0.6,
};
/** How many answers in one frame it thinks about. */
const THOUGHTFUL_ANSWERS = 100;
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

/** Plays any stack through real inputs. The same seed and settings always give the same game. */
export class Bot {
  /** How many it has made, answers aside. */
  moves = 0;
  private readonly planner: Planner;
  private readonly pace: number;
  private readonly manner: Manner | undefined;
  private readonly random: () => number;
  private doing: { move: Move; frames: Frames } | undefined;
  /** The frame at which the next move should be over. */
  private due: number;
  /** The positions in which it has answered a menu in the frame `answeredAt`. */
  private answered: number[] = [];
  private answeredAt = 0;

  constructor(
    private readonly session: Session,
    { framesPerPiece = HUMAN_PACE, strength = DEFAULT_STRENGTH, manner }: BotSettings = {},
  ) {
    this.planner = new Planner(session, { strength, pace: framesPerPiece, seeksFaults: !session.state.inRoom });
    this.pace = framesPerPiece;
    this.due = session.frame + framesPerPiece;
    this.manner = manner;
    this.random = createRandom(streamSeed(manner?.seed ?? session.seed, '#manner'));
  }

  /** Makes this frame's inputs, and lets no time pass. */
  act(): void {
    const { state } = this.session;
    this.answer();
    if (state.result || state.menu) return;
    if (this.doing && (state.frame > this.due + LONGEST_MOVE || this.doing.frames.next().done)) this.finish();
    if (!this.doing && awaitsMove(state) && !state.menu) {
      const move = this.decide();
      this.doing = { move, frames: perform(this.session, move, this.due) };
      this.doing.frames.next();
    }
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

  /** Answers whatever menus are open. One that comes back unchanged gets each choice in turn, and then any. */
  answer(): void {
    const { session } = this;
    const { state } = session;
    if (!state.menu) return;
    this.finish();
    if (session.frame !== this.answeredAt) {
      this.answeredAt = session.frame;
      // In a room the frames pass, and menus with no way out must not cost as much in each.
      this.answered = this.isStuck ? this.answered.slice(1) : [];
    }
    for (let open: typeof state.menu | null = state.menu; open && !this.isStuck; open = state.menu) {
      const { choices } = open;
      const key = positionKey(state);
      const times = this.answered.filter((each) => each === key).length;
      const move = times === 0 && this.answered.length < THOUGHTFUL_ANSWERS ? this.decide() : undefined;
      const pick = times > 0 && times <= choices.length ? times - 1 : Math.floor(this.random() * choices.length);
      this.answered.push(key);
      session.choose(move?.kind === 'answer' ? move.choice : choices[pick].id);
    }
    if (!state.menu && this.isStuck) this.answered = [];
  }

  private finish(): void {
    const { session, doing, manner } = this;
    if (!doing) return;
    if (session.state.keys.size > 0) session.releaseAll();
    const rhythm = manner ? 1 + MANNER.rhythm * (2 * this.random() - 1) : 1;
    this.due = dueAfter(doing.move, this.due, session.frame, this.pace * rhythm);
    this.doing = undefined;
    this.moves++;
  }

  private decide(): Move {
    const { manner, random } = this;
    const [best, ...others] = this.planner.choose(this.due, manner && (() => MANNER.taste * random()));
    const move = best.move as Move;
    if (!manner || random() >= manner.mistakes()) return move;
    const plausible = others.filter(({ end }) => end === null).slice(0, 3);
    if (plausible.length > 0 && (move.kind !== 'place' || random() >= MANNER.misdrops))
      return plausible[Math.floor(random() * plausible.length)].move as Move;
    return move.kind === 'place' ? { ...move, last: random() < 0.5 ? 'left' : 'right' } : move;
  }
}
