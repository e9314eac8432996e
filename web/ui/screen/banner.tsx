// What covers the board when the game is not running.
import type { ComponentChildren, JSX } from 'preact';
import type { Result } from '../../../core/engine/state.ts';
import { formatFault } from '../../../core/errors.ts';
import type { Replay } from '../../../core/replay/replay.ts';
import { formatStat, labelOfStat, statStylesOf, visibleStats } from '../../../core/stack/stats.ts';
import type { GameClient } from '../../game/client.ts';
import { useAction } from '../action.ts';
import { downloadReplay } from '../download.ts';
import { useLoaded } from '../loading.ts';
import { Problem } from '../problem.tsx';
import { watchReplay } from '../watch-replay.ts';
import { Goal } from './how-to.tsx';
import { Recap } from './recap.tsx';

export const REASONS = new Map([
  ['blocked', 'There was no room for the next piece.'],
  ['lockedOut', 'A piece locked outside the board.'],
  ['overflow', 'The stack was pushed out of the board.'],
  ['noPieces', 'The pieces ran out.'],
]);

interface Props {
  client: GameClient;
  onResume(): void;
  onRestart?(): void;
  /** Offers to leave this page for the replay viewer. */
  watchable?: boolean;
  /** More buttons for a pause. */
  whilePaused?: ComponentChildren;
  children?: ComponentChildren;
}

interface ReplayButtonProps {
  client: GameClient;
  label: string;
  onReplay(replay: Replay): Promise<void>;
}

function ReplayButton({ client, label, onReplay }: ReplayButtonProps): JSX.Element {
  const { busy, problem, run } = useAction();
  return (
    <>
      <button type="button" aria-busy={busy} onClick={() => run(() => client.replay().then(onReplay))}>
        {label}
      </button>
      {problem && <Problem message={problem} />}
    </>
  );
}

function GameRecap({ client }: { client: GameClient }): JSX.Element | null {
  const { value } = useLoaded(() => client.summary(), [client.round, client.view?.frame]);
  return value && value.locks.length > 0 ? <Recap summary={value} /> : null;
}

function Headline({ client, result }: { client: GameClient; result: Result }): JSX.Element {
  if (result.fault) {
    return (
      <>
        <h2>A plugin failed</h2>
        <Problem message={formatFault(result.fault)} />
      </>
    );
  }
  const won = result.outcome === 'won';
  const { by = [], winnersOnly } = client.stack?.ranking ?? {};
  const styles = client.stack && statStylesOf(client.stack);
  const [name] = visibleStats([...(won || !winnersOnly ? by : []).map(([stat]) => stat), 'score'], styles);
  return (
    <div role="alert">
      <h2>{!won ? 'Game over' : client.view?.rules.victory === false ? 'Finished' : 'You win'}</h2>
      {result.reason !== result.outcome && <p class="muted">{REASONS.get(result.reason) ?? result.reason}</p>}
      {name && (
        <p class="headline">
          <span class="caption">{labelOfStat(name, styles)}</span>{' '}
          {formatStat(name, client.view?.stats[name] ?? 0, styles)}
        </p>
      )}
    </div>
  );
}

export function Banner({ client, onResume, onRestart, watchable, whilePaused, children }: Props): JSX.Element | null {
  const { phase, view } = client;
  if (phase === 'countdown') {
    return (
      <div class="count" key={client.count}>
        {client.count || 3}
      </div>
    );
  }
  if (phase === 'opening' || phase === 'running') return null;
  const result = phase === 'over' ? view?.result : undefined;
  return (
    <div class="veil">
      <section class="banner" aria-label="Game status">
        {phase === 'paused' && <h2>Paused</h2>}
        {phase === 'failed' && <h2>This game cannot be played</h2>}
        {phase === 'failed' && <Problem message={client.problem} />}
        {result && <Headline client={client} result={result} />}
        <div class="row">
          {phase === 'paused' && (
            <button type="button" class="primary" onClick={onResume}>
              Resume
            </button>
          )}
          {onRestart && phase !== 'paused' && (
            <button type="button" class="primary" onClick={onRestart}>
              {phase === 'over' ? 'Play again' : 'Try again'}
            </button>
          )}
          {phase === 'over' && watchable && <ReplayButton client={client} label="Watch" onReplay={watchReplay} />}
          {phase !== 'failed' && <ReplayButton client={client} label="Save replay" onReplay={downloadReplay} />}
          {phase === 'paused' && whilePaused}
        </div>
        {phase === 'paused' && client.stack && <Goal stack={client.stack} />}
        {result && (
          <div class="afterwards">
            <div>{children}</div>
            {!result.fault && <GameRecap client={client} />}
          </div>
        )}
      </section>
    </div>
  );
}
