import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { addressOf, type Query } from '../../ui/address.ts';
import { ProblemPage } from '../../ui/problem.tsx';
import { useTitles } from '../../ui/titles.ts';
import { Arena } from './arena.tsx';
import { WithChat } from './chat/chat.tsx';
import { useRoomClient } from './client.ts';
import { LeavingGuard } from './leaving.tsx';
import { LastMatch } from './results.tsx';
import { WaitingRoom } from './waiting-room.tsx';

function Room({ id, watch }: { id: string; watch: boolean }): JSX.Element {
  const { value: roomClient, problem = roomClient?.link.problem } = useRoomClient(id, watch);
  const room = roomClient?.link.room;
  const round = roomClient?.link.round;
  /** The round whose result has been read. */
  const [seen, setSeen] = useState<number>();
  const inArena = round && round.round !== (room?.match ? roomClient?.lastRound : seen);
  // A result stays under the name and the rules that it was played by.
  const settings = (inArena && roomClient?.played?.settings) || room?.settings;
  const variant = settings?.variant ?? '';
  const title = useTitles([variant])(variant);
  if (problem) {
    const way = { href: addressOf({ screen: 'rooms' }), label: 'Find a room' };
    return (
      <>
        <ProblemPage title="You are not in this room" message={problem} way={way} />
        {roomClient?.lastMatch && (
          <div class="room-parting">
            <LastMatch {...roomClient.lastMatch} told={problem} />
          </div>
        )}
      </>
    );
  }
  if (!roomClient || !room || !settings) return <main class="waiting">Joining the room…</main>;
  const notice = roomClient.link.status === 'open' ? roomClient.refusal : `${roomClient.interruption} Reconnecting…`;
  return (
    <WithChat roomClient={roomClient}>
      {inArena ? (
        <Arena roomClient={roomClient} room={{ ...room, settings }} title={title} onBack={() => setSeen(round.round)} />
      ) : (
        <WaitingRoom {...{ roomClient, room, title }} />
      )}
      <LeavingGuard {...{ id, roomClient }} />
      {notice && (
        <p class="room-notice" role="alert">
          {notice}
        </p>
      )}
    </WithChat>
  );
}

export function RoomPage({ query: { room = '', watch } }: { query: Query }): JSX.Element {
  return <Room key={room} id={room} watch={watch !== undefined} />;
}
