// One leaderboard, or the list of them all with the player's bests.

import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Bests, BoardList, BoardPage } from '../../../core/api/scores.ts';
import { columnsOf } from '../../../core/stack/stats.ts';
import { ask } from '../../game/api.ts';
import { addressOf, type Query } from '../../ui/address.ts';
import { formatNumber } from '../../ui/format.ts';
import { useObservable, useTitle } from '../../ui/hooks.ts';
import { useLoaded } from '../../ui/loading.ts';
import { usePages } from '../../ui/paging.tsx';
import { countOf, Day } from '../../ui/parts.tsx';
import { Problem, ProblemPage } from '../../ui/problem.tsx';
import { BoardName } from '../../ui/scores/board-name.tsx';
import { fates } from '../../ui/scores/outbox.ts';
import { boardTitle, optionsText, replayAddress } from '../../ui/scores/score-format.ts';
import { ScoreTable, statText } from '../../ui/scores/score-table.tsx';
import { Carrying, isCarrying } from './carrying.tsx';

const LOOK_AGAIN_MS = 2000;

function OneBoard({ path }: { path: string }): JSX.Element {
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
  // A score that arrives between two pages can push a row onto both.
  const rows = [...new Map(pages.flatMap((page) => page.rows).map((row) => [row.id, row])).values()];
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
      {rows.length > 0 ? (
        <ScoreTable caption="Leaderboard" board={board} rows={rows} dated />
      ) : (
        <p class="empty">Nobody is on this board yet.</p>
      )}
      {more}
      <p class="links">
        <a href={addressOf({ screen: 'scores' })}>Your bests and all boards</a>
      </p>
    </main>
  );
}

function OwnBests({ revision }: { revision: number }): JSX.Element {
  const { value, problem } = useLoaded(() => ask<Bests>('GET', 'api/me/bests'), [revision]);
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
  useTitle('Scores');
  const boards = pages?.flatMap((page) => page.boards);
  return (
    <main class="site narrow">
      <h1>Scores</h1>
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

export function ScoresPage({ query: { board, v } }: { query: Query }): JSX.Element {
  if (board) return <OneBoard key={board} path={`api/boards/${encodeURIComponent(board)}`} />;
  return v ? <OneBoard key={v} path={`api/board?variant=${encodeURIComponent(v)}`} /> : <Overview />;
}
