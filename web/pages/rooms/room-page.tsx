import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { addressOf, type Query } from '../../ui/address.ts';
import { ProblemPage } from '../../ui/problem.tsx';
import { useTitles } from '../../ui/titles.ts';
import { Arena } from './arena.tsx';
import { useRoomClient } from './client.ts';
import { WaitingRoom } from './waiting-room.tsx';

function Room({ id }: { id: string }): JSX.Element {
  const { value: roomClient, problem = roomClient?.link.problem } = useRoomClient(id);
  const variant = roomClient?.link.room?.settings.variant ?? '';
  const title = useTitles([variant])(variant);
  /** The round whose result has been read. */
  const [seen, setSeen] = useState<number>();
  if (problem) {
    const way = { href: addressOf({ screen: 'rooms' }), label: 'Find a room' };
    return <ProblemPage title="You are not in this room" message={problem} way={way} />;
  }
  const room = roomClient?.link.room;
  if (!roomClient || !room) return <main class="waiting">Joining the room…</main>;
  const { round, status } = roomClient.link;
  const inArena = round && round.round !== (room.match ? roomClient.lastRound : seen);
  const notice = status === 'open' ? roomClient.refusal : 'The connection was lost. Reconnecting…';
  return (
    <>
      {inArena ? (
        <Arena {...{ roomClient, room }} title={title} onBack={() => setSeen(round.round)} />
      ) : (
        <WaitingRoom {...{ roomClient, room, title }} />
      )}
      {notice && (
        <p class="room-notice" role="alert">
          {notice}
        </p>
      )}
    </>
  );
}

export function RoomPage({ query: { room = '' } }: { query: Query }): JSX.Element {
  return <Room key={room} id={room} />;
}
