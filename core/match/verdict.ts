// Who has won a round. It goes by the boards' own frames, so a delay on the way to the server changes nothing.
import type { Result } from '../engine/state.ts';
import type { Ranking } from '../stack/manifest.ts';

/** Boards that end 'won' within this many frames of the first share the round. */
const SHARED_FRAMES = 6;

export interface Standing {
  /** Equal for the members of a team. */
  side: string;
  /** How far the board has run, or where it ended. */
  frame: number;
  result: Result | null;
}

export interface Verdict {
  winners: number[];
  /** By seat. */
  results: Result[];
}

function verdictOf(boards: readonly Standing[], champions: readonly Standing[], reason: string): Verdict {
  const sides = new Set(champions.map(({ side }) => side));
  const results = boards.map((board): Result => {
    const { side, result } = board;
    if (!sides.has(side)) return result?.outcome === 'lost' ? result : { outcome: 'lost', reason: 'beaten' };
    if (!champions.includes(board)) return { outcome: 'won', reason: 'team' };
    return result?.outcome === 'won' ? result : { outcome: 'won', reason };
  });
  return { winners: [...boards.keys()].filter((seat) => sides.has(boards[seat].side)), results };
}

/** Undefined while the round goes on, or while a board that is behind could still change the answer. */
export function judge(boards: readonly Standing[]): Verdict | undefined {
  const havePassed = (frame: number): boolean => boards.every((board) => board.result || board.frame > frame);
  const ended = boards.filter(({ result }) => result).sort((a, b) => a.frame - b.frame);
  for (const { frame } of ended) {
    const wonBy = (last: number) => ended.filter((board) => board.result?.outcome === 'won' && board.frame <= last);
    if (wonBy(frame).length > 0)
      return havePassed(frame + SHARED_FRAMES) ? verdictOf(boards, wonBy(frame + SHARED_FRAMES), 'won') : undefined;
    const standing = boards.filter((board) => !board.result || board.frame > frame);
    if (new Set(standing.map(({ side }) => side)).size > 1) continue;
    if (!havePassed(frame)) return undefined;
    if (standing.length > 0) return verdictOf(boards, standing, 'lastStanding');
    const last = ended.filter((board) => board.frame === frame);
    const stayed = last.filter(({ result }) => result?.reason !== 'left');
    return verdictOf(boards, stayed.length > 0 ? stayed : last, 'draw');
  }
  return undefined;
}

/** For a round that is out of time: the boards still in play that rank best win. The score breaks a tie. */
export function judgeByRanking(
  boards: readonly (Standing & { stats: Readonly<Record<string, number>> })[],
  { by }: Ranking,
): Verdict {
  let best = boards.filter(({ result }) => !result);
  for (const [stat, better] of [...by, ['score', 'high']]) {
    const values = best.map(({ stats }) => (better === 'high' ? 1 : -1) * (stats[stat] ?? 0));
    best = best.filter((_, index) => values[index] === Math.max(...values));
  }
  return verdictOf(boards, best, new Set(best.map(({ side }) => side)).size > 1 ? 'draw' : 'ahead');
}
