// Decides how far to search, and keeps to a line that took long to find.
import type { Session } from '../timeline/session.ts';
import { Knowledge } from './knowledge.ts';
import { luckyLine } from './luck.ts';
import type { Move } from './moves.ts';
import { type Found, type Scope, search } from './search.ts';
import { Stage } from './stage.ts';
import { EFFORTS } from './strength.ts';
import { keyOf, type Line, presentOf, type Thinking } from './trial.ts';

/** In a game without pieces: how many moves ahead it looks for any gain, and how many positions it keeps from repeating. */
const [LONGEST_LINE, REMEMBERED] = [24, 200];
const REPEAT_COST = 40;
/** Shares of the fuel for a puzzle: for another search that has found no way, and for trying its luck. */
const [DESPERATE, LUCK] = [0.15, 0.03];

type Run = (scope: Scope) => Found;
/** `isHard`: the best line could not easily be found again. */
type Thought = Found & { isHard: boolean };

export interface PlannerSettings {
  strength: number;
  /** Frames for a move. */
  pace: number;
  seeksFaults: boolean;
}

export function movesOf(line: Line): Line[] {
  return line.previous ? [...movesOf(line.previous), line] : [];
}

export class Planner {
  private readonly knowledge: Knowledge;
  /** The rest of a line, to be played for as long as the game goes as it did in the rehearsal. */
  private plan: Line[] = [];
  private recent: number[] = [];
  private searches = 0;

  constructor(
    private readonly session: Session,
    private readonly settings: PlannerSettings,
  ) {
    this.knowledge = new Knowledge(session, EFFORTS[settings.strength - 1]);
  }

  /** The best move for a game that awaits one, then the others that it tried. `taste` is added to each one's value. */
  choose(due: number, taste: () => number = () => 0): Line[] {
    return this.rehearse((thinking) => {
      const next = this.plan.shift();
      if (next?.previous?.key === keyOf(thinking) && next.previous.due === due) return [next];
      const present = presentOf(thinking, due);
      this.knowledge.look(thinking.stage);
      const hasPiece = this.session.state.inPlay !== null;
      this.recent = hasPiece ? [] : [...this.recent.slice(-REMEMBERED), present.key];
      const bias = ({ key }: Line): number => taste() - REPEAT_COST * this.recent.filter((each) => each === key).length;
      this.searches++;
      const { best, firsts, isHard } = this.think(thinking, present, { bias });
      const { effort, signs } = this.knowledge;
      const triesLuck = !isHard && !best.end && this.isRareMove && (signs.isRace || this.searches === 1);
      const lucky = triesLuck ? luckyLine(thinking, present, LUCK * effort.hardFuel) : undefined;
      const [first, ...rest] = movesOf(lucky ?? best);
      this.plan = isHard || lucky || best.end === 'won' ? rest : [];
      return [first, ...firsts.filter((line) => line !== first)];
    });
  }

  /** The best line, and the best that begins with `move`. */
  compare(due: number, move: Move): [best: Line, other: Line] {
    return this.rehearse((thinking) => {
      const present = presentOf(thinking, due);
      this.knowledge.look(thinking.stage);
      const other = this.think(thinking, present, { first: move }).best;
      const { best } = this.think(thinking, present, { depth: other.end ? undefined : other.length });
      return [best, other];
    });
  }

  private rehearse<T>(work: (thinking: Thinking) => T): T {
    const { knowledge, settings } = this;
    return Stage.open(this.session, (stage) => work({ stage, knowledge, ...settings }));
  }

  private think(thinking: Thinking, present: Line, given: Partial<Scope>): Thought {
    const { state } = thinking.stage.enter(thinking.stage.start);
    const run: Run = (scope) => search(thinking, present, { ...scope, ...given, depth: given.depth ?? scope.depth });
    const { avoidable } = this.knowledge.signs;
    const known = avoidable.size;
    const thought = state.kinds.set.length > 0 ? this.thinkOfPieces(thinking, run) : this.thinkOfTaps(thinking, run);
    // It has found out on the way that lives can be kept, so its first trials were misjudged.
    return avoidable.size > known ? this.think(thinking, present, given) : thought;
  }

  private thinkOfPieces({ stage }: Thinking, run: Run): Thought {
    const { fuel, depth, width, hardFuel } = this.knowledge.effort;
    const { rules, queue, held, menu } = stage.session.state;
    const isPuzzle = hardFuel > 0 && queue.length <= rules.previews;
    // It plays no piece that a person could not see yet. The first use of hold takes one more from the queue.
    const inSight = isPuzzle
      ? 1 + queue.length + (held ? 1 : 0)
      : Math.max(1, rules.previews + (rules.hold && !held ? 0 : 1));
    const ahead = (moves: number): number => (isPuzzle ? inSight : Math.min(moves, inSight)) + (menu ? 1 : 0);
    const limit = stage.spent + hardFuel * (isPuzzle ? 1 : DESPERATE);
    let found = run({ fuel: isPuzzle ? hardFuel / 4 : fuel, width, depth: ahead(depth) });
    let isHard = isPuzzle;
    for (let wider = 4 * width; found.isDoomed && stage.spent < limit && !(isHard && found.isComplete); wider *= 4) {
      found = run({ fuel: limit - stage.spent, width: wider, depth: ahead(depth + 1) });
      isHard = true;
    }
    return { ...found, isHard };
  }

  private thinkOfTaps({ stage }: Thinking, run: Run): Thought {
    const { effort, signs } = this.knowledge;
    const { fuel, depth, width, hardFuel } = effort;
    // Steering by a hint takes many taps, and needs no look ahead.
    if (stage.hint(false) !== undefined) return { ...run({ fuel: 2 * fuel, width, depth: 1 }), isHard: false };
    const scope = { fuel, width: 4 * width, depth: hardFuel > 0 ? LONGEST_LINE : 1, untilGain: depth };
    let found = run(scope);
    if (signs.isRace && found.best.gain <= 0 && this.isRareMove)
      found = run({ ...scope, fuel: hardFuel * DESPERATE, width: 40 * width });
    return { ...found, isHard: found.best.length > depth && found.best.gain > 0 };
  }

  /** The 1st, 4th, 16th move and so on. What is costly and seldom helps is tried only then. */
  private get isRareMove(): boolean {
    return this.knowledge.effort.hardFuel > 0 && Math.log2(this.searches) % 2 === 0;
  }
}
