// Decides how far to search, and keeps to a line that took long to find.
import type { Session } from '../timeline/session.ts';
import { Knowledge } from './knowledge.ts';
import type { Move } from './moves.ts';
import { type Found, type Reach, search } from './search.ts';
import { Stage } from './stage.ts';
import { EFFORTS } from './strength.ts';
import { keyOf, type Line, presentOf, type Thinking } from './trial.ts';

/** In a game without pieces: how many moves ahead it looks for any gain, and how many positions it keeps from repeating. */
const [LONGEST_LINE, REMEMBERED] = [24, 200];
const REPEAT_COST = 40;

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
      const { best, firsts, isHard } = this.think(thinking, present, { bias });
      const [first, ...rest] = movesOf(best);
      this.plan = isHard ? rest : [];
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

  private think(thinking: Thinking, present: Line, given: Partial<Reach>): Found & { isHard: boolean } {
    const { stage } = thinking;
    const { fuel, depth, width, hardFuel } = this.knowledge.effort;
    const { rules, queue, held, kinds, menu } = stage.enter(stage.start).state;
    const run = (reach: Reach): Found =>
      search(thinking, present, { ...reach, ...given, depth: given.depth ?? reach.depth });
    if (kinds.set.length === 0) {
      const found = run({
        fuel,
        width: 4 * width,
        depth: stage.hint(false) !== undefined || hardFuel === 0 ? 1 : LONGEST_LINE,
        untilGain: true,
      });
      return { ...found, isHard: found.best.end === 'won' || found.best.length > depth };
    }
    // It plays no piece that a person could not see yet. The first use of hold takes one more from the queue.
    const isPuzzle = hardFuel > 0 && queue.length <= rules.previews;
    const answers = menu ? 1 : 0;
    const inSight = isPuzzle
      ? 1 + queue.length + (held ? 1 : 0)
      : Math.max(1, rules.previews + (rules.hold && !held ? 0 : 1));
    const limit = stage.spent + hardFuel;
    let found = run(
      isPuzzle
        ? { fuel: hardFuel / 4, width, depth: inSight + answers }
        : { fuel, width, depth: Math.min(depth, inSight) + answers },
    );
    let isHard = isPuzzle;
    for (let wider = 4 * width; found.isDoomed && stage.spent < limit; wider *= 4) {
      if (isHard && found.isComplete) break;
      found = run({
        fuel: limit - stage.spent,
        width: wider,
        depth: (isPuzzle ? inSight : Math.min(depth + 1, inSight)) + answers,
      });
      isHard = true;
    }
    return { ...found, isHard: isHard || found.best.end === 'won' };
  }
}
