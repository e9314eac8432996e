// A beam search in which every move is really played: the best few lines of each length are followed further.
import type { SavedSession } from '../timeline/session.ts';
import type { Move } from './moves.ts';
import { type Candidate, inOrderOfPromise, placingsFrom } from './placing.ts';
import { compareWithGuesses } from './surprise.ts';
import { tapsFrom } from './tapping.ts';
import { attempt, isBad, type Line, type Thinking } from './trial.ts';

export interface Scope {
  depth: number;
  width: number;
  fuel: number;
  /** From this length on, it stops as soon as the best line has gained something. */
  untilGain?: number;
  /** The only first move. */
  first?: Move;
  /** Added to the value of each first move. */
  bias?(line: Line): number;
}

export interface Found {
  best: Line;
  /** The first moves that were played out, best first. */
  firsts: Line[];
  /** Every line that it followed was lost, if not `best` itself then soon after. */
  isDoomed: boolean;
  /** It left no line untried, so a wider search would find nothing more. */
  isComplete: boolean;
}

/** Moves that are played out for each line that is kept, beyond the first move. */
const TRIALS_A_LINE = 2.5;
/** Bytes of sandbox, over all the lines that are kept. */
const MOST_MEMORY = 300e6;
/** While every first move has lost, it may spend this many times their share of the fuel. */
const OVERDRAFT = 4;

const byValue = (a: Line, b: Line): number => b.value - a.value;

function candidatesFrom(thinking: Thinking, from: Line, limit: number): Candidate[][] {
  const { piece, shared } = (from.saved as SavedSession).state;
  const [menu] = shared.menus;
  if (!menu) return piece ? placingsFrom(thinking, from) : [tapsFrom(thinking, from, limit)];
  return [
    menu.choices.map(({ id }, n) => ({ from, move: { kind: 'answer', choice: id }, guess: Infinity, effort: n / 100 })),
  ];
}

class Search {
  private beam: Line[];
  private readonly ended: Line[] = [];
  /** A game without pieces can go round in circles. */
  private readonly visited: Set<number>;
  private readonly width: number;
  private readonly limit: number;
  private firsts: Line[] = [];
  private isComplete = true;

  constructor(
    private readonly thinking: Thinking,
    private readonly present: Line,
    private readonly scope: Scope,
  ) {
    const { session, spent } = thinking.stage;
    this.beam = [present];
    this.visited = new Set([present.key]);
    this.width = Math.max(1, Math.min(scope.width, Math.floor(MOST_MEMORY / session.size)));
    this.limit = spent + scope.fuel;
  }

  run(): Found {
    const { stage } = this.thinking;
    const { depth, untilGain = Infinity } = this.scope;
    let isDoomed = false;
    for (let length = 1; length <= depth; length++) {
      const began = stage.spent;
      const { tried, kept } = this.extend(length);
      if (length === 1) {
        this.firsts = [...tried.values()].sort(byValue);
        compareWithGuesses(this.thinking.knowledge, tried);
      }
      isDoomed = kept.length === 0 && (tried.size === 0 || [...tried.values()].some(isBad));
      if (kept.length === 0) break;
      for (const line of this.beam) if (line !== this.present) line.saved = undefined;
      for (const line of kept) if (!line.saved?.state.piece) this.visited.add(line.key);
      this.beam = kept;
      const affordsMore = this.limit - stage.spent >= (4 * (stage.spent - began)) / tried.size;
      if (!affordsMore || (length >= untilGain && kept[0].gain > 0) || !this.ended.every(isBad)) break;
    }
    const [best] = [...this.ended, ...this.beam.filter((line) => line !== this.present)].sort(byValue);
    return { best, firsts: this.firsts, isDoomed: isDoomed && (!best.end || isBad(best)), isComplete: this.isComplete };
  }

  /** The first list has the usual moves. Each other begins with one of the plugins' own actions. */
  private candidates(limit: number): Candidate[][] {
    const { thinking, present, beam, scope } = this;
    if (beam[0] === present && scope.first) return [[{ from: present, move: scope.first, guess: 0, effort: 0 }]];
    const lists: Candidate[][] = [[]];
    for (const from of beam) {
      if (lists[0].length > 0 && thinking.stage.spent >= limit) break;
      const [usual, ...others] = candidatesFrom(thinking, from, limit);
      lists[0].push(...usual);
      lists.push(...others);
    }
    return lists.map(inOrderOfPromise);
  }

  /** How many moves that do not lose are enough, of those that the model has put in order. */
  private quota(length: number): number {
    const { doubts, effort, judge } = this.thinking.knowledge;
    if (length === 1) return doubts ? Infinity : effort.trials;
    return doubts && (!judge.clears.rows || this.scope.depth > effort.depth) ? Infinity : TRIALS_A_LINE * this.width;
  }

  /** Plays one move more from the lines of the beam. */
  private extend(length: number): { tried: Map<Candidate, Line>; kept: Line[] } {
    const { stage, knowledge } = this.thinking;
    const left = this.scope.depth - length + 1;
    const began = stage.spent;
    const share = (this.limit - began) * (left === 1 ? 1 : length === 1 ? 0.6 : Math.max(0.3, 1 / left));
    const lists = this.candidates(began + share * (this.scope.depth === 1 ? 0.8 : 0.5));
    const [tried, kept] = [new Map<Candidate, Line>(), [] as Line[]];
    for (const list of lists) {
      const quota = Math.min(this.quota(length), list === lists[0] ? Infinity : 1 + knowledge.effort.width);
      let good = 0;
      for (const candidate of list) {
        const isOwed = candidate === list[0] || (length === 1 && candidate.guess === Infinity);
        const isSpent = stage.spent > began + share * (length === 1 && good === 0 ? OVERDRAFT : 1);
        if (!isOwed && (isSpent || (candidate.expected && good >= quota))) {
          this.isComplete = false;
          break;
        }
        const line = this.play(candidate, left === 1);
        tried.set(candidate, line);
        if (!isBad(line)) good++;
        if (line.end) this.ended.push(line);
        else if (this.keep(line, kept) && left > 1) line.saved = stage.save();
      }
    }
    return { tried, kept };
  }

  private play({ from, move, effort }: Candidate, isLast: boolean): Line {
    const { thinking, scope } = this;
    const seesNext = scope.depth <= thinking.stage.start.state.shared.rules.previews;
    const line = attempt(thinking, from, move, isLast && seesNext && thinking.knowledge.judge.inTrouble);
    const extra = (from === this.present ? (scope.bias?.(line) ?? 0) : 0) - effort;
    line.earned += extra;
    line.value += extra;
    return line;
  }

  /** Returns true if it is among the best so far, and the best that leads to its position. */
  private keep(line: Line, kept: Line[]): boolean {
    const twin = kept.findIndex(({ key }) => key === line.key);
    if (twin >= 0 ? kept[twin].value >= line.value : line.length > 1 && this.visited.has(line.key)) return false;
    kept[twin >= 0 ? twin : kept.length] = line;
    kept.sort(byValue);
    if (kept.length <= this.width) return true;
    this.isComplete = false;
    return kept.pop() !== line;
  }
}

export function search(thinking: Thinking, present: Line, scope: Scope): Found {
  return new Search(thinking, present, scope).run();
}
