// What has been said, and what a reader can do about it.
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Act } from '../../../ui/parts.tsx';
import type { ChatClient, ShownLine } from './client.ts';
import { type Muted, mute, unmute } from './mutes.ts';

/** A reader who has scrolled further up than this is left there. */
const FOLLOWING_PIXELS = 24;

interface Props {
  chat: ChatClient;
  /** The reader has finished with a control. */
  onDone(): void;
}

export function Said({ line }: { line: ShownLine }): JSX.Element {
  return (
    <>
      <span class="speaker" data-own={line.isOwn || undefined}>
        <bdi>{line.name}</bdi>:
      </span>{' '}
      <bdi>{line.text}</bdi>
    </>
  );
}

function Choices({ chat, line, onDone }: Props & { line: ShownLine }): JSX.Element {
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => root.current?.scrollIntoView({ block: 'nearest' }), []);
  const muteThem = (): void => {
    mute(line);
    onDone();
  };
  return (
    <div class="row" ref={root}>
      <button type="button" onClick={muteThem}>
        Mute <bdi>{line.name}</bdi>
      </button>
      {!line.isReported && <Act onAct={() => chat.report(line.id).then(onDone)}>Report this line</Act>}
    </div>
  );
}

export function Lines({ chat, lines, onDone }: Props & { lines: ShownLine[] }): JSX.Element {
  const log = useRef<HTMLDivElement>(null);
  const isFollowing = useRef(true);
  const [chosen, setChosen] = useState<string>();
  const last = lines.at(-1);
  // A line stays under the pointer while its choices are open.
  const isChoosing = lines.some(({ id }) => id === chosen);
  useLayoutEffect(() => {
    if (!isChoosing && isFollowing.current) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [last?.id, isChoosing]);
  useLayoutEffect(() => {
    if (last?.isOwn) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [last?.id]);
  const noteScroll = ({ currentTarget: box }: { currentTarget: HTMLElement }): void => {
    isFollowing.current = box.scrollHeight - box.scrollTop - box.clientHeight < FOLLOWING_PIXELS;
  };
  const finish = (): void => {
    setChosen(undefined);
    onDone();
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard has to be able to scroll it.
    <div class="chat-lines" role="log" aria-label="What has been said" tabIndex={0} ref={log} onScroll={noteScroll}>
      {lines.length === 0 && <p class="muted">Everyone here can read this. Only a line that is reported is kept.</p>}
      {lines.map((line) => (
        <div key={line.id} class="chat-line">
          <p>
            <Said line={line} /> {line.isReported && <span class="badge">Reported</span>}
          </p>
          {!line.isOwn && (
            <button
              type="button"
              aria-label={`Mute or report ${line.name}`}
              aria-expanded={line.id === chosen}
              onClick={() => (line.id === chosen ? finish() : setChosen(line.id))}
            >
              ⋯
            </button>
          )}
          {line.id === chosen && <Choices {...{ chat, line }} onDone={finish} />}
        </div>
      ))}
    </div>
  );
}

export function MutedPeople({ people, onDone }: Pick<Props, 'onDone'> & { people: Muted[] }): JSX.Element | null {
  if (people.length === 0) return null;
  const lift = (person: Muted): void => {
    unmute(person);
    onDone();
  };
  return (
    <details class="chat-muted" onToggle={onDone}>
      <summary>Muted: {people.length}</summary>
      <div class="row">
        {people.toReversed().map((person) => (
          <button type="button" key={String(person.marks)} onClick={() => lift(person)}>
            Unmute <bdi>{person.name}</bdi>
          </button>
        ))}
      </div>
    </details>
  );
}
