import type { Ranking } from './manifest.ts';

/** A run's place under a ranking. Compared number by number, the lower is the better. */
export function rankValues({ by }: Ranking, stats: Record<string, number>): number[] {
  return by.map(([stat, best]) => {
    if (!Object.hasOwn(stats, stat)) return Infinity;
    return best === 'high' ? -stats[stat] : stats[stat];
  });
}
