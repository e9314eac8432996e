// A match as it is played or watched.
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { SUBFRAMES } from '../../../core/engine/state.ts';
import type { RoomState } from '../../../core/match/protocol.ts';
import { useChangesOf } from '../../ui/game-hooks.ts';
import { GameScreen } from '../../ui/screen/screen.tsx';
import { Wins } from './board.tsx';
import { Boards } from './boards.tsx';
import type { RoomClient } from './client.ts';
import { FieldRow } from './field-row.tsx';
import { GiveUp, StopMatch } from './match-buttons.tsx';
import { OutBanner } from './out-banner.tsx';
import { Outcome } from './outcome.tsx';
import { ratesOf } from './rates.ts';

interface Props {
  roomClient: RoomClient;
  room: RoomState;
  title: string;
  /** The reader is done with the result. */
  onBack(): void;
}

/** The player's rates would flicker if they changed in every frame. */
const RATE_FRAMES = 30;

/** Its own component, as these change several times a second. */
function Readings({ roomClient, isPlaying }: Pick<Props, 'roomClient'> & { isPlaying: boolean }): JSX.Element {
  const { client, link } = roomClient;
  useChangesOf(client, () => [link.fields, client.phase, Math.floor((client.view?.frame ?? 0) / RATE_FRAMES)]);
  const { stats = {}, frame = 0 } = client.view ?? {};
  const root = useRef<HTMLDivElement>(null);
  // It only grows, so that a field which comes and goes does not keep resizing the boards.
  useLayoutEffect(() => {
    if (root.current) root.current.style.minHeight = `${root.current.offsetHeight}px`;
  }, [link.fields.length]);
  return (
    <div class="readings" ref={root}>
      <FieldRow label="The match" fields={link.fields} />
      {isPlaying && <FieldRow label="Your pace" fields={ratesOf(stats, frame)} isMinor />}
    </div>
  );
}

export function Arena({ roomClient, room, title, onBack }: Props): JSX.Element {
  const { link, client, seated } = roomClient;
  const { match, result, settings, members } = room;
  const seats = match?.seats ?? result?.players ?? [];
  /** The round in which the player, once out, has put their own board away. */
  const [watchedRound, setWatchedRound] = useState<number>();
  const isPlaying = seated && watchedRound !== link.round?.round;
  const own = seated ? link.round?.you?.seat : undefined;
  // The boards' room depends on how many lines the match's plugins show under them.
  useChangesOf(client, () => [Math.max(0, ...link.boards.map((sketch) => sketch?.shown?.length ?? 0))]);
  const boards = seats.map(({ name, wins, member }, seat) => {
    const dropped = match && members.find(({ id }) => id === member)?.connected === false;
    return { seat, name, wins, sketch: link.boards[seat], note: dropped ? 'Reconnecting…' : undefined };
  });
  const isLive = match !== null && match.roundWinners === null;
  // The server's word counts, and the player's own board may be a moment ahead of it.
  const ownResult = isLive && own !== undefined ? link.boards[own]?.result : undefined;
  const isOut = Boolean(ownResult);
  const standing = boards.filter(({ sketch }) => !sketch?.result);
  const followed = isPlaying ? undefined : link.followed?.seat;
  const [, redraw] = useState({});
  const follow = (seat: number | null): void => {
    link.follow(seat);
    setWatchedRound(seated ? link.round?.round : undefined);
    redraw({});
  };
  // Without a board in the round, and yet one of the match's players.
  const hasGivenUp = roomClient.me?.role === 'player' && seats.some(({ member }) => member === link.you);
  const canFollow = isLive && (isOut || !link.round?.you);
  const closely = (): typeof link.boards =>
    link.followed?.sketch ? link.boards.with(link.followed.seat, link.followed.sketch) : link.boards;
  const frame = (): number => link.timeAt(performance.now()) / SUBFRAMES;
  const { firstTo } = settings;
  return (
    <main class="play" data-seated={isPlaying || undefined}>
      <div class="toolbar">
        <h1>{title}</h1>
        {room.pairing && <span class="badge">{room.pairing.rated ? 'Rated' : 'Unrated'}</span>}
        {settings.firstTo > 1 && <span class="muted">Round {link.round?.number}</span>}
        {own !== undefined && <Wins wins={seats[own]?.wins ?? 0} of={settings.firstTo} />}
        {isLive && boards.length > 2 && (
          <span class="muted">
            {standing.length} of {boards.length} in play
          </span>
        )}
        {!link.round?.you && <span class="muted">{hasGivenUp ? 'You gave up' : 'Watching'}</span>}
        {match && seated && !isOut && <GiveUp roomClient={roomClient} />}
        {match && room.host === link.you && <StopMatch roomClient={roomClient} />}
      </div>
      <Readings {...{ roomClient, isPlaying }} />
      <div class="field-of-play" data-rivals={boards.length - 1}>
        {isPlaying && (
          <GameScreen
            client={client}
            pausable={false}
            ending={
              own !== undefined &&
              isOut && <OutBanner boards={link.boards} seat={own} onWatch={() => follow(standing[0]?.seat ?? null)} />
            }
          />
        )}
        {followed !== undefined && (
          <Boards
            key={followed}
            isLarge
            boards={[{ ...boards[followed], sketch: closely()[followed] }]}
            feed={{ game: client, latest: closely, aside: false }}
            {...{ firstTo, frame }}
          />
        )}
        <Boards
          boards={boards.filter(({ seat }) => !isPlaying || seat !== own)}
          feed={{ game: client, latest: () => link.boards, aside: isPlaying }}
          onFollow={canFollow ? follow : undefined}
          {...{ firstTo, frame, followed }}
        />
        {!isLive && (
          <div class="veil">
            <Outcome {...{ roomClient, room, onBack }} />
          </div>
        )}
      </div>
      {!isPlaying && (
        <p class="follow-hint muted">
          {canFollow &&
            (followed === undefined
              ? 'Choose a board to follow it.'
              : 'Choose another board, or the same one to stop.')}
        </p>
      )}
    </main>
  );
}
