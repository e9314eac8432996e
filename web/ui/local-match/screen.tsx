// A match on one screen: every seat, what the match shows to all, and the banners. It needs no server.
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import type { FieldValue } from '../../../core/engine/display.ts';
import { Buttons } from '../../input/buttons.ts';
import { connectDevices } from '../../input/devices.ts';
import { readLayout } from '../../input/labels.ts';
import { formatNumber } from '../format.ts';
import { useChangesOf } from '../game-hooks.ts';
import { HowTo } from '../screen/how-to.tsx';
import { usePauseWhenAway } from '../screen/screen.tsx';
import { MatchBanner } from './banner.tsx';
import type { MatchClient } from './client.ts';
import { isAlone, missingPad } from './players.ts';
import { Seat } from './seat.tsx';
import { pageKeymapOf } from './seat-input.ts';

interface Props {
  /** The caller starts it. */
  match: MatchClient;
  /** In place of a rematch, and on the restart key. Left out, that key does nothing: on a crowded keyboard it is easily hit. */
  onRestart?(): void;
  /** For a match beside other things: it takes keys only while it has the focus, and never takes the focus. */
  scoped?: boolean;
  /** Leaves paused boards uncovered. */
  bare?: boolean;
  /** Further buttons for the banners. */
  children?: ComponentChildren;
}

function Field({ label, value }: { label: string; value: FieldValue }): JSX.Element {
  return (
    <div>
      <dt class="caption">{label}</dt>
      {typeof value === 'object' ? (
        <dd>
          <progress aria-label={label} value={value.value} max={value.max > 0 ? value.max : 1} />
          {formatNumber(value.value)}
          <small> / {formatNumber(value.max)}</small>
        </dd>
      ) : (
        <dd dir="auto">{typeof value === 'number' ? formatNumber(value) : value}</dd>
      )}
    </div>
  );
}

function Fields({ match }: Pick<Props, 'match'>): JSX.Element | null {
  useChangesOf(match, () => [match.fields]);
  if (match.fields.length === 0) return null;
  return (
    <dl class="shown-to-all">
      {match.fields.map(([label, value]) => (
        <Field key={label} {...{ label, value }} />
      ))}
    </dl>
  );
}

/** Once for each gamepad that goes, so that the others may choose to play on without it. */
function pauseForLostPads(match: MatchClient): () => void {
  const lost = new Set<number>();
  return match.watch(() => {
    if (match.phase !== 'running' && match.phase !== 'countdown') return;
    for (const [seat, player] of match.rules.players.entries()) {
      if (!missingPad([player])) lost.delete(seat);
      else if (!lost.has(seat) && !match.seats[seat].view?.result) {
        lost.add(seat);
        match.pause();
      }
    }
  });
}

/** A menu's choice may have the focus, and only its own seat's keys may take it. */
function guardChoices(event: KeyboardEvent): void {
  if (/^(Space|Enter|NumpadEnter)$/.test(event.code) && (event.target as Element).matches('.choice'))
    event.preventDefault();
}

export function MatchScreen({ match, onRestart, scoped = false, bare, children }: Props): JSX.Element {
  const { phase, seats, stack, rules } = match;
  const root = useRef<HTMLElement>(null);
  const restart = useRef(onRestart);
  restart.current = onRestart;
  useChangesOf(match, () => [match.phase, match.round, match.count, match.stack]);
  usePauseWhenAway(match, true);
  useEffect(() => pauseForLostPads(match), [match]);
  useEffect(() => void readLayout(), []);
  useLayoutEffect(() => {
    const buttons = new Buttons((action, down) => {
      if (!down) return;
      if (action === '#restart') restart.current?.();
      else if (match.phase === 'paused') match.resume();
      else match.pause();
    });
    const keymap = pageKeymapOf(rules.players);
    return connectDevices({ client: seats[0], buttons, root: root.current as HTMLElement, scoped, keymap });
  }, [match, scoped]);
  const focus = (): void => root.current?.focus({ preventScroll: true });
  useLayoutEffect(() => {
    if (!scoped && (phase === 'countdown' || phase === 'running') && !root.current?.querySelector('.choice:focus'))
      focus();
  }, [phase]);
  const goOn = (): void => {
    if (!match.end) match.resume();
    else if (onRestart) onRestart();
    else match.goOn();
    focus();
  };
  return (
    <section
      class="game local-match"
      ref={root}
      tabIndex={scoped ? 0 : -1}
      aria-label="Match"
      data-phase={phase}
      onKeyDown={guardChoices}
      onKeyUp={guardChoices}
    >
      {stack && <HowTo stack={stack} onToggle={focus} />}
      <Fields match={match} />
      <div
        class="seats"
        data-seats={seats.length}
        data-alone={seats.some(({ seat }) => isAlone(rules.players, seat)) || undefined}
      >
        {seats.map((client) => (
          <Seat key={client.seat} {...{ match, client, root, scoped }} />
        ))}
      </div>
      {!(bare && phase === 'paused') && (
        <MatchBanner {...{ match, scoped }} onGoOn={goOn}>
          {children}
        </MatchBanner>
      )}
    </section>
  );
}
