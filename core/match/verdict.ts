// Who has won a round, as the referee proposes it and as a plugin may have it instead.
import type { Result } from '../engine/state.ts';
import type { Ranking } from '../stack/manifest.ts';

export interface Standing {
  /** Equal for the members of a team. */
  side: string;
  stats: Readonly<Record<string, number>>;
  result: Result | null;
  /** When it ended. Boards that end together have the same. */
  endedAt?: number;
}

export interface Verdict {
  /** None, where everyone has lost together. */
  winners: number[];
  /** By seat. */
  results: Result[];
}

const sidesOf = (boards: readonly Standing[]): Set<string> => new Set(boards.map(({ side }) => side));

/** `champions` win for `reason`, and take their teammates along. */
function verdictOf(boards: readonly Standing[], champions: readonly Standing[], reason: string): Verdict {
  const sides = sidesOf(champions);
  const winners = [...boards.keys()].filter((seat) => sides.has(boards[seat].side));
  const { results } = namedVerdict(boards, winners, reason);
  for (const seat of winners) if (!champions.includes(boards[seat])) results[seat] = { outcome: 'won', reason: 'team' };
  return { winners, results };
}

/** Exactly these seats win. */
export function namedVerdict(boards: readonly Standing[], winners: readonly number[], reason: string): Verdict {
  const results = boards.map(({ result }, seat): Result => {
    if (winners.includes(seat)) return result?.outcome === 'won' ? result : { outcome: 'won', reason };
    return result?.outcome === 'lost' ? result : { outcome: 'lost', reason: 'beaten' };
  });
  return { winners: winners.toSorted((a, b) => a - b), results };
}

function bestOf(boards: readonly Standing[], by: Ranking['by']): readonly Standing[] {
  return by.reduce((best, [stat, better]) => {
    const values = best.map(({ stats }) => (better === 'high' ? 1 : -1) * (stats[stat] ?? 0));
    return best.filter((_, index) => values[index] === Math.max(...values));
  }, boards);
}

function endedWith(boards: readonly Standing[], pick: (...moments: number[]) => number): Standing[] {
  const moment = pick(...boards.map(({ endedAt = 0 }) => endedAt));
  return boards.filter(({ endedAt = 0 }) => endedAt === moment);
}

/** Those that did not walk out, unless all did. */
export function stayers(boards: readonly Standing[]): readonly Standing[] {
  const stayed = boards.filter(({ result }) => result?.reason !== 'left');
  return stayed.length > 0 ? stayed : boards;
}

/** The first board to win, or else the last side standing. Undefined while the round goes on. */
export function propose(boards: readonly Standing[], { by }: Ranking): Verdict | undefined {
  const won = boards.filter(({ result }) => result?.outcome === 'won');
  if (won.length > 0) return verdictOf(boards, bestOf(endedWith(won, Math.min), by), 'won');
  const standing = boards.filter(({ result }) => !result);
  if (sidesOf(boards).size === 1) return standing.length > 0 ? undefined : verdictOf(boards, [], 'lost');
  if (sidesOf(standing).size > 1) return undefined;
  const last = standing.length > 0 ? standing : stayers(endedWith(boards, Math.max));
  return verdictOf(boards, last, sidesOf(last).size > 1 ? 'draw' : 'lastStanding');
}

/** For a round that is out of time: the boards still in play that rank best win. The score breaks a tie. */
export function judgeByRanking(boards: readonly Standing[], { by }: Ranking): Verdict {
  const standing = sidesOf(boards).size > 1 ? boards.filter(({ result }) => !result) : [];
  const best = bestOf(standing, [...by, ['score', 'high']]);
  return verdictOf(boards, best, sidesOf(best).size > 1 ? 'draw' : 'ahead');
}
