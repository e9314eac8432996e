import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { addressOf, go, type Query } from '../../ui/address.ts';
import { ProblemPage } from '../../ui/problem.tsx';
import { useTitles } from '../../ui/titles.ts';
import { Arena } from './arena.tsx';
import { WithChat } from './chat/chat.tsx';
import { useRoomClient } from './client.ts';
import { LeavingGuard } from './leaving.tsx';
import { PairedRoom } from './paired.tsx';
import { LastMatch } from './results.tsx';
import { WaitingRoom } from './waiting-room.tsx';

/** A match of quick play that is called off for one of these sends its players back to the queue. */
const CALLED_OFF = ['no-show', 'stopping', 'room-lost'];

/** `queue` is set if quick play has led here. */
function Room({ id, watch, queue }: { id: string; watch: boolean; queue?: string }): JSX.Element {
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
  const isCalledOff = !!problem && queue !== undefined && !round && CALLED_OFF.includes(roomClient?.closedBy ?? '');
  useEffect(() => {
    if (isCalledOff) go(addressOf({ screen: 'quick', queue, again: '' }), 'replace');
  }, [isCalledOff]);
  if (isCalledOff) return <main class="waiting">Going back to the queue…</main>;
  if (problem) {
    const way =
      queue === undefined
        ? { href: addressOf({ screen: 'rooms' }), label: 'Find a room' }
        : { href: addressOf({ screen: 'quick', queue }), label: 'Find an opponent' };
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
      ) : room.pairing ? (
        <PairedRoom {...{ roomClient, room }} />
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

export function RoomPage({ query: { room = '', watch, queue } }: { query: Query }): JSX.Element {
  return <Room key={room} id={room} watch={watch !== undefined} queue={queue} />;
}
