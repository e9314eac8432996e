// A beam search in which every move is really played: the best few branches of each length are followed further.
import type { SavedSession } from '../timeline/session.ts';
import type { Move } from './moves.ts';
import { type Candidate, inOrderOfPromise, placingsFrom } from './placing.ts';
import { compareWithGuesses } from './surprise.ts';
import { tapsFrom } from './tapping.ts';
import { attempt, type Branch, isBad, type Thinking } from './trial.ts';

export interface Scope {
  depth: number;
  width: number;
  fuel: number;
  /** From this length on, it stops as soon as the best branch has gained something. */
  untilGain?: number;
  /** The only first move. */
  first?: Move;
  /** Added to the value of each first move. */
  bias?(branch: Branch): number;
}

export interface Found {
  best: Branch;
  /** The first moves that were played out, best first. */
  firsts: Branch[];
  /** Every branch that it followed was lost, if not `best` itself then soon after. */
  isDoomed: boolean;
  /** It left no branch untried, so a wider search would find nothing more. */
  isComplete: boolean;
}

/** Moves that are played out for each branch that is kept, beyond the first move. */
const TRIALS_A_BRANCH = 2.5;
/** Bytes of sandbox, over all the branches that are kept. */
const MOST_MEMORY = 300e6;
/** While every first move has lost, it may spend this many times their share of the fuel. */
const OVERDRAFT = 4;

const SHARES = {
  /** Of the fuel that is left: for the first move, and the least for a later one. */
  first: 0.6,
  later: 0.3,
  /** Of one move's fuel: for finding the candidates, and the same in a search of one move. */
  finding: 0.5,
  findingOnly: 0.8,
};
/** It goes no deeper on less fuel than this many trials take. */
const FEWEST_TRIALS = 4;

const byValue = (a: Branch, b: Branch): number => b.value - a.value;

function candidatesFrom(thinking: Thinking, from: Branch, limit: number): Candidate[][] {
  const { piece, shared } = (from.saved as SavedSession).state;
  const [menu] = shared.menus;
  if (!menu) return piece ? placingsFrom(thinking, from) : [tapsFrom(thinking, from, limit)];
  return [
    menu.choices.map(({ id }, n) => ({ from, move: { kind: 'answer', choice: id }, guess: Infinity, effort: n / 100 })),
  ];
}

class Search {
  private beam: Branch[];
  private readonly ended: Branch[] = [];
  /** A game without pieces can go round in circles. */
  private readonly visited: Set<number>;
  private readonly width: number;
  private readonly limit: number;
  private firsts: Branch[] = [];
  private isComplete = true;

  constructor(
    private readonly thinking: Thinking,
    private readonly present: Branch,
    private readonly scope: Scope,
  ) {
    const { session, spent } = thinking.rehearsal;
    this.beam = [present];
    this.visited = new Set([present.key]);
    this.width = Math.max(1, Math.min(scope.width, Math.floor(MOST_MEMORY / session.size)));
    this.limit = spent + scope.fuel;
  }

  run(): Found {
    const { rehearsal } = this.thinking;
    const { depth, untilGain = Infinity } = this.scope;
    let isDoomed = false;
    for (let length = 1; length <= depth; length++) {
      const began = rehearsal.spent;
      const { tried, kept } = this.extend(length);
      if (length === 1) {
        this.firsts = [...tried.values()].sort(byValue);
        compareWithGuesses(this.thinking.knowledge, tried);
      }
      isDoomed = kept.length === 0 && (tried.size === 0 || [...tried.values()].some(isBad));
      if (kept.length === 0) break;
      for (const branch of this.beam) if (branch !== this.present) branch.saved = undefined;
      for (const branch of kept) if (!branch.saved?.state.piece) this.visited.add(branch.key);
      this.beam = kept;
      const affordsMore = this.limit - rehearsal.spent >= (FEWEST_TRIALS * (rehearsal.spent - began)) / tried.size;
      if (!affordsMore || (length >= untilGain && kept[0].gain > 0) || !this.ended.every(isBad)) break;
    }
    const [best] = [...this.ended, ...this.beam.filter((branch) => branch !== this.present)].sort(byValue);
    return { best, firsts: this.firsts, isDoomed: isDoomed && (!best.end || isBad(best)), isComplete: this.isComplete };
  }

  /** The first list has the usual moves. Each other uses one of the plugins' own actions. */
  private candidates(limit: number): Candidate[][] {
    const { thinking, present, beam, scope } = this;
    if (beam[0] === present && scope.first) return [[{ from: present, move: scope.first, guess: 0, effort: 0 }]];
    const lists: Candidate[][] = [[]];
    for (const from of beam) {
      if (lists[0].length > 0 && thinking.rehearsal.spent >= limit) break;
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
    return doubts && (!judge.clears.rows || this.scope.depth > effort.depth) ? Infinity : TRIALS_A_BRANCH * this.width;
  }

  /** Plays one move more from the branches of the beam. */
  private extend(length: number): { tried: Map<Candidate, Branch>; kept: Branch[] } {
    const { rehearsal, knowledge } = this.thinking;
    const left = this.scope.depth - length + 1;
    const began = rehearsal.spent;
    const share =
      (this.limit - began) * (left === 1 ? 1 : length === 1 ? SHARES.first : Math.max(SHARES.later, 1 / left));
    const lists = this.candidates(began + share * (this.scope.depth === 1 ? SHARES.findingOnly : SHARES.finding));
    const [tried, kept] = [new Map<Candidate, Branch>(), [] as Branch[]];
    for (const list of lists) {
      const quota = Math.min(
        this.quota(length),
        list === lists[0] || knowledge.doubts ? Infinity : 1 + knowledge.effort.width,
      );
      let good = 0;
      for (const candidate of list) {
        const mustTry = candidate === list[0] || (length === 1 && candidate.guess === Infinity);
        const isSpent = rehearsal.spent > began + share * (length === 1 && good === 0 ? OVERDRAFT : 1);
        if (!mustTry && (isSpent || (candidate.expected && good >= quota))) {
          this.isComplete = false;
          break;
        }
        const branch = this.play(candidate, left === 1);
        tried.set(candidate, branch);
        if (!isBad(branch)) good++;
        if (branch.end) this.ended.push(branch);
        else if (this.keep(branch, kept) && left > 1) branch.saved = rehearsal.save();
      }
    }
    return { tried, kept };
  }

  private play({ from, move, effort }: Candidate, isLast: boolean): Branch {
    const { thinking, scope } = this;
    const seesNext = scope.depth <= thinking.rehearsal.start.state.shared.rules.previews;
    const branch = attempt(thinking, from, move, isLast && seesNext && thinking.knowledge.judge.inTrouble);
    const extra = (from === this.present ? (scope.bias?.(branch) ?? 0) : 0) - effort;
    branch.earned += extra;
    branch.value += extra;
    return branch;
  }

  /** Returns true if it is among the best so far, and the best that leads to its position. */
  private keep(branch: Branch, kept: Branch[]): boolean {
    const twin = kept.findIndex(({ key }) => key === branch.key);
    if (twin >= 0 ? kept[twin].value >= branch.value : branch.length > 1 && this.visited.has(branch.key)) return false;
    kept[twin >= 0 ? twin : kept.length] = branch;
    kept.sort(byValue);
    if (kept.length <= this.width) return true;
    this.isComplete = false;
    return kept.pop() !== branch;
  }
}

export function search(thinking: Thinking, present: Branch, scope: Scope): Found {
  return new Search(thinking, present, scope).run();
}
