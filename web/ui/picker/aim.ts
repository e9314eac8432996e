import type { Stack } from '../../../core/stack/resolve.ts';
import { labelOfStat, statStylesOf, visibleStats } from '../../../core/stack/stats.ts';
import type { Listed } from '../../game/listings.ts';

/** What ranks first in a game, in a few words. */
export function aimOf(stack: Stack<Listed> | undefined): string | undefined {
  if (!stack) return undefined;
  const [[stat, best]] = stack.ranking.by;
  if (stat === 'frames') return best === 'low' ? 'Fastest time' : 'Longest time';
  const styles = statStylesOf(stack);
  if (visibleStats([stat], styles).length === 0) return undefined;
  const label = labelOfStat(stat, styles);
  return /^best /i.test(label) ? label : `${best === 'high' ? 'Highest' : 'Lowest'} ${label.toLowerCase()}`;
}
