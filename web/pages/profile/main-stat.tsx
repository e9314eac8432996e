import type { JSX } from 'preact';
import type { Board, Score } from '../../../core/api/scores.ts';
import { columnsOf, formatStat, labelOfStat } from '../../../core/stack/stats.ts';

/** The stat that a run is ranked by first. */
export function MainStat({ board: { ranking, statStyles }, score }: { board: Board; score: Score }): JSX.Element {
  const [stat] = columnsOf(ranking, statStyles);
  return (
    <span>
      <small class="muted">{labelOfStat(stat, statStyles)}</small>{' '}
      <code>{Object.hasOwn(score.stats, stat) ? formatStat(stat, score.stats[stat], statStyles) : '–'}</code>
    </span>
  );
}
