// The page of `minosmith dev`: it plays whatever the command last loaded.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { DEV_EVENTS, type DevEvent } from '../../core/api/dev.ts';
import { ProblemPage } from '../app/problem.tsx';
import { Drawer } from './drawer.tsx';
import { type LiveGame, useLive, useLiveGame } from './game.ts';
import { LiveScreen } from './screen.tsx';

const STATES = {
  connecting: 'Connecting…',
  watching: 'Watching your files. A save reloads this game.',
  stopped: 'minosmith dev has stopped. Start it again and this game goes on.',
  absent: 'This server is not minosmith dev. Run "minosmith dev PATH" and open the address that it prints.',
};

function useSaves(live: LiveGame): keyof typeof STATES {
  const [state, setState] = useState<keyof typeof STATES>('connecting');
  useEffect(() => {
    const events = new EventSource(DEV_EVENTS);
    events.onopen = () => setState('watching');
    events.onerror = () => setState(events.readyState === EventSource.CLOSED ? 'absent' : 'stopped');
    events.onmessage = ({ data }) => {
      const event: DevEvent = JSON.parse(data);
      void (event.type === 'version' ? live.run(event.stack) : live.refuse(event));
    };
    return () => events.close();
  }, [live]);
  return state;
}

function Dev({ live }: { live: LiveGame }): JSX.Element {
  const state = useSaves(live);
  const [inspecting, setInspecting] = useState(false);
  const variant = useLive(live, () => live.client.stack?.variant);
  if (state === 'absent') return <ProblemPage title="There is nothing to watch" message={STATES.absent} />;
  return (
    <main class="dev">
      <LiveScreen live={live} painting={inspecting}>
        <h1>{variant ?? 'minosmith dev'}</h1>
      </LiveScreen>
      <div class="aside">
        <p class="watching" role="status" data-state={state}>
          {STATES[state]}
        </p>
        <Drawer live={live} inspecting={inspecting} onInspect={setInspecting} />
      </div>
    </main>
  );
}

export function DevPage(): JSX.Element {
  const { value: live, problem } = useLiveGame({ paused: false });
  if (problem) return <ProblemPage title="This game cannot be played" message={problem} />;
  return (
    <>
      <link rel="stylesheet" href="live.css" />
      {live ? <Dev live={live} /> : <main class="waiting">Heating the forge…</main>}
    </>
  );
}
