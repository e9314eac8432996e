// One queue's rated players.
import type { JSX } from 'preact';
import { type Ladder, type LadderRow, SETTLED_MATCHES } from '../../../core/api/ratings.ts';
import { ProfileLink } from '../../ui/account/profile-link.tsx';
import { addressOf, type Query } from '../../ui/address.ts';
import { formatNumber } from '../../ui/format.ts';
import { useTitle } from '../../ui/hooks.ts';
import { usePages } from '../../ui/paging.tsx';
import { countOf } from '../../ui/parts.tsx';
import { ProblemPage } from '../../ui/problem.tsx';
import { useTitles } from '../../ui/titles.ts';
import { QueueChoice } from './queue-choice.tsx';

function Rung({ row, isMine }: { row: LadderRow; isMine: boolean }): JSX.Element {
  return (
    <tr class={isMine ? 'mine' : undefined}>
      <td>{row.rank ?? '–'}</td>
      <td class="who">
        <div>
          <span>
            <ProfileLink player={row.player} />
          </span>
          {isMine && <small>you</small>}
          {row.provisional && <small>provisional</small>}
        </div>
      </td>
      <td>{formatNumber(row.rating)}</td>
      <td>{formatNumber(row.wins)}</td>
      <td>{formatNumber(row.matches)}</td>
    </tr>
  );
}

function OneLadder({ path }: { path: string }): JSX.Element {
  const { value: pages, problem, more } = usePages<Ladder>(path);
  const title = useTitles(pages ? [pages[0].queue] : []);
  useTitle('Ladder');
  if (problem) return <ProblemPage title="This ladder cannot be shown" message={problem} />;
  if (!pages) return <main class="waiting">Heating the forge…</main>;
  const [{ queue, total, you }] = pages;
  // A match that ends between two pages can put a player on both. The reader goes last if they are on none.
  const rows = new Map(pages.flatMap((page) => page.rows).map((row) => [row.player.id, row]));
  if (you && !rows.has(you.player.id)) rows.set(you.player.id, you);
  return (
    <main class="site narrow">
      <div class="heading">
        <h1>Ladder: {title(queue)}</h1>
        <a class="button primary" href={addressOf({ screen: 'quick', queue })}>
          Quick play
        </a>
      </div>
      <QueueChoice screen="ladder" queue={queue} />
      {rows.size === 0 ? (
        <p class="empty">Nobody has played a rated match yet.</p>
      ) : (
        <div class="scores">
          <table>
            <caption class="caption">{countOf(total, 'player')}</caption>
            <thead>
              <tr>
                <th>#</th>
                <th class="who">Name</th>
                <th>Rating</th>
                <th>Wins</th>
                <th>Matches</th>
              </tr>
            </thead>
            <tbody>
              {[...rows].map(([id, row]) => (
                <Rung key={id} row={row} isMine={id === you?.player.id} />
              ))}
            </tbody>
          </table>
        </div>
      )}
      {more}
      <p class="muted">
        A match in quick play is rated when both players have a name. A rating is provisional until it rests on{' '}
        {SETTLED_MATCHES} matches.
      </p>
    </main>
  );
}

export function LadderPage({ query: { queue } }: { query: Query }): JSX.Element {
  return <OneLadder key={queue} path={queue ? `api/ladder?queue=${encodeURIComponent(queue)}` : 'api/ladder'} />;
}
