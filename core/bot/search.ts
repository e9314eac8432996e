// A beam search in which every move is really played: the best few lines of each length are followed further.
import { cellsOf } from '../engine/pieces.ts';
import { keyOfCells } from '../engine/shapes.ts';
import type { SavedSession } from '../timeline/session.ts';
import type { Move } from './moves.ts';
import { type Candidate, inOrderOfPromise, placingsFrom } from './placing.ts';
import { tapsFrom } from './tapping.ts';
import { attempt, type Line, type Thinking } from './trial.ts';

export interface Reach {
  depth: number;
  width: number;
  fuel: number;
  /** It stops at the first length at which a line has gained something. */
  untilGain?: boolean;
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
/** Gains that differ by more than this, between moves that the model took to be alike, are a surprise. */
const SURPRISE = 25;
/** Bytes of sandbox, over all the lines that are kept. */
const MOST_MEMORY = 300e6;

const isBad = ({ end, value }: Line): boolean => end !== null && value < 0 && end !== 'won';
const byValue = (a: Line, b: Line): number => b.value - a.value;

/** Lists that each get their share of the trials. */
function candidatesOf(thinking: Thinking, beam: readonly Line[], limit: number): Candidate[][] {
  const { stage } = thinking;
  const lists: Candidate[][] = [[]];
  for (const from of beam) {
    if (lists[0].length > 0 && stage.spent >= limit) break;
    const { piece, shared } = (from.saved as SavedSession).state;
    const [menu] = shared.menus;
    const answers = menu?.choices.map(
      ({ id }, n): Candidate => ({ from, move: { kind: 'answer', choice: id }, guess: Infinity, effort: n / 100 }),
    );
    const [usual, ...others] = answers
      ? [answers]
      : piece
        ? placingsFrom(thinking, from)
        : [tapsFrom(thinking, from, limit)];
    lists[0].push(...usual);
    lists.push(...others);
  }
  return lists.map(inOrderOfPromise);
}

/** Compares what followed with what the model expected of the moves that clear nothing. */
function learn({ knowledge }: Thinking, tried: readonly [Candidate, Line][]): void {
  const [gains, extras] = [[] as number[], new Set<number>()];
  for (const [{ expected, move }, line] of tried) {
    if (!expected) continue;
    if (expected.marks !== undefined) {
      knowledge.marks[expected.marks].sum += line.gain;
      knowledge.marks[expected.marks].count++;
    }
    if (keyOfCells(line.cells) !== keyOfCells(cellsOf(expected.piece))) extras.add(Number.NaN).add(Infinity);
    if (expected.clears || line.spun || (move.kind === 'place' && move.taps.some((tap) => tap !== 'hold'))) continue;
    gains.push(line.gain);
    extras.add(line.filled - expected.filled);
  }
  if (extras.size > 1 || Math.max(...gains) - Math.min(...gains) > SURPRISE) knowledge.beSurprised();
}

export function search(thinking: Thinking, present: Line, reach: Reach): Found {
  const { stage, knowledge } = thinking;
  const { judge, effort } = knowledge;
  const width = Math.max(1, Math.min(reach.width, Math.floor(MOST_MEMORY / stage.session.size)));
  const limit = stage.spent + reach.fuel;
  const isGuided = reach.depth === 1;
  const seen = new Set([present.key]);
  const ended: Line[] = [];
  let [beam, firsts, isComplete, isDoomed] = [[present], [] as Line[], true, false];

  for (let left = reach.depth; left > 0; left--) {
    const isFirst = beam[0] === present;
    const began = stage.spent;
    const share = (limit - began) * (left === 1 ? 1 : isFirst ? 0.6 : Math.max(0.3, 1 / left));
    const lists =
      isFirst && reach.first
        ? [[{ from: present, move: reach.first, guess: 0, effort: 0 }]]
        : candidatesOf(thinking, beam, began + share * (isGuided ? 0.8 : 0.5));
    const usual = isFirst ? effort.trials : TRIALS_A_LINE * width;
    const quota = knowledge.doubts && (isFirst || !judge.clears.rows || reach.depth > effort.depth) ? Infinity : usual;
    const tried: [Candidate, Line][] = [];
    const kept: Line[] = [];

    for (const [index, list] of lists.entries()) {
      let good = 0;
      for (const candidate of list) {
        const isFree = candidate.guess === Infinity && isFirst;
        const isSpent = stage.spent > began + share * (good > 0 || !isFirst ? 1 : 4);
        const hasEnough =
          good >= (index > 0 ? Math.min(quota, 1 + effort.width) : candidate.expected ? quota : Infinity);
        if (!isFree && (hasEnough || (isSpent && candidate !== list[0]))) {
          isComplete = false;
          break;
        }
        const line = attempt(
          thinking,
          candidate.from,
          candidate.move,
          left === 1 && judge.inTrouble && reach.depth <= present.saved!.state.shared.rules.previews,
        );
        const extra = (isFirst ? (reach.bias?.(line) ?? 0) : 0) - candidate.effort;
        line.earned += extra;
        line.value += extra;
        tried.push([candidate, line]);
        if (!isBad(line)) good++;
        if (line.end) ended.push(line);
        else if (isFirst || !seen.has(line.key) || kept.some(({ key }) => key === line.key)) {
          const twin = kept.findIndex(({ key }) => key === line.key);
          if (twin >= 0 && kept[twin].value >= line.value) continue;
          if (twin >= 0) kept.splice(twin, 1);
          kept.push(line);
          kept.sort(byValue);
          if (kept.length > width) isComplete = false;
          if (kept.length > width && kept.pop() === line) continue;
          if (left > 1) line.saved = stage.save();
        }
      }
    }
    if (isFirst) firsts = tried.map(([, line]) => line).sort(byValue);
    if (isFirst) learn(thinking, tried);
    for (const line of beam) if (line !== present) line.saved = undefined;
    if (kept.length === 0) {
      isDoomed = tried.length === 0 || tried.some(([, line]) => isBad(line));
      break;
    }
    beam = kept;
    // A piece's position cannot come again, but a game without pieces can go round in circles.
    for (const line of kept) if (!line.saved?.state.piece) seen.add(line.key);
    const perTrial = (stage.spent - began) / tried.length;
    const hasGained = reach.untilGain && kept[0].gain > 0 && kept[0].length >= effort.depth;
    if (hasGained || ended.some((line) => !isBad(line)) || limit - stage.spent < 4 * perTrial) break;
  }
  const [best] = [...ended, ...beam.filter((line) => line !== present)].sort(byValue);
  return { best, firsts, isDoomed: isDoomed && (!best.end || isBad(best)), isComplete };
}
