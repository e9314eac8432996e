// Decides how far to search, and keeps to a branch that took long to find.
import { PluginFault } from '../errors.ts';
import type { Session } from '../timeline/session.ts';
import { Knowledge } from './knowledge.ts';
import { luckyBranch } from './luck.ts';
import type { Move } from './moves.ts';
import { Rehearsal } from './rehearsal.ts';
import { type Found, type Scope, search } from './search.ts';
import { EFFORTS } from './strength.ts';
import { type Branch, keyOf, presentOf, type Thinking } from './trial.ts';

/** In a game without pieces: how many moves ahead it looks for any gain. */
const DEEPEST = 24;
/** There, too, it keeps from coming back to the last so many positions, by a cost for each visit. */
const REMEMBERED = 200;
const REPEAT_COST = 40;
/** The share of a puzzle's fuel that any other search gets when it has found no way. */
const DESPERATE = 0.15;
/** The share for trying moves at random. */
const LUCK = 0.03;

type Run = (scope: Scope) => Found;
/** `isHard`: the best branch could not easily be found again. */
type Thought = Found & { isHard: boolean };

export interface PlannerSettings {
  strength: number;
  /** Frames for a move. */
  pace: number;
  seeksFaults: boolean;
}

export function movesOf(branch: Branch): Branch[] {
  return branch.previous ? [...movesOf(branch.previous), branch] : [];
}

export class Planner {
  private readonly knowledge: Knowledge;
  /** The rest of a branch, to be played for as long as the game goes as it did in the rehearsal. */
  private plan: Branch[] = [];
  private recent: number[] = [];
  private searches = 0;
  private asksHints = true;

  constructor(
    private readonly session: Session,
    private readonly settings: PlannerSettings,
  ) {
    this.knowledge = new Knowledge(session, EFFORTS[settings.strength - 1]);
  }

  /** The best move for a game that awaits one, then the others that it tried. `taste` is added to each one's value. */
  choose(due: number, taste: () => number = () => 0): Branch[] {
    return this.rehearse((thinking) => {
      const next = this.plan.shift();
      if (next?.previous?.key === keyOf(thinking) && next.previous.due === due) return [next];
      const present = presentOf(thinking, due);
      this.knowledge.look(thinking.rehearsal);
      const hasPiece = this.session.state.inPlay !== null;
      this.recent = hasPiece ? [] : [...this.recent.slice(-REMEMBERED), present.key];
      const bias = ({ key }: Branch): number =>
        taste() - REPEAT_COST * this.recent.filter((each) => each === key).length;
      this.searches++;
      const { best, firsts, isHard } = this.think(thinking, present, { bias });
      const { effort, scoreboard } = this.knowledge;
      const triesLuck = !isHard && !best.end && this.isRareMove && (scoreboard.isRace || this.searches === 1);
      const lucky = triesLuck ? luckyBranch(thinking, present, LUCK * effort.hardFuel) : undefined;
      const [first, ...rest] = movesOf(lucky ?? best);
      this.plan = isHard || lucky || best.end === 'won' ? rest : [];
      return [first, ...firsts.filter((branch) => branch !== first)];
    });
  }

  /** The best branch, and the best that begins with `move`. */
  compare(due: number, move: Move): [best: Branch, other: Branch] {
    return this.rehearse((thinking) => {
      const present = presentOf(thinking, due);
      this.knowledge.look(thinking.rehearsal);
      const other = this.think(thinking, present, { first: move }).best;
      const { best } = this.think(thinking, present, { depth: other.end ? undefined : other.length });
      return [best, other];
    });
  }

  private rehearse<T>(work: (thinking: Thinking) => T): T {
    const { knowledge, settings } = this;
    const { asksHints } = this;
    try {
      return Rehearsal.open(this.session, (rehearsal) =>
        work({ rehearsal: Object.assign(rehearsal, { asksHints }), knowledge, ...settings }),
      );
    } catch (error) {
      // A broken hint is the modder's to hear of. It must not spoil a game for people.
      if (!(error instanceof PluginFault) || settings.seeksFaults || !asksHints) throw error;
      this.asksHints = false;
      return this.rehearse(work);
    }
  }

  private think(thinking: Thinking, present: Branch, given: Partial<Scope>): Thought {
    const { state } = thinking.rehearsal.enter(thinking.rehearsal.start);
    const run: Run = (scope) => search(thinking, present, { ...scope, ...given, depth: given.depth ?? scope.depth });
    const { avoidable } = this.knowledge.scoreboard;
    const known = avoidable.size;
    const thought = state.kinds.set.length > 0 ? this.thinkOfPieces(thinking, run) : this.thinkOfTaps(thinking, run);
    // It has found out on the way that lives can be kept, so its first trials were misjudged.
    return avoidable.size > known ? this.think(thinking, present, given) : thought;
  }

  private thinkOfPieces({ rehearsal }: Thinking, run: Run): Thought {
    const { fuel, depth, width, hardFuel } = this.knowledge.effort;
    const { rules, queue, held, menu } = rehearsal.session.state;
    const isPuzzle = hardFuel > 0 && queue.length <= rules.previews;
    // It plays no piece that a person could not see yet. The first use of hold takes one more from the queue.
    const inSight = isPuzzle
      ? 1 + queue.length + (held ? 1 : 0)
      : Math.max(1, rules.previews + (rules.hold && !held ? 0 : 1));
    const ahead = (moves: number): number => (isPuzzle ? inSight : Math.min(moves, inSight)) + (menu ? 1 : 0);
    const limit = rehearsal.spent + hardFuel * (isPuzzle ? 1 : DESPERATE);
    let found = run({ fuel: isPuzzle ? hardFuel / 4 : fuel, width, depth: ahead(depth) });
    let isHard = isPuzzle;
    for (
      let wider = 4 * width;
      found.isDoomed && rehearsal.spent < limit && !(isHard && found.isComplete);
      wider *= 4
    ) {
      found = run({ fuel: limit - rehearsal.spent, width: wider, depth: ahead(depth + 1) });
      isHard = true;
    }
    return { ...found, isHard };
  }

  private thinkOfTaps({ rehearsal }: Thinking, run: Run): Thought {
    const { effort, scoreboard } = this.knowledge;
    const { fuel, depth, width, hardFuel } = effort;
    // Steering by a hint takes many taps, and needs no look ahead.
    if (rehearsal.hint(false) !== undefined) return { ...run({ fuel: 2 * fuel, width, depth: 1 }), isHard: false };
    const scope = { fuel, width: 4 * width, depth: hardFuel > 0 ? DEEPEST : 1, untilGain: depth };
    let found = run(scope);
    if (scoreboard.isRace && found.best.gain <= 0 && this.isRareMove)
      found = run({ ...scope, fuel: hardFuel * DESPERATE, width: 40 * width });
    return { ...found, isHard: found.best.length > depth && found.best.gain > 0 };
  }

  /** The 1st, 4th, 16th move and so on. What is costly and seldom helps is tried only then. */
  private get isRareMove(): boolean {
    return this.knowledge.effort.hardFuel > 0 && Math.log2(this.searches) % 2 === 0;
  }
}
