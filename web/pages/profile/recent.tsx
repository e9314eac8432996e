// A player's latest games and matches.
import type { JSX } from 'preact';
import type { GameList, MatchList, PlayedMatch } from '../../../core/api/profiles.ts';
import { ProfileLink } from '../../ui/account/profile-link.tsx';
import { addressOf } from '../../ui/address.ts';
import { usePages } from '../../ui/paging.tsx';
import { countOf, Day } from '../../ui/parts.tsx';
import { Problem } from '../../ui/problem.tsx';
import { BoardName } from '../../ui/scores/board-name.tsx';
import { dayAddress, replayAddress } from '../../ui/scores/score-format.ts';
import { useTitles } from '../../ui/titles.ts';
import { MainStat } from './main-stat.tsx';

const ROWS = 8;
const OUTCOMES = { won: 'Won', lost: 'Lost', none: 'Cut short' };

export function RecentGames({ player }: { player: string }): JSX.Element {
  const { value: pages, problem, more } = usePages<GameList>(`api/players/${player}/games?limit=${ROWS}`);
  const games = pages?.flatMap((page) => page.games);
  return (
    <section aria-label="Recent games">
      <h2>Recent games</h2>
      {problem && <Problem message={problem} />}
      {games?.length === 0 && <p class="empty">No finished game yet.</p>}
      <ul class="list">
        {games?.map(({ board, score }) => (
          <li key={score.id}>
            <div class="grow">
              <BoardName board={board} />
              <small class="muted">
                <Day at={score.at} />
              </small>
            </div>
            {score.daily && (
              <a class="badge" href={dayAddress(score.daily)}>
                Daily
              </a>
            )}
            {board.ranking.winnersOnly && score.result.outcome !== 'won' ? (
              <span class="badge">Not won</span>
            ) : (
              <MainStat board={board} score={score} />
            )}
            <a href={replayAddress(score.id)}>Replay</a>
          </li>
        ))}
      </ul>
      {more}
    </section>
  );
}

function Others({ match: { others, seats } }: { match: PlayedMatch }): JSX.Element {
  const rest = seats - 1 - others.length;
  return (
    <span>
      {others.length > 0 ? 'With ' : 'Alone'}
      {others.map(({ id, name }, index) => [
        index > 0 && ', ',
        id ? <ProfileLink key={id} player={{ id, name }} /> : <bdi key={index}>{name}</bdi>,
      ])}
      {rest > 0 && ` and ${countOf(rest, 'other')}`}
    </span>
  );
}

export function RecentMatches({ player }: { player: string }): JSX.Element {
  const { value: pages, problem, more } = usePages<MatchList>(`api/players/${player}/matches?limit=${ROWS}`);
  const matches = pages?.flatMap((page) => page.matches);
  const title = useTitles(matches?.map(({ variant }) => variant) ?? []);
  return (
    <section aria-label="Recent matches">
      <h2>Recent matches</h2>
      {problem && <Problem message={problem} />}
      {matches?.length === 0 && <p class="empty">No match to show yet.</p>}
      <ul class="list">
        {matches?.map((match) => (
          <li key={match.id}>
            <div class="grow">
              <Others match={match} />{' '}
              {match.private && (
                <span class="badge" title="Only its own players see it here">
                  Private
                </span>
              )}
              <small class="muted">
                {title(match.variant)} · <Day at={match.at} />
              </small>
            </div>
            <b class={match.outcome === 'won' ? 'won' : 'muted'}>{OUTCOMES[match.outcome ?? 'none']}</b>
            <a href={addressOf({ match: match.id })}>Replay</a>
          </li>
        ))}
      </ul>
      {more}
    </section>
  );
}
