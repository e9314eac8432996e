// Tries moves at random, for a goal that nothing on the screen leads towards.
import { anyMove } from './careless.ts';
import { dueAfter, type Move, playOut } from './moves.ts';
import { attempt, type Branch, type Thinking } from './trial.ts';

const MOST_MOVES = 60;

/** Outside a race, wins that all take as many moves are only the game running out. */
function areWanted(wins: readonly Move[][], isRace: boolean): boolean {
  return isRace ? wins.length > 0 : new Set(wins.map(({ length }) => length)).size > 1;
}

/** The shortest win that it comes upon. One that needs a clear is left to the search, which does better. */
export function luckyBranch(thinking: Thinking, present: Branch, fuel: number): Branch | undefined {
  const { rehearsal, knowledge, pace } = thinking;
  const wins: Move[][] = [];
  for (const limit = rehearsal.spent + fuel; rehearsal.spent < limit; ) {
    const session = rehearsal.enter(rehearsal.start);
    const moves: Move[] = [];
    for (let { due } = present; moves.length < MOST_MOVES && !session.result && rehearsal.spent < limit; ) {
      const move = anyMove(session.state, knowledge.random);
      moves.push(move);
      due = dueAfter(move, due, playOut(session, move, due), pace);
    }
    const cleared = rehearsal.heard.some((effect) => effect.type === 'score' && effect.removed.length > 0);
    if (session.result?.outcome === 'won' && !cleared) wins.push(moves);
  }
  if (!areWanted(wins, knowledge.scoreboard.isRace)) return undefined;
  let branch = present;
  for (const move of wins.sort((a, b) => a.length - b.length)[0]) {
    branch = attempt(thinking, branch, move);
    branch.saved = rehearsal.save();
  }
  return branch;
}
