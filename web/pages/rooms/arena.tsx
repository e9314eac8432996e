// A match as it is played or watched.
import type { JSX } from 'preact';
import type { RoomState } from '../../../core/match/protocol.ts';
import { GameScreen } from '../../ui/screen/screen.tsx';
import { Boards, Wins } from './boards.tsx';
import type { RoomClient } from './client.ts';
import { GiveUp, StopMatch } from './match-buttons.tsx';
import { Outcome } from './outcome.tsx';

interface Props {
  roomClient: RoomClient;
  room: RoomState;
  title: string;
  /** The reader is done with the result. */
  onBack(): void;
}

export function Arena({ roomClient, room, title, onBack }: Props): JSX.Element {
  const { link, client, seated } = roomClient;
  const { match, result, settings, members } = room;
  const seats = match?.seats ?? result?.players ?? [];
  const own = seated ? link.round?.you?.seat : undefined;
  const boards = seats.map(({ name, wins, member }, seat) => {
    const dropped = match && members.find(({ id }) => id === member)?.connected === false;
    return { seat, name, wins, sketch: link.boards[seat], note: dropped ? 'Reconnecting…' : undefined };
  });
  const isLive = match !== null && match.roundWinners === null;
  // The server's word counts, and the player's own board may be a moment ahead of it.
  const isOut = isLive && own !== undefined && link.boards[own]?.result?.outcome === 'lost';
  return (
    <main class="play" data-seated={seated || undefined}>
      <div class="toolbar">
        <h1>{title}</h1>
        {settings.firstTo > 1 && <span class="muted">Round {link.round?.number}</span>}
        {own !== undefined && <Wins wins={seats[own]?.wins ?? 0} of={settings.firstTo} />}
        {!link.round?.you && <span class="muted">Watching</span>}
        {match && seated && !isOut && <GiveUp roomClient={roomClient} />}
        {match && room.host === link.you && <StopMatch roomClient={roomClient} />}
      </div>
      <div class="field-of-play" data-rivals={boards.length - 1}>
        {seated && (
          <GameScreen
            client={client}
            pausable={false}
            ending={
              isOut && (
                <div class="veil">
                  <section class="banner" role="status">
                    <h2>Knocked out</h2>
                  </section>
                </div>
              )
            }
          />
        )}
        <Boards
          boards={boards.filter(({ seat }) => seat !== own)}
          firstTo={settings.firstTo}
          feed={{ game: client, latest: () => link.boards, aside: seated }}
        />
        {!isLive && (
          <div class="veil">
            <Outcome {...{ roomClient, room, onBack }} />
          </div>
        )}
      </div>
    </main>
  );
}
