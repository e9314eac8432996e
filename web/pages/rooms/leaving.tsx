// No way out of a room costs a seat unawares. A link asks first. Back cannot ask, so the seat waits.
import { type JSX, render } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { ROOM_LIMITS } from '../../../core/match/protocol.ts';
import { addressOf, go, readQuery } from '../../ui/address.ts';
import { Question } from '../../ui/question.tsx';
import type { RoomClient } from './client.ts';

/** Undefined for a click that opens another tab, saves a file or is on no link. */
function linkLeftBy(event: MouseEvent): HTMLAnchorElement | undefined {
  const link = (event.target as Element).closest('a');
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return undefined;
  return link?.href && !link.target && !link.download && !link.hash ? link : undefined;
}

export function leaveFor(roomClient: RoomClient, address: string): void {
  roomClient.leave();
  if (new URL(address, location.href).pathname === location.pathname) go(address);
  else location.assign(address);
}

/** Stays over other pages for as long as the seat waits. */
function offerReturn(id: string): void {
  const home = document.body.appendChild(document.createElement('div'));
  const shown = new AbortController();
  const hide = (): void => {
    shown.abort();
    render(null, home);
    home.remove();
  };
  setTimeout(hide, ROOM_LIMITS.returnMs);
  addEventListener('popstate', () => readQuery(location.search).room === id && hide(), { signal: shown.signal });
  render(
    <div class="room-return" role="status">
      <span>Your place in the room waits for {ROOM_LIMITS.returnMs / 1000} seconds.</span>
      <a class="button primary" href={addressOf({ room: id })}>
        Return to the room
      </a>
      <button type="button" onClick={hide}>
        Dismiss
      </button>
    </div>,
    home,
  );
}

function stakesOf({ link, me, playing }: RoomClient): string {
  if (playing) return 'You would lose the match. It goes on while you decide.';
  if (me?.id === link.room?.host) return 'Someone else would become the host.';
  return 'You would give up your seat.';
}

export function LeavingGuard({ id, roomClient }: { id: string; roomClient: RoomClient }): JSX.Element | null {
  const [address, setAddress] = useState<string>();
  useEffect(() => {
    const intercept = (event: MouseEvent): void => {
      const link = linkLeftBy(event);
      if (!link || roomClient.link.status === 'closed') return;
      // A link within the room, such as a game's leaderboard, is something to look up.
      if (link.closest('main, dialog')) link.target = '_blank';
      else if (roomClient.hasPlace) {
        event.preventDefault();
        setAddress(link.href);
      } else roomClient.leave();
    };
    document.addEventListener('click', intercept, true);
    return () => document.removeEventListener('click', intercept, true);
  }, [roomClient]);
  useEffect(() => {
    roomClient.onAway = () => offerReturn(id);
  }, [roomClient]);
  if (address === undefined) return null;
  const stay = (): void => setAddress(undefined);
  return (
    <Question title="Leave the room?" text={stakesOf(roomClient)} closer="Stay" onClose={stay}>
      <button type="button" class="primary" onClick={() => leaveFor(roomClient, address)}>
        Leave the room
      </button>
      <a class="button" href={address} target="_blank" rel="noreferrer" onClick={stay}>
        Open in a new tab
      </a>
    </Question>
  );
}
