import type { JSX } from 'preact';
import type { Board } from '../../../core/api/scores.ts';
import { boardAddress, boardTitle, optionsText } from './score-format.ts';

/** What tells two boards of one title apart. */
export function BoardName({ board }: { board: Board }): JSX.Element {
  return (
    <span class="grow">
      <a href={boardAddress(board.hash)}>{boardTitle(board)}</a> <span class="muted">{optionsText(board)}</span>{' '}
      {!board.current && <span class="badge">Old version</span>}
    </span>
  );
}
