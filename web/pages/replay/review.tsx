// The review on the screen: its panel, its marks on the seek bar, and the legend of the move that is shown.
import type { JSX } from 'preact';
import type { Mistake } from '../../../core/bot/review.ts';
import { formatFrames } from '../../ui/format.ts';
import { OutlineSample } from '../../ui/moves/outlines.tsx';
import { describeActions } from '../../ui/moves/words.ts';
import { Problem } from '../../ui/problem.tsx';
import type { ReplayClient } from './client.ts';
import type { ReviewClient } from './review-client.ts';

/** About as bad as this many covered cells. */
const BIG_COST = 3;

interface Props {
  player: ReplayClient;
}

function weightOf({ decisive, cost }: Mistake): string {
  if (decisive) return 'Decisive';
  return cost >= BIG_COST ? 'Big mistake' : 'Mistake';
}

function choose(
  player: ReplayClient,
  mistake: Mistake,
  { currentTarget, detail }: JSX.TargetedMouseEvent<HTMLElement>,
): void {
  player.showMistake(mistake);
  // On a phone the list lies below the board.
  currentTarget.closest('main')?.querySelector('.stage')?.scrollIntoView({ block: 'nearest' });
  // A button that kept the focus after a click would take Space, which should now play the move.
  if (detail > 0) currentTarget.blur();
}

/** One button, so that it keeps the focus. */
function StartOrStop({ review }: { review: ReviewClient }): JSX.Element {
  const isRunning = review.state.phase === 'running';
  return (
    <button type="button" onClick={() => (isRunning ? review.stop() : review.start())}>
      {isRunning ? 'Stop' : 'Review'}
    </button>
  );
}

function statusOf({ state }: ReviewClient): string {
  if (state.phase === 'idle') return 'The bot can mark the moves that cost most.';
  if (state.phase === 'running') return 'The bot is going through the game…';
  return state.mistakes.length > 0
    ? 'Choose a move to see what the bot would have done.'
    : 'The bot found no move worth marking.';
}

export function Review({ player }: Props): JSX.Element {
  const { review } = player;
  const { state } = review;
  return (
    <section class="review" aria-label="Review">
      <div class="heading">
        <h2 class="caption">Costly moves</h2>
        {state.phase !== 'done' && <StartOrStop review={review} />}
      </div>
      <p class="muted" role="status">
        {statusOf(review)}
      </p>
      {state.phase === 'idle' && state.problem && <Problem message={state.problem} />}
      {state.phase === 'running' && <progress aria-label="Reviewed" value={state.progress} />}
      {state.phase === 'done' && state.mistakes.length > 0 && (
        <ol class="mistakes">
          {state.mistakes.map((mistake) => (
            <li key={mistake.move}>
              <button
                type="button"
                aria-current={mistake === player.mistake || undefined}
                data-decisive={mistake.decisive || undefined}
                onClick={(event) => choose(player, mistake, event)}
              >
                Move {mistake.move} <span class="weight">{weightOf(mistake)}</span>{' '}
                <small class="muted">{formatFrames(mistake.frame)}</small>
              </button>
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}

export function MistakeMarks({ player }: Props): JSX.Element | null {
  const { state } = player.review;
  if (state.phase !== 'done' || state.mistakes.length === 0) return null;
  return (
    <div class="mistake-marks">
      {state.mistakes.map((mistake) => (
        <button
          type="button"
          key={mistake.move}
          title={`Move ${mistake.move}: ${weightOf(mistake)}`}
          aria-current={mistake === player.mistake || undefined}
          data-decisive={mistake.decisive || undefined}
          style={{ left: `${(100 * mistake.frame) / Math.max(1, player.frames)}%` }}
          onClick={(event) => choose(player, mistake, event)}
        />
      ))}
    </div>
  );
}

function Moves({ player, mistake }: Props & { mistake: Mistake }): JSX.Element {
  const { move, frame, played, better } = mistake;
  const answer = better.choice === null ? undefined : player.opened.answers.find((each) => each.frame >= frame);
  const keys = describeActions(better, player.view);
  const advised =
    better.choice === null
      ? keys && (player.view.piece && better.cells.length > 0 ? `${keys} first` : keys)
      : `“${better.choice}”`;
  return (
    <>
      <b>Move {move}</b>
      {(answer || played.length > 0) && (
        <span>
          {played.length > 0 && <OutlineSample whose="played" />}
          <bdi>Played{answer && `: “${answer.label}”`}</bdi>
        </span>
      )}
      <span>
        {better.cells.length > 0 && <OutlineSample whose="bot" />}
        <bdi>The bot{advised && `: ${advised}`}</bdi>
      </span>
      {!answer && played.length === 0 && <span class="muted">Play on to see the move that was made.</span>}
    </>
  );
}

export function MistakeLegend({ player }: Props): JSX.Element {
  const { mistake } = player;
  return (
    <p class="mistake-legend" role="status">
      {mistake && <Moves player={player} mistake={mistake} />}
    </p>
  );
}
