// Tries moves at random, for a goal that nothing on the screen leads towards.
import { anyMove } from './careless.ts';
import { dueAfter, type Move, playOut } from './moves.ts';
import { attempt, type Line, type Thinking } from './trial.ts';

const MOST_MOVES = 60;

/** Where it is sure that time or the count of pieces did not end the game, or that an early end is what is wanted. */
function isReal(wins: readonly Move[][], isRace: boolean): boolean {
  return isRace ? wins.length > 0 : new Set(wins.map(({ length }) => length)).size > 1;
}

/** The shortest win that it comes upon. One that needs a clear is left to the search, which does better. */
export function luckyLine(thinking: Thinking, present: Line, fuel: number): Line | undefined {
  const { stage, knowledge, pace } = thinking;
  const wins: Move[][] = [];
  for (const limit = stage.spent + fuel; stage.spent < limit; ) {
    const session = stage.enter(stage.start);
    const moves: Move[] = [];
    for (let { due } = present; moves.length < MOST_MOVES && !session.result && stage.spent < limit; ) {
      const move = anyMove(session.state, knowledge.random);
      moves.push(move);
      due = dueAfter(move, due, playOut(session, move, due), pace);
    }
    const cleared = stage.heard.some((effect) => effect.type === 'score' && effect.removed.length > 0);
    if (session.result?.outcome === 'won' && !cleared) wins.push(moves);
  }
  if (!isReal(wins, knowledge.signs.isRace)) return undefined;
  let line = present;
  for (const move of wins.sort((a, b) => a.length - b.length)[0]) {
    line = attempt(thinking, line, move);
    line.saved = stage.save();
  }
  return line;
}
