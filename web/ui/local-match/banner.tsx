// What covers the boards of a match on one screen when its round is not running.
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { formatStat, labelOfStat, statStylesOf, tableStats } from '../../../core/stack/stats.ts';
import { pollPads } from '../../input/gamepad.ts';
import { useChangesOf } from '../game-hooks.ts';
import { Problem } from '../problem.tsx';
import type { MatchClient } from './client.ts';
import { missingPad, nameOf } from './players.ts';

const NAMES = new Intl.ListFormat('en');
/** A round ends in the middle of play, so a press this soon after was meant for the game. */
const AFTERMATH_MS = 1200;
const START_BUTTON = 'Pad9';

interface Props {
  match: MatchClient;
  scoped: boolean;
  onGoOn(): void;
  /** Further buttons. */
  children?: ComponentChildren;
}

function headlineOf({ phase, end, champions, rules: { players, firstTo }, seats }: MatchClient): string {
  if (phase === 'failed') return 'This match cannot be played';
  if (end?.problem) return 'The match was cut short';
  const winners = champions.length > 0 ? champions : (end?.winners ?? []);
  if (winners.length === 0) return 'Everyone loses';
  if (winners.length === seats.length)
    return seats.some(({ view }) => view?.result?.reason === 'draw') ? 'A draw' : 'Everyone wins';
  const what = champions.length > 0 && firstTo > 1 ? ' the match' : '';
  return `${NAMES.format(winners.map((seat) => nameOf(players, seat)))} ${winners.length === 1 ? 'wins' : 'win'}${what}`;
}

function Standings({ match: { seats, stack, wins, rules, end } }: Pick<Props, 'match'>): JSX.Element {
  const styles = stack && statStylesOf(stack);
  const columns = tableStats(['lines', 'attack', 'score'], styles).filter((name) =>
    seats.some(({ view }) => view && name in view.stats),
  );
  return (
    <table>
      <thead>
        <tr class="caption">
          <th>Player</th>
          {rules.firstTo > 1 && <th>Rounds</th>}
          {columns.map((name) => (
            <th key={name}>{labelOfStat(name, styles)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {seats.map(({ seat, view }) => (
          <tr key={seat} data-won={end?.winners.includes(seat) || undefined}>
            <th>{nameOf(rules.players, seat)}</th>
            {rules.firstTo > 1 && <td>{wins[seat]}</td>}
            {columns.map((name) => (
              <td key={name}>{formatStat(name, view?.stats[name] ?? 0, styles)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Ending({ match, scoped, onGoOn, children }: Props): JSX.Element {
  const [ready, setReady] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    const timer = setTimeout(() => setReady(true), AFTERMATH_MS);
    return () => clearTimeout(timer);
  }, []);
  useEffect(() => {
    if (!ready) return;
    const hasFocus = button.current?.closest('.game')?.contains(document.activeElement);
    if (hasFocus || (!scoped && document.activeElement === document.body)) button.current?.focus();
    const isListening = (): boolean =>
      button.current === document.activeElement || !(scoped || document.querySelector('dialog[open]'));
    return match.watch(pollPads((code, down) => down && code === START_BUTTON && isListening() && onGoOn()));
  }, [ready]);
  const { end, isDecided, number, rules, phase } = match;
  return (
    <>
      <div role="status">
        {rules.firstTo > 1 && !end?.problem && <span class="caption">Round {number}</span>}
        <h2>{headlineOf(match)}</h2>
      </div>
      {end?.problem ? <Problem message={end.problem} /> : <Standings match={match} />}
      <div class="row">
        <button type="button" class="primary" ref={button} onClick={onGoOn}>
          {phase === 'failed' ? 'Try again' : isDecided ? 'Rematch' : 'Next round'}
        </button>
        {children}
      </div>
    </>
  );
}

function Pause({ match, onGoOn, children }: Props): JSX.Element {
  const missing = missingPad(match.rules.players);
  useChangesOf(match, () => [missingPad(match.rules.players)]);
  return (
    <>
      <h2>Paused</h2>
      {missing && <p role="alert">Gamepad {missing} is not connected. Plug it in, and press one of its buttons.</p>}
      <div class="row">
        <button type="button" class="primary" onClick={onGoOn}>
          Resume
        </button>
        {children}
      </div>
    </>
  );
}

export function MatchBanner(props: Props): JSX.Element | null {
  const { phase, count, round, end } = props.match;
  if (phase === 'countdown') {
    return (
      <div class="count" key={count}>
        {count || 3}
      </div>
    );
  }
  if (phase === 'opening' || phase === 'running') return null;
  return (
    <div class="veil">
      <section class="banner" aria-label="Match status">
        {end ? <Ending key={round} {...props} /> : <Pause {...props} />}
      </section>
    </div>
  );
}
