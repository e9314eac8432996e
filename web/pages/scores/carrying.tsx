// What a leaderboard says while runs are carried to it, and once its rules have changed.
import type { JSX } from 'preact';
import type { BoardPage, Successor } from '../../../core/api/scores.ts';
import { addressOf } from '../../ui/address.ts';
import { formatNumber } from '../../ui/format.ts';
import { countOf } from '../../ui/parts.tsx';

export function isCarrying({ arriving, successors }: BoardPage): boolean {
  return arriving !== undefined || (successors?.some(({ done }) => !done) ?? false);
}

function Progress({ successor, first }: { successor: Successor; first: boolean }): JSX.Element {
  const { variant, total, carried, stayed, done } = successor;
  const checked = Math.min(total, carried + stayed);
  const name = first ? 'the current board' : variant;
  const link = (
    <a href={addressOf({ screen: 'scores', v: variant })}>{first ? 'See the current board' : 'See that board'}</a>
  );
  if (!done) {
    return (
      <p>
        Carrying its runs to {name}: {formatNumber(checked)} of {formatNumber(total)} checked. {link}
        <progress aria-label="Runs checked" max={total} value={checked} />
      </p>
    );
  }
  return (
    <p>
      {formatNumber(carried)} of {countOf(total, 'run')} also {carried === 1 ? 'stands' : 'stand'} on {name}. {link}
    </p>
  );
}

export function Carrying({ page }: { page: BoardPage }): JSX.Element | null {
  const { board, arriving, successors, stranded } = page;
  if (arriving !== undefined) {
    return (
      <p class="aside" role="status">
        These rules have been updated. Older runs that give the same result are being added, best first
        {arriving > 0 && `: ${formatNumber(arriving)} still to check`}.
      </p>
    );
  }
  if (board.current) return null;
  return (
    <div class="aside carrying">
      <p>These scores were made under rules that have since been changed or removed. Their replays still play.</p>
      {stranded && <p>There is no current board to carry them to. {stranded.message}</p>}
      {successors?.map((each, index) => (
        <Progress key={each.hash} successor={each} first={index === 0} />
      ))}
    </div>
  );
}
