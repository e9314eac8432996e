// Chat beside a room's screen. It has a place of its own in the layout, so it never lies over a board or a button.
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { useObservable } from '../../../ui/hooks.ts';
import type { RoomClient } from '../client.ts';
import { stored } from '../identity.ts';
import { ChatForm } from './form.tsx';
import { Lines, MutedPeople, Said } from './lines.tsx';
import { mutes } from './mutes.ts';

const CLOSED = 'minosmith.chatClosed';

/** Whether open chat leaves the boards all the room that they need. */
const isWide = (): boolean => matchMedia('(min-width: 1100px)').matches;

/** A button that kept the focus would be pressed by the next hard drop. */
function backToGame(): void {
  const game = document.querySelector<HTMLElement>('.game:is([data-phase=countdown], [data-phase=running])');
  game?.focus({ preventScroll: true });
}

function Chat({ roomClient: { chat, link, playing } }: { roomClient: RoomClient }): JSX.Element | null {
  const { isOn, lines: all } = useObservable(chat.state);
  const { people } = useObservable(mutes);
  const [isOpen, setOpen] = useState(() => isWide() && !stored(() => localStorage.getItem(CLOSED)));
  const lines = useMemo(() => {
    const muted = new Set(people.flatMap(({ marks }) => marks));
    return all.filter(({ isOwn, marks }) => isOwn || !marks.some((mark) => muted.has(mark)));
  }, [all, people]);
  const lastRead = useRef<string>();
  if (isOpen) lastRead.current = all.at(-1)?.id;
  useEffect(() => {
    if (playing && !isWide()) setOpen(false);
  }, [playing && link.round?.round]);
  // The room's screen is drawn again far more often than a line comes.
  const log = useMemo(() => <Lines {...{ chat, lines }} onDone={backToGame} />, [chat, lines]);
  if (!isOn) return null;
  const since = new Set(all.slice(all.findIndex(({ id }) => id === lastRead.current) + 1));
  const unread = lines.filter((line) => since.has(line) && !line.isOwn);
  const toggle = (): void => {
    if (isWide()) stored(() => (isOpen ? localStorage.setItem(CLOSED, 'yes') : localStorage.removeItem(CLOSED)));
    setOpen(!isOpen);
    backToGame();
  };
  return (
    <aside class="chat" aria-label="Chat" data-open={isOpen || undefined}>
      <button type="button" class="chat-toggle" aria-expanded={isOpen} onClick={toggle}>
        <b>Chat</b>
        {unread.length > 0 && (
          <span class="chat-unread">
            {unread.length}
            <span class="unseen"> unread</span>
          </span>
        )}
        <span class="chat-latest" aria-hidden="true">
          {unread.length > 0 && <Said line={unread[unread.length - 1]} />}
        </span>
        <span class="chat-verb">{isOpen ? 'Hide' : 'Show'}</span>
      </button>
      {isOpen && log}
      {isOpen && <MutedPeople people={people} onDone={backToGame} />}
      <ChatForm chat={chat} onDone={backToGame} />
    </aside>
  );
}

/** Put it around all of a room's screens, so that a half-written line outlasts the change from one to the next. */
export function WithChat({
  roomClient,
  children,
}: {
  roomClient: RoomClient;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class="with-chat">
      <div class="beside-chat">{children}</div>
      <Chat roomClient={roomClient} />
    </div>
  );
}
