import { Fragment, type JSX } from 'preact';
import type { Result } from '../../../core/engine/state.ts';
import type { MatchResult } from '../../../core/match/protocol.ts';
import { formatStat, labelOfStat, tableStats } from '../../../core/stack/stats.ts';
import { addressOf } from '../../ui/address.ts';
import { formatNumber } from '../../ui/format.ts';
import { Problem } from '../../ui/problem.tsx';
import { useTitles } from '../../ui/titles.ts';

const NAMES = new Intl.ListFormat('en');

/** Whether all played against the game itself: they are one team, or the match's plugins named every one a winner. */
export function isTogether(boards: readonly { team?: number | null; result: Result | null }[]): boolean {
  const [{ team = null } = {}] = boards;
  return (
    (team !== null && boards.every((board) => board.team === team)) ||
    boards.some(({ result }) => result?.reason === 'judged')
  );
}

/** `you` is the reader's seat, if any. */
export function verdictText(names: string[], winners: number[], you = -1, together = false): string {
  if (winners.length === 0) return 'Everyone loses';
  if (winners.length === names.length) return together ? 'Everyone wins' : 'A draw';
  if (winners.includes(you)) return 'You win';
  if (winners.length > 3) return `${winners.length} players win`;
  return `${NAMES.format(winners.map((seat) => names[seat]))} ${winners.length === 1 ? 'wins' : 'win'}`;
}

function headlineOf({ problem, players, winners }: MatchResult, member?: number): string {
  if (problem !== null) return 'The match was cut short';
  const you = players.findIndex((player) => player.member === member);
  return verdictText(
    players.map(({ name }) => name),
    winners,
    you,
    isTogether(players.map(({ stats, result }) => ({ team: stats.team, result }))),
  );
}

interface Props {
  result: MatchResult;
  /** The reader. */
  member?: number;
  /** A problem that the page has already told of. */
  told?: string;
}

/** `seats` are in the order of the table above. */
function RatingChanges({ result, seats }: { result: MatchResult; seats: number[] }): JSX.Element | null {
  const { players, ratings } = result;
  if (!ratings) return null;
  const changes = seats.map((seat) => ({ ...ratings[seat], seat }));
  return (
    <section aria-label="Ratings">
      <span class="caption">Ratings</span>
      <dl class="rating-changes">
        {changes.map(({ before, after, provisional, seat }) => (
          <Fragment key={seat}>
            <dt>
              <bdi>{players[seat].name}</bdi> {provisional && <span class="badge">provisional</span>}
            </dt>
            <dd>
              <span class="muted">{formatNumber(before)} →</span> {formatNumber(after)}
            </dd>
            <dd data-gained={after > before || undefined}>
              <b>{`${after < before ? '−' : '+'}${formatNumber(Math.abs(after - before))}`}</b>
            </dd>
          </Fragment>
        ))}
      </dl>
    </section>
  );
}

export function Results({ result, member, told }: Props): JSX.Element {
  const { players, winners, problem, rounds, statStyles } = result;
  const ranked = players
    .map((player, seat) => ({ ...player, seat, won: winners.includes(seat) }))
    .sort((a, b) => Number(b.won) - Number(a.won) || b.wins - a.wins || b.stats.frames - a.stats.frames);
  const columns = tableStats(['lines', 'attack', 'score'], statStyles).filter((name) =>
    players.some(({ stats }) => name in stats),
  );
  return (
    <div class="placings">
      <h2>{headlineOf(result, member)}</h2>
      {problem !== null && problem !== told && <Problem message={problem} />}
      {rounds > 0 && (
        <table>
          {rounds > 1 && <caption class="muted">Figures are from the last round.</caption>}
          <thead>
            <tr class="caption">
              {[
                'Player',
                ...(rounds > 1 ? ['Rounds'] : []),
                ...columns.map((name) => labelOfStat(name, statStyles)),
              ].map((label) => (
                <th key={label}>{label}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {ranked.map(({ seat, name, won, wins, stats }) => (
              <tr key={seat} data-won={won || undefined}>
                <th>
                  {won && <span title="Winner">★ </span>}
                  <bdi>{name}</bdi>
                </th>
                {rounds > 1 && <td>{wins}</td>}
                {columns.map((column) => (
                  <td key={column}>{formatStat(column, stats[column] ?? 0, statStyles)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <RatingChanges result={result} seats={ranked.map(({ seat }) => seat)} />
    </div>
  );
}

/** Nothing until the match is stored. */
export function MatchLink({ result: { id } }: { result: MatchResult }): JSX.Element | null {
  if (!id) return null;
  return (
    <a class="button" href={addressOf({ match: id })} target="_blank" rel="noreferrer">
      Watch it again
    </a>
  );
}

export function LastMatch(props: Props): JSX.Element {
  const { result } = props;
  const title = useTitles([result.variant])(result.variant);
  return (
    <section class="room-card" aria-label="The last match">
      <span class="caption">The last match: {title}</span>
      <Results {...props} />
      <div class="row">
        <MatchLink result={result} />
      </div>
    </section>
  );
}
