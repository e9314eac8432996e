import { setImmediate } from 'node:timers/promises';
import type { Bests } from '../../core/api/scores.ts';
import type { StoredScore } from '../store/boards.ts';
import { showBoard, storedBoard } from './boards.ts';
import type { Site } from './site.ts';

const MOST_BESTS = 200;

/** A run that has been carried shows once: on today's board, or else on the one where it was played. */
export async function bestsOf(
  site: Site,
  player: string,
  most = MOST_BESTS,
  rows = 'players',
): Promise<Bests['bests']> {
  const period = rows === 'players' ? 'all' : undefined;
  const { boards } = site.store;
  const bests: Bests['bests'] = [];
  const byRun = new Map<string, StoredScore[]>();
  for (const best of await boards.bests(player)) byRun.set(best.run, [...(byRun.get(best.run) ?? []), best]);
  for (const copies of byRun.values()) {
    if (bests.length >= most) break;
    const all = [];
    for (const best of copies) all.push({ best, board: showBoard(site, await storedBoard(site, best.board)) });
    const current = all.filter(({ board }) => board.current);
    const shown = current.length > 0 ? current : [all.find(({ best }) => !best.score.carried) ?? all[0]];
    for (const { best, board } of shown)
      bests.push({ board, score: best.score, rank: await boards.rank(best, period) });
    await setImmediate();
  }
  return bests;
}
