// How a menu looks, whether it is answered or only watched.
import type { JSX, Ref } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Menu, ROOM_MENU_FRAMES } from '../../../core/engine/menus.ts';
import type { Showable } from '../../game/client.ts';
import { useChangesOf } from '../game-hooks.ts';

export interface CardProps {
  game: Showable;
  menu: Menu;
  /** Left out, the menu is only shown. */
  answering?: {
    list: Ref<HTMLOListElement>;
    current: number;
    ready: boolean;
    /** The choices are in sight again. */
    onReturn(): void;
    onPress(): void;
    onPoint(index: number): void;
    onClick(index: number, event: MouseEvent): void;
  };
}

/** From this many choices on, a menu is wider, so that more of them are in view. */
const MANY = 6;

function TimeLeft({ game, first }: { game: Showable; first: string }): JSX.Element | null {
  const secondsLeft = (): number => Math.ceil((game.view?.menuFrames ?? 0) / 60);
  useChangesOf(game, () => [secondsLeft()]);
  const seconds = secondsLeft();
  if (seconds === 0) return null;
  return (
    <p class="time-left" role="timer">
      <progress aria-label="Time left" max={ROOM_MENU_FRAMES / 60} value={seconds} />
      <span>
        In {seconds} s: <bdi>{first}</bdi>
      </span>
    </p>
  );
}

export function MenuCard({ game, menu: { title, choices }, answering }: CardProps): JSX.Element {
  const id = useId();
  const [aside, setAside] = useState(false);
  const wasAside = useRef(false);
  useLayoutEffect(() => {
    if (wasAside.current) answering?.onReturn();
    wasAside.current = aside;
  }, [aside]);
  return (
    <div class="asking" data-aside={aside || undefined} onPointerDown={(event) => event.stopPropagation()}>
      <section role="dialog" aria-labelledby={id} data-many={choices.length >= MANY || undefined}>
        <header>
          <h2 id={id} dir="auto">
            {title}
          </h2>
          <button type="button" class="peek" aria-expanded={!aside} onClick={() => setAside(!aside)}>
            {aside ? 'Show choices' : 'See board'}
          </button>
        </header>
        <ol ref={answering?.list} hidden={aside} tabIndex={answering ? undefined : 0}>
          {choices.map(({ id, label, description }, index) => (
            <li key={id}>
              <button
                type="button"
                class="choice"
                disabled={!answering}
                aria-disabled={answering && !answering.ready}
                aria-current={index === answering?.current || undefined}
                onPointerDown={answering?.onPress}
                onPointerMove={({ movementX, movementY, pointerType }) =>
                  pointerType === 'mouse' && (movementX || movementY) && answering?.onPoint(index)
                }
                onFocus={() => answering?.onPoint(index)}
                onClick={(event) => answering?.onClick(index, event)}
              >
                <kbd>{index < 10 ? (index + 1) % 10 : '·'}</kbd>
                <strong dir="auto">{label}</strong>
                {description && <span dir="auto">{description}</span>}
              </button>
            </li>
          ))}
        </ol>
        <TimeLeft game={game} first={choices[0].label} />
      </section>
    </div>
  );
}
