// Tells whether the model's guesses can be trusted to pick the moves that are worth playing out.
import { cellsOf } from '../engine/pieces.ts';
import { keyOfCells } from '../engine/shapes.ts';
import type { Knowledge } from './knowledge.ts';
import type { Candidate } from './placing.ts';
import type { Branch } from './trial.ts';

/** Gains that differ by more than this, between moves that the model took to be alike, are a surprise. */
const SURPRISE = 25;

/** For the first moves of a search. Those that should clear nothing should all gain the same, and leave as many cells. */
export function compareWithGuesses(knowledge: Knowledge, tried: ReadonlyMap<Candidate, Branch>): void {
  const [gains, extraCells] = [[] as number[], new Set<number>()];
  let wentAstray = false;
  for (const [{ expected, move }, branch] of tried) {
    if (!expected || move.kind !== 'place' || move.last) continue;
    if (expected.marks !== undefined) {
      knowledge.marks[expected.marks].sum += branch.gain;
      knowledge.marks[expected.marks].count++;
    }
    wentAstray ||= keyOfCells(branch.cells) !== keyOfCells(cellsOf(expected.piece));
    if (expected.clears || branch.spun || move.taps.some((action) => action !== 'hold')) continue;
    gains.push(branch.gain);
    extraCells.add(branch.filled - expected.filled);
  }
  if (wentAstray || extraCells.size > 1 || Math.max(...gains) - Math.min(...gains) > SURPRISE) knowledge.beSurprised();
}
