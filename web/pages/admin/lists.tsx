// The admin's lists of scores, daily tries, players and pieces.

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { PlayerList } from '../../../core/api/admin.ts';
import type { DailyList } from '../../../core/api/daily.ts';
import type { BoardList, BoardPage } from '../../../core/api/scores.ts';
import type { ShopPage } from '../../../core/api/shop.ts';
import type { Player } from '../../../core/api/site.ts';
import type { Method } from '../../game/api.ts';
import { useLoaded } from '../../ui/loading.ts';
import type { LoadAsset } from '../../ui/mods/assets.tsx';
import { usePages } from '../../ui/paging.tsx';
import { Act, LineForm, Name } from '../../ui/parts.tsx';
import { PieceCard } from '../../ui/piece-card.tsx';
import { Problem } from '../../ui/problem.tsx';
import { boardTitle, optionsText } from '../../ui/scores/score-format.ts';
import { ScoreTable } from '../../ui/scores/score-table.tsx';

export interface AdminProps {
  /** A request with the token. */
  order<T>(method: Method, path: string, body?: unknown): Promise<T>;
}

export interface TabProps extends AdminProps {
  /** Also one that awaits review. */
  load: LoadAsset;
}

/** `revision` rises with each change that is made through this `order`. */
export function useOrders(props: AdminProps): AdminProps & { revision: number } {
  const [revision, setRevision] = useState(0);
  return {
    revision,
    async order<T>(method: Method, path: string, body?: unknown) {
      const reply = await props.order<T>(method, path, body);
      if (method !== 'GET') setRevision((now) => now + 1);
      return reply;
    },
  };
}

export function Ban({ player, order }: AdminProps & { player: Player }): JSX.Element {
  const name = player.name ?? 'this guest';
  return (
    <Act
      label={`Ban ${name}`}
      question={`Ban ${name}? Their scores, mods and pieces are hidden, and they cannot chat, until you lift the ban.`}
      onAct={() => order('POST', `api/admin/players/${player.id}/ban`)}
    >
      Ban
    </Act>
  );
}

export function Unban({ player, order }: AdminProps & { player: Player }): JSX.Element {
  return <Act onAct={() => order('POST', `api/admin/players/${player.id}/unban`)}>Lift the ban</Act>;
}

function Rows({ path, ...props }: AdminProps & { path: string }): JSX.Element {
  const { order, revision } = useOrders(props);
  const { value: pages, problem, more } = usePages<Pick<BoardPage, 'board' | 'rows' | 'next'>>(path, revision);
  if (!pages) return problem ? <Problem message={problem} /> : <p class="muted">Fetching the board…</p>;
  const rows = pages.flatMap((page) => page.rows);
  if (rows.length === 0) return <p class="empty">Nobody is on this board.</p>;
  return (
    <>
      <ScoreTable
        caption="Leaderboard"
        board={pages[0].board}
        rows={rows}
        dated
        actions={({ id, player, rank }) => (
          <>
            <Act
              question={`Remove number ${rank} for good, from this board and every other version of it?`}
              onAct={() => order('DELETE', `api/admin/scores/${id}`)}
            >
              Remove
            </Act>
            <Ban player={player} order={order} />
          </>
        )}
      />
      {more}
    </>
  );
}

export function AdminScores({ order }: AdminProps): JSX.Element {
  const { value: pages, problem, more } = usePages<BoardList>('api/boards?brief=true');
  const [chosen, setChosen] = useState('');
  if (!pages) return problem ? <Problem message={problem} /> : <p class="muted">Fetching the boards…</p>;
  const boards = pages.flatMap((page) => page.boards);
  if (boards.length === 0) return <p class="empty">Nobody has finished a ranked game yet.</p>;
  const hash = chosen || boards[0].hash;
  return (
    <section>
      <div class="row">
        <select class="grow" aria-label="Board" value={hash} onChange={(event) => setChosen(event.currentTarget.value)}>
          {boards.map((board) => (
            <option key={board.hash} value={board.hash}>
              {[boardTitle(board), optionsText(board), !board.current && 'old version'].filter(Boolean).join(' · ')}
            </option>
          ))}
        </select>
        {more}
      </div>
      <Rows key={hash} path={`api/boards/${hash}`} order={order} />
    </section>
  );
}

export function AdminDaily({ order }: AdminProps): JSX.Element {
  const { value: pages, more } = usePages<DailyList>('api/dailies');
  const [chosen, setChosen] = useState('');
  return (
    <section>
      <div class="row">
        <select class="grow" aria-label="Day" value={chosen} onChange={(event) => setChosen(event.currentTarget.value)}>
          <option value="">Today</option>
          {pages
            ?.flatMap((page) => page.days)
            .map(({ date, board }) => (
              <option key={date} value={date}>
                {date} · {boardTitle(board)}
              </option>
            ))}
        </select>
        {more}
      </div>
      <Rows key={chosen} path={`api/daily${chosen && `?date=${chosen}`}`} order={order} />
    </section>
  );
}

export function AdminPlayers(props: AdminProps): JSX.Element {
  const { order, revision } = useOrders(props);
  const [start, setStart] = useState('');
  const path = `api/admin/players${start && `?name=${encodeURIComponent(start)}`}`;
  const { value, problem } = useLoaded(() => order<PlayerList>('GET', path), [path, revision]);
  return (
    <section>
      <LineForm label="The start of a name" button="Find" optional onSubmit={async (text) => setStart(text)} />
      <h2>{start ? 'Players found' : 'Banned players'}</h2>
      {problem && <Problem message={problem} />}
      {value?.players.length === 0 && <p class="empty">{start ? 'No name starts so.' : 'Nobody is banned.'}</p>}
      <ul class="list">
        {value?.players.map((player) => (
          <li key={player.id}>
            <span class="grow">
              <Name player={player} unnamed={player.deleted && 'Deleted player'} />{' '}
              {player.banned && <span class="badge">Banned</span>}
            </span>
            {player.banned ? <Unban player={player} order={order} /> : <Ban player={player} order={order} />}
          </li>
        ))}
      </ul>
    </section>
  );
}

export function AdminPieces(props: AdminProps): JSX.Element {
  const { order, revision } = useOrders(props);
  const { value: pages, problem, more } = usePages<ShopPage>('api/shop', revision);
  const designs = pages?.flatMap((page) => page.pieces).filter(({ designer }) => designer);
  return (
    <section>
      {problem && <Problem message={problem} />}
      {designs?.length === 0 && <p class="empty">Nobody has offered a design yet.</p>}
      <ul class="piece-cards">
        {designs?.map((piece) => (
          <PieceCard key={piece.id} piece={piece}>
            <Act
              question={`Take ${piece.name} out of the shop for good?`}
              onAct={() => order('DELETE', `api/admin/pieces/${piece.id}`)}
            >
              Withdraw
            </Act>
          </PieceCard>
        ))}
      </ul>
      {more}
    </section>
  );
}
