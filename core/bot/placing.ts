// The moves of a piece that are worth playing out, most promising first.

import { INSTANT_GRAVITY } from '../engine/falling.ts';
import { cellsOf, type Placed } from '../engine/pieces.ts';
import { BUILT_IN_ACTIONS, type State } from '../engine/state.ts';
import type { SavedSession } from '../timeline/session.ts';
import { FATAL } from './knowledge.ts';
import type { Move } from './moves.ts';
import { markedCells } from './outline.ts';
import { type Route, reach } from './reach.ts';
import { type Branch, chargeJudge, type Thinking } from './trial.ts';

export interface Candidate {
  from: Branch;
  move: Move;
  /** Higher is more promising. */
  guess: number;
  /** Taken off its value: what the route and the keys cost. */
  effort: number;
  /** What the model expects. Absent for a move that it cannot picture. */
  expected?: { piece: Placed; clears: boolean; filled: number; marks: number | undefined };
}

/** Breaks ties in favour of the shorter route. */
const STEP_COST = 0.01;
/** Keeps a plugin's action for when it helps. */
const ACTION_COST = 15;
/** Where a piece locks on contact, a move made after landing may come too late, so it needs a better reason. */
const LATE_COST = 20;
/** Fuel for each step that the search for routes looks at. */
const ROUTE_WORK = 600;

function effortOf({ rules }: State, route: Route): number {
  const locksAtOnce = rules.lockDelay === 0 && rules.gravity < INSTANT_GRAVITY;
  let effort = 0;
  for (let each = route; each.previous; each = each.previous)
    effort += locksAtOnce && each.step === 'land' ? LATE_COST : STEP_COST;
  return effort;
}

/** The places for the piece that is in play once `taps` have been made. */
function placings(thinking: Thinking, from: Branch, taps: readonly string[]): Candidate[] {
  const { rehearsal, knowledge } = thinking;
  const { judge } = knowledge;
  const session = rehearsal.enter(from.saved as SavedSession);
  const { state } = session;
  const before = state.inPlay as Placed;
  session.releaseAll();
  for (const action of taps) session.tap(action);
  const piece = state.inPlay;
  const isHold = taps[0] === 'hold';
  const extra = taps.length === 0 ? 0 : isHold ? STEP_COST : ACTION_COST;
  if (!piece || rehearsal.heard.some(({ type }) => type === 'lock'))
    return [{ from, move: { kind: 'press', taps }, guess: Infinity, effort: extra }];
  if (isHold && piece.kind === before.kind && !piece.paint) return [];

  judge.from(state.board);
  const midAir = from.length === 0 && judge.hasLedge();
  let routes = 0;
  const { landings, fault } = session.ask(
    () => reach(state, piece, { midAir, onRoute: () => routes++ }),
    knowledge.answers,
  );
  rehearsal.charge(ROUTE_WORK * routes);
  const marked = markedCells(state);
  const all = landings.map(({ piece, route }): Candidate => {
    const effort = effortOf(state, route) + extra;
    const cells = marked.size > 0 ? cellsOf(piece) : [];
    const covered = cells.filter(([x, y]) => marked.has(y * state.board.width + x)).length;
    const marks = marked.size === 0 ? undefined : covered === cells.length ? 2 : Math.min(covered, 1);
    const guess = from.earned - judge.guess(piece) - effort + (marks === undefined ? 0 : knowledge.marksBonus(marks));
    const expected = { piece, clears: judge.cleared > 0, filled: judge.filled + judge.cleared, marks };
    return { from, move: { kind: 'place', taps, route }, guess, effort, expected };
  });
  chargeJudge(thinking);
  if (fault) all.push({ from, move: { kind: 'place', taps, route: fault.route }, guess: Infinity, effort: extra });
  // Beyond the first move there is no fuel for places of a kind that has always cost a life.
  const isHopeless = ({ expected }: Candidate): boolean =>
    expected?.marks !== undefined && knowledge.marksBonus(expected.marks) < FATAL / 2;
  return from.length === 0 ? all : all.filter((each) => !isHopeless(each));
}

/** The usual moves, and then two lists for each action of the plugins' own: pressed first, and pressed before the drop. */
export function placingsFrom(thinking: Thinking, from: Branch): Candidate[][] {
  const { held, shared } = (from.saved as SavedSession).state;
  const { rules, holdUsed, actions, actionSettings } = shared;
  const mayHold = rules.hold && !holdUsed && (held !== null || rules.previews > 0);
  const own =
    from.length > 0 ? [] : actions.slice(BUILT_IN_ACTIONS.length).filter((name) => !actionSettings[name].hidden);
  const usual = [...placings(thinking, from, []), ...(mayHold ? placings(thinking, from, ['hold']) : [])];
  const endingWith = (last: string): Candidate[] =>
    usual.flatMap(({ move, effort, ...rest }) =>
      move.kind === 'place' ? [{ ...rest, move: { ...move, last }, effort: effort + ACTION_COST }] : [],
    );
  return [usual, ...own.flatMap((action) => [placings(thinking, from, [action]), endingWith(action)])];
}

/** The model cannot know all that a clear pays, so clears and other moves take turns. */
export function inOrderOfPromise(candidates: readonly Candidate[]): Candidate[] {
  const sorted = candidates.toSorted((a, b) => b.guess - a.guess || 0);
  const places = [0, 0];
  const turnOf = ({ expected }: Candidate): number => (expected?.clears ? 2 * places[1]++ + 0.5 : places[0]++);
  const turns = new Map(sorted.map((each, index) => [each, turnOf(each) - (index === 0 ? 1 : 0)]));
  return sorted.sort((a, b) => Number(turns.get(a)) - Number(turns.get(b)));
}
