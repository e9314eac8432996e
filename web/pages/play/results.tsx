// What follows the game-over banner.
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { type BoardPage, type RunReply, TOP_ROWS } from '../../../core/api/scores.ts';
import type { Stack } from '../../../core/stack/resolve.ts';
import { ask } from '../../game/api.ts';
import { useAccount } from '../../ui/account/account.ts';
import { NamePrompt } from '../../ui/account/name-prompt.tsx';
import { useReadyToType } from '../../ui/account/ready-to-type.ts';
import { addressOf } from '../../ui/address.ts';
import { formatNumber } from '../../ui/format.ts';
import { useObservable } from '../../ui/hooks.ts';
import { useLoaded } from '../../ui/loading.ts';
import { countOf } from '../../ui/parts.tsx';
import { fates } from '../../ui/scores/outbox.ts';
import { boardAddress, dayAddress, UNRANKED_TRY } from '../../ui/scores/score-format.ts';
import { ScoreTable } from '../../ui/scores/score-table.tsx';
import type { Entry } from './ranked.ts';

function BoardLinks({ hash, daily }: { hash: string; daily?: string }): JSX.Element {
  return (
    <p class="links">
      <a href={daily ? dayAddress(daily) : boardAddress(hash)}>Full board</a>
      <a href={addressOf({ screen: 'scores' })}>Your bests</a>
    </p>
  );
}

function placeText({ listed, rank, standing, unranked }: RunReply): string {
  if (unranked) return `Unranked. ${UNRANKED_TRY[unranked]}`;
  if (!listed) return 'Only a win makes this board.';
  if (rank === null) return standing ? 'Your best still stands.' : 'Your run is on the board.';
  return `${standing ? 'Your best is still' : 'You are'} number ${formatNumber(rank)}.`;
}

function Naming({ onDone }: { onDone(): void }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useReadyToType(box);
  return (
    <div ref={box}>
      <NamePrompt reason="You made the top nine. Who are you?" onDone={onDone} />
    </div>
  );
}

function Placed({ reply }: { reply: RunReply }): JSX.Element {
  const { score, listed, rank, standing, coins, board, top } = reply;
  const { player } = useAccount();
  const own = standing ?? (listed ? { ...score, rank } : undefined);
  const onList = top.some(({ id }) => id === own?.id);
  const [asking, setAsking] = useState(onList && !standing && !score.player.name && !player?.name);
  const rows = own && !onList ? [...top, own] : top;
  return (
    <>
      <p role="status">
        {placeText(reply)} {coins > 0 && <b>+{countOf(coins, 'coin')}</b>}
      </p>
      {asking && <Naming onDone={() => setAsking(false)} />}
      {rows.length > 0 && <ScoreTable caption="Top nine" raced board={board} rows={rows} latest={score.id} />}
      <BoardLinks hash={board.hash} daily={score.daily} />
    </>
  );
}

interface Played {
  stack: Stack;
  /** The date of the daily challenge that it was. */
  daily?: string;
}

/** The board as it stands, under the reason why this game is not on it. */
function Unplaced({ stack: { hash }, daily, note }: Played & { note: string }): JSX.Element {
  const path = daily ? `api/daily?date=${daily}` : `api/boards/${hash}?rows=players`;
  const page = useLoaded(
    () => ask<Pick<BoardPage, 'board' | 'rows'>>('GET', `${path}&limit=${TOP_ROWS}`),
    [path],
  ).value;
  return (
    <>
      <p class="muted" role="status">
        {note}
      </p>
      {page && page.rows.length > 0 && (
        <>
          <ScoreTable caption="Top nine" raced board={page.board} rows={page.rows} />
          <BoardLinks hash={hash} daily={daily} />
        </>
      )}
    </>
  );
}

function Checking({ progress }: { progress: number | null }): JSX.Element {
  return (
    <>
      <p role="status">
        {progress === null ? 'Your run is waiting to be checked.' : 'Your run is being checked.'}{' '}
        <span class="muted">The server has it, so you can play on or leave.</span>
      </p>
      <progress aria-label="Checking" value={progress ?? 0} />
    </>
  );
}

export function Results({ entry, ...played }: Played & { entry: Entry }): JSX.Element | null {
  const known = useObservable(fates);
  const { site } = useAccount();
  if (site === null || entry === '') return null;
  const content = (): JSX.Element => {
    if (typeof entry === 'string') return <Unplaced {...played} note={`Unranked. ${entry}`} />;
    const fate = known[entry.id];
    if (!fate) return <p class="muted">Checking your run…</p>;
    if (fate.state === 'sent') return <Placed key={entry.id} reply={fate.reply} />;
    if (fate.state === 'checking') return <Checking progress={fate.progress} />;
    if (fate.state === 'refused') return <Unplaced {...played} note={`This run was refused. ${fate.reason}`} />;
    if (fate.state !== 'waiting') return <Unplaced {...played} note={`Your run is on hold. ${fate.reason}`} />;
    const kept = fate.stored ? 'Your run is kept' : 'Keep this page open: your run cannot be stored here,';
    return <Unplaced {...played} note={`${fate.reason} ${kept} and will be sent later.`} />;
  };
  return <div class="results">{content()}</div>;
}

export { keepResult, LastResult, openResult } from './last-result.tsx';
