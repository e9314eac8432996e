// One leaderboard, or the list of them all with the player's bests.

import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Bests, BoardList, BoardPage } from '../../../core/api/scores.ts';
import { columnsOf } from '../../../core/stack/stats.ts';
import { ask } from '../../game/api.ts';
import { useAccount } from '../../ui/account/account.ts';
import { addressOf, go, type Query } from '../../ui/address.ts';
import { formatNumber } from '../../ui/format.ts';
import { useObservable, useTitle } from '../../ui/hooks.ts';
import { useLoaded } from '../../ui/loading.ts';
import { usePages } from '../../ui/paging.tsx';
import { countOf, Day } from '../../ui/parts.tsx';
import { Problem, ProblemPage } from '../../ui/problem.tsx';
import { BoardName } from '../../ui/scores/board-name.tsx';
import { fates } from '../../ui/scores/outbox.ts';
import { boardTitle, optionsText, replayAddress } from '../../ui/scores/score-format.ts';
import { rowsOfPages, ScoreTable, statText } from '../../ui/scores/score-table.tsx';
import { Carrying, isCarrying } from './carrying.tsx';

const LOOK_AGAIN_MS = 2000;

const isWeek = ({ period }: Query): boolean => period === 'week';

function Periods({ query }: { query: Query }): JSX.Element {
  const choice = (label: string, period?: string): JSX.Element => (
    <button
      type="button"
      aria-pressed={isWeek(query) === (period === 'week')}
      onClick={() => go(addressOf({ ...query, period }), 'replace')}
    >
      {label}
    </button>
  );
  return (
    <div class="row">
      {choice('All time')}
      {choice('This week', 'week')}
      {isWeek(query) && <span class="muted">Since Monday, 00:00 UTC</span>}
    </div>
  );
}

function OneBoard({ path, query }: { path: string; query: Query }): JSX.Element {
  const [revision, setRevision] = useState(0);
  const { value: pages, problem, more } = usePages<BoardPage>(path, revision);
  // Loading again starts from the first page, so it stops for a reader who has asked for more.
  const follows = pages ? pages.length === 1 && isCarrying(pages[0]) : revision > 0;
  useEffect(() => {
    if (!follows) return;
    const timer = setTimeout(() => setRevision(revision + 1), LOOK_AGAIN_MS);
    return () => clearTimeout(timer);
  }, [follows, pages?.[0], pages ? 0 : revision]);
  useTitle(pages ? `${boardTitle(pages[0].board)} scores` : 'Scores');
  if (problem) return <ProblemPage title="This leaderboard cannot be shown" message={problem} />;
  if (!pages) return <main class="waiting">Heating the forge…</main>;
  const [{ board }] = pages;
  const rows = rowsOfPages(pages);
  return (
    <main class="site narrow">
      <div class="heading">
        <h1>{boardTitle(board)}</h1>
        {board.current && (
          <a class="button primary" href={addressOf({ v: board.variant })}>
            Play
          </a>
        )}
      </div>
      {optionsText(board) && <p class="muted">{optionsText(board)}</p>}
      <Carrying page={pages[0]} />
      <Periods query={query} />
      {rows.length > 0 ? (
        <ScoreTable caption="Leaderboard" board={board} rows={rows} dated raced />
      ) : (
        <p class="empty">Nobody is on this board {isWeek(query) ? 'this week' : 'yet'}.</p>
      )}
      {more}
      <p class="links">
        <a href={addressOf({ screen: 'scores' })}>Your bests and all boards</a>
      </p>
    </main>
  );
}

function OwnBests({ revision }: { revision: number }): JSX.Element {
  const { value, problem } = useLoaded(() => ask<Bests>('GET', 'api/me/bests?rows=players'), [revision]);
  return (
    <section aria-label="Your bests">
      <h2>Your bests</h2>
      {problem && <Problem message={problem} />}
      {value?.bests.length === 0 && <p class="empty">Finish a game and your best run shows here.</p>}
      <ul class="list">
        {value?.bests.map(({ board, score, rank }) => (
          <li key={board.hash}>
            <BoardName board={board} />
            {score.paused && <span class="badge">paused</span>}
            <code>{statText(columnsOf(board.ranking, board.statStyles)[0], score, board.statStyles)}</code>
            {rank !== null && <b>#{formatNumber(rank)}</b>}
            <a href={replayAddress(score.id)}>Replay</a>
          </li>
        ))}
      </ul>
    </section>
  );
}

function Overview(): JSX.Element {
  const tried = Object.entries(useObservable(fates));
  const count = (state: string): number => tried.filter(([, fate]) => fate?.state === state).length;
  const { value: pages, problem, more } = usePages<BoardList>('api/boards?brief=true', count('sent'));
  const { site } = useAccount();
  useTitle('Scores');
  const boards = pages?.flatMap((page) => page.boards);
  return (
    <main class="site narrow">
      <div class="heading">
        <h1>Scores</h1>
        <div class="row">
          {site?.ratings && (
            <a class="button" href={addressOf({ screen: 'ladder' })}>
              Ladder
            </a>
          )}
          {site?.daily && (
            <a class="button" href={addressOf({ screen: 'daily' })}>
              Daily challenge
            </a>
          )}
        </div>
      </div>
      {count('waiting') > 0 && <p class="aside">Waiting to be sent: {countOf(count('waiting'), 'run')}.</p>}
      {count('checking') > 0 && <p class="aside">Being checked: {countOf(count('checking'), 'run')}.</p>}
      {tried.map(
        ([ticket, fate]) =>
          fate?.state === 'refused' && <Problem key={ticket} message={`A run was refused. ${fate.reason}`} />,
      )}
      {count('held') > 0 && (
        <p class="aside">On hold while this server hides a mod: {countOf(count('held'), 'run')}.</p>
      )}
      <OwnBests revision={count('sent')} />
      <section aria-label="All boards">
        <h2>All boards</h2>
        {problem && <Problem message={problem} />}
        {boards?.length === 0 && <p class="empty">Nobody has finished a ranked game yet.</p>}
        <ul class="list">
          {boards?.map((board) => (
            <li key={board.hash}>
              <BoardName board={board} />
              <span class="muted">
                <Day at={board.playedAt} />
              </span>
            </li>
          ))}
        </ul>
        {more}
      </section>
    </main>
  );
}

export function ScoresPage({ query }: { query: Query }): JSX.Element {
  const { board, v = '' } = query;
  if (!board && !v) return <Overview />;
  const route = board ? `api/boards/${encodeURIComponent(board)}?` : `api/board?variant=${encodeURIComponent(v)}&`;
  return <OneBoard key={route} path={`${route}rows=players${isWeek(query) ? '&period=week' : ''}`} query={query} />;
}
