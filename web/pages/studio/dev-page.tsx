// The page of `minosmith dev`: it plays whatever the command last loaded.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { DEV_EVENTS, DEV_WARNINGS, type DevEvent } from '../../../core/api/dev.ts';
import { ProblemPage } from '../../ui/problem.tsx';
import { Drawer } from './playtest/drawer.tsx';
import { type Playtest, usePlaytest, usePlaytestValue } from './playtest/game.ts';
import { PlaytestScreen } from './playtest/screen.tsx';

const STATES = {
  connecting: 'Connecting…',
  watching: 'Watching your files. A save reloads this game.',
  stopped: 'minosmith dev has stopped. Start it again and this game goes on.',
  absent: 'This server is not minosmith dev. Run "minosmith dev PATH" and open the address that it prints.',
};

function useSaves(playtest: Playtest): keyof typeof STATES {
  const [state, setState] = useState<keyof typeof STATES>('connecting');
  useEffect(() => {
    const events = new EventSource(DEV_EVENTS);
    events.onopen = () => setState('watching');
    events.onerror = () => setState(events.readyState === EventSource.CLOSED ? 'absent' : 'stopped');
    events.onmessage = ({ data }) => {
      const event: DevEvent = JSON.parse(data);
      if (event.type === 'version') playtest.checked = [];
      void (event.type === 'version' ? playtest.run(event.stack) : playtest.refuse(event));
    };
    events.addEventListener(DEV_WARNINGS, ({ data }) => {
      playtest.checked = JSON.parse(data);
    });
    return () => events.close();
  }, [playtest]);
  return state;
}

function Dev({ playtest }: { playtest: Playtest }): JSX.Element {
  const state = useSaves(playtest);
  const [inspecting, setInspecting] = useState(false);
  const variant = usePlaytestValue(playtest, () => playtest.playing.stack?.variant);
  if (state === 'absent') return <ProblemPage title="There is nothing to watch" message={STATES.absent} />;
  return (
    <main class="dev">
      <PlaytestScreen playtest={playtest} painting={inspecting}>
        <h1>{variant ?? 'minosmith dev'}</h1>
      </PlaytestScreen>
      <div class="aside">
        <p class="watching" role="status" data-state={state}>
          {STATES[state]}
        </p>
        <Drawer playtest={playtest} inspecting={inspecting} onInspect={setInspecting} />
      </div>
    </main>
  );
}

export function DevPage(): JSX.Element {
  const { value: playtest, problem } = usePlaytest({ paused: false });
  if (problem) return <ProblemPage title="This game cannot be played" message={problem} />;
  return (
    <>
      <link rel="stylesheet" href="playtest.css" />
      {playtest ? <Dev playtest={playtest} /> : <main class="waiting">Heating the forge…</main>}
    </>
  );
}
