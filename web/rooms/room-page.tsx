import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { addressOf, type Query } from '../app/address.ts';
import { titleOf } from '../app/format.ts';
import { useLoaded } from '../app/loading.ts';
import { ProblemPage } from '../app/problem.tsx';
import { loadListings } from '../game/server.ts';
import { Arena } from './arena.tsx';
import { Gathering } from './gathering.tsx';
import { useVisit } from './visit.ts';

function Room({ id }: { id: string }): JSX.Element {
  const { value: visit, problem = visit?.link.problem } = useVisit(id);
  const { value: listings = [] } = useLoaded(loadListings, []);
  /** The round whose result has been read. */
  const [seen, setSeen] = useState<number>();
  if (problem) {
    const way = { href: addressOf({ screen: 'rooms' }), label: 'Find a room' };
    return <ProblemPage title="You are not in this room" message={problem} way={way} />;
  }
  const room = visit?.link.room;
  if (!visit || !room) return <main class="waiting">Joining the room…</main>;
  const { round, status } = visit.link;
  const inArena = round && round.round !== (room.match ? visit.lastRound : seen);
  const notice = status === 'open' ? visit.refusal : 'The connection was lost. Reconnecting…';
  return (
    <>
      {inArena ? (
        <Arena
          {...{ visit, room }}
          title={titleOf(room.settings.variant, listings)}
          onBack={() => setSeen(round.round)}
        />
      ) : (
        <Gathering {...{ visit, room, listings }} />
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
