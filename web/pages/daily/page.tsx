// `?screen=daily`: today's challenge with its board, and the days before. `&date=` shows one of those.
import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { DailyList, DailyPage as Day } from '../../../core/api/daily.ts';
import { columnsOf } from '../../../core/stack/stats.ts';
import { ProfileLink } from '../../ui/account/profile-link.tsx';
import { addressOf, type Query } from '../../ui/address.ts';
import { formatNumber } from '../../ui/format.ts';
import { useObservable, useTitle } from '../../ui/hooks.ts';
import { usePages } from '../../ui/paging.tsx';
import { Problem, ProblemPage } from '../../ui/problem.tsx';
import { fates } from '../../ui/scores/outbox.ts';
import { boardTitle, dayAddress, optionsText, replayAddress } from '../../ui/scores/score-format.ts';
import { rowsOfPages, ScoreTable, statText } from '../../ui/scores/score-table.tsx';
import { Rules } from './rules.tsx';

const MINUTE_MS = 60_000;

function dayText(date: string, dateStyle: 'full' | 'medium'): string {
  return new Date(date).toLocaleDateString('en', { dateStyle, timeZone: 'UTC' });
}

/** By the server's clock, as the visitor's may be wrong. `onEnd` is called once the day is over. */
function TimeLeft({ day, onEnd }: { day: Day; onEnd(): void }): JSX.Element {
  const endsAt = useMemo(() => Date.now() + day.leftMs, [day]);
  const minutesLeft = (): number => Math.max(0, Math.ceil((endsAt - Date.now()) / MINUTE_MS));
  const [, setShown] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => {
      setShown(minutesLeft());
      if (minutesLeft() > 0) return;
      clearInterval(timer);
      onEnd();
    }, 1000);
    return () => clearInterval(timer);
  }, [day]);
  const minutes = minutesLeft();
  const left = `${minutes >= 60 ? `${Math.floor(minutes / 60)} h ` : ''}${minutes % 60} min`;
  return (
    <>
      Ends in <span style={{ whiteSpace: 'nowrap' }}>{left}</span>, at midnight UTC.
    </>
  );
}

function Standing({ day: { mine, leftMs, board } }: { day: Day }): JSX.Element {
  if (!mine && leftMs === 0) return <p>This day is over. You can still play it, unranked.</p>;
  if (!mine) return <p>Everyone gets the same game and the same pieces. Your first finished try is ranked.</p>;
  const { score, listed, rank } = mine;
  const figure = <code>{statText(columnsOf(board.ranking, board.statStyles)[0], score, board.statStyles)}</code>;
  const isLoss = board.ranking.winnersOnly && score.result.outcome !== 'won';
  return (
    <p role="status">
      {listed && (
        <>
          Your try: {figure}
          {rank !== null && <b> #{formatNumber(rank)}</b>}.
        </>
      )}
      {!listed && (isLoss ? 'Your try was lost, and only a win makes this board.' : 'Your try is not listed.')} Any more
      are unranked. {(listed || isLoss) && <a href={replayAddress(score.id)}>Watch it</a>}
    </p>
  );
}

function EarlierDays({ revision }: { revision: string }): JSX.Element | null {
  const { value: pages, problem, more } = usePages<DailyList>('api/dailies?limit=14', revision);
  const days = pages?.flatMap((page) => page.days) ?? [];
  if (days.length === 0 && !problem) return null;
  return (
    <section aria-label="Earlier days">
      <h2>Earlier days</h2>
      {problem && <Problem message={problem} />}
      <ul class="list">
        {days.map(({ date, board, winner }) => (
          <li key={date}>
            <a href={dayAddress(date)}>{dayText(date, 'medium')}</a>
            <span class="grow">{boardTitle(board)}</span>
            {winner && (
              <span class="muted">
                Won by <ProfileLink player={winner.player} />
              </span>
            )}
          </li>
        ))}
      </ul>
      {more}
    </section>
  );
}

function OneDay({ date }: { date: string | undefined }): JSX.Element {
  const [midnights, setMidnights] = useState(0);
  const sent = Object.values(useObservable(fates)).filter((fate) => fate?.state === 'sent').length;
  const path = date ? `api/daily?date=${encodeURIComponent(date)}` : 'api/daily';
  const { value: pages, problem, more } = usePages<Day>(path, `${midnights} ${sent}`);
  useTitle('Daily challenge');
  if (problem) return <ProblemPage title="This challenge cannot be shown" message={problem} />;
  if (!pages) return <main class="waiting">{date ? 'Heating the forge…' : "Finding today's challenge…"}</main>;
  const [day] = pages;
  const { board, leftMs, mine, stopped } = day;
  const isToday = leftMs > 0;
  const rows = rowsOfPages(pages.filter((page) => page.date === day.date));
  return (
    <main class="site narrow">
      <h1>Daily challenge</h1>
      <section class="panel" aria-label="The challenge">
        <div class="heading">
          <h2>{boardTitle(board)}</h2>
          {!stopped && (
            <a class="button primary" href={addressOf({ screen: 'challenge', date: isToday ? undefined : day.date })}>
              {isToday && !mine ? 'Play' : 'Play unranked'}
            </a>
          )}
        </div>
        <p class="muted">
          {dayText(day.date, 'full')}. {isToday && <TimeLeft day={day} onEnd={() => setMidnights(midnights + 1)} />}
        </p>
        <Rules board={board} />
        {optionsText(board) && <p class="muted">{optionsText(board)}</p>}
        {stopped && <p class="aside">This challenge cannot be played for now. {stopped.message}</p>}
        {(mine || !stopped) && <Standing day={day} />}
      </section>
      {rows.length > 0 ? (
        <ScoreTable caption="Leaderboard" board={board} rows={rows} raced={!stopped && (!isToday || mine !== null)} />
      ) : (
        <p class="empty">{isToday ? 'Nobody is on this board yet.' : 'Nobody made this board.'}</p>
      )}
      {more}
      {!isToday && (
        <p class="links">
          <a href={addressOf({ screen: 'daily' })}>Today's challenge</a>
        </p>
      )}
      <EarlierDays revision={day.date} />
    </main>
  );
}

export function DailyPage({ query: { date } }: { query: Query }): JSX.Element {
  return <OneDay key={date} date={date} />;
}
