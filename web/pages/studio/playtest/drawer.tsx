// The console and the inspector, one at a time.
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { type Playtest, usePlaytestValue } from './game.ts';
import { Inspector } from './inspector.tsx';

function Console({ playtest }: { playtest: Playtest }): JSX.Element {
  const notes = usePlaytestValue(playtest, () => playtest.notes);
  const lines = useMemo(() => notes.lines.filter(({ warning }) => !warning), [notes]);
  const list = useRef<HTMLOListElement>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current) list.current?.scrollTo(0, list.current.scrollHeight);
  }, [lines]);
  const onScroll = ({ currentTarget: box }: { currentTarget: HTMLElement }): void => {
    following.current = box.scrollHeight - box.scrollTop - box.clientHeight < 8;
  };
  if (lines.length === 0) return <p class="muted">What a hook passes to console.log appears here.</p>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <ol class="notes" aria-label="Console" tabIndex={0} ref={list} onScroll={onScroll}>
      {lines.map(({ id, frame, plugin, text }) => (
        <li key={id}>
          <span class="muted">{frame}</span>
          <span class="who">{plugin}</span>
          <span class="said">{text}</span>
        </li>
      ))}
    </ol>
  );
}

function Warnings({ playtest }: { playtest: Playtest }): JSX.Element | null {
  usePlaytestValue(playtest, () => playtest.notes);
  usePlaytestValue(playtest, () => playtest.playing.stack);
  usePlaytestValue(playtest, () => playtest.checked);
  const { warnings } = playtest;
  return warnings.length === 0 ? null : (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <ul class="warnings" aria-label="Warnings" tabIndex={0}>
      {warnings.map((text) => (
        <li key={text}>{text}</li>
      ))}
    </ul>
  );
}

function Weight({ playtest }: { playtest: Playtest }): JSX.Element | null {
  const text = usePlaytestValue(playtest, () => (playtest.match ? '' : playtest.heaviness));
  return text ? <span class="muted heaviness">{text}</span> : null;
}

function Forget({ playtest }: { playtest: Playtest }): JSX.Element | null {
  const saved = usePlaytestValue(playtest, () => playtest.saved);
  const forget = (): void => {
    playtest.saved = {};
    void playtest.restart();
  };
  return Object.keys(saved).length === 0 ? null : (
    <button type="button" title={JSON.stringify(saved).slice(0, 1000)} onClick={forget}>
      Forget what was saved
    </button>
  );
}

interface Props {
  playtest: Playtest;
  inspecting: boolean;
  onInspect(inspecting: boolean): void;
}

export function Drawer({ playtest, inspecting, onInspect }: Props): JSX.Element {
  const isMatch = usePlaytestValue(playtest, () => playtest.match !== undefined);
  useEffect(() => void (isMatch && onInspect(false)), [isMatch]);
  useEffect(() => void playtest.trace(inspecting), [playtest, inspecting]);
  return (
    <section class="drawer" aria-label="Console and inspector" data-inspecting={inspecting || undefined}>
      <div class="row">
        <button type="button" aria-pressed={!inspecting} onClick={() => onInspect(false)}>
          Console
        </button>
        <button
          type="button"
          aria-pressed={inspecting}
          disabled={isMatch}
          title={isMatch ? 'For a game with no opponent' : undefined}
          onClick={() => onInspect(true)}
        >
          Inspector
        </button>
        <Forget playtest={playtest} />
        <Weight playtest={playtest} />
      </div>
      <Warnings playtest={playtest} />
      {inspecting ? <Inspector playtest={playtest} /> : <Console playtest={playtest} />}
    </section>
  );
}
