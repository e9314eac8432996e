// The studio: an editor or the piece designer, beside the game that they make.
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { messageOf } from '../../core/errors.ts';
import { readQuery } from '../app/address.ts';
import { Header, Notice } from '../app/header.tsx';
import { useLoaded } from '../app/loading.ts';
import { ProblemPage } from '../app/problem.tsx';
import { get, loadListings, loadSandbox, loadStack } from '../game/server.ts';
import { Drawer } from '../live/drawer.tsx';
import { type LiveGame, useLive, useLiveGame } from '../live/game.ts';
import { LiveScreen } from '../live/screen.tsx';
import type { Site } from './building.ts';
import { CodePane } from './code-pane.tsx';
import { Designer } from './designer/designer.tsx';
import { useDesk } from './desk.ts';
import { DraftBar } from './draft-bar.tsx';
import type { Shared } from './drafts.ts';
import type { Kit } from './editor/api.ts';
import { fromTemplate } from './starts.ts';
import { Shelf } from './storage.ts';

function Title({ live }: { live: LiveGame }): JSX.Element {
  return <h2>{useLive(live, () => live.client.stack?.variant.replace(/:.*/s, '')) ?? 'Your game'}</h2>;
}

function Studio({ site, kit }: { site: Site; kit: Kit }): JSX.Element {
  const { live, listings } = site;
  const { api, templates } = kit;
  const [notices, setNotices] = useState<string[]>([]);
  const [designing, setDesigning] = useState(readQuery(location.search).designer !== undefined);
  const [inspecting, setInspecting] = useState(false);
  const tell = (notice: string): void => setNotices((all) => (all.includes(notice) ? all : [...all, notice]));
  const design = (on: boolean): void => {
    history.replaceState(null, '', on ? 'studio?designer' : 'studio');
    setDesigning(on);
  };
  const shelf = useMemo(() => new Shelf(() => localStorage, tell), []);
  const desk = useDesk({
    shelf,
    listings,
    tell,
    first: fromTemplate('scoring', templates.scoring),
    onArrive: () => design(false),
  });
  const draft = desk.current;
  const openAsCode = (shared: Shared): void => {
    desk.open(shared);
    design(false);
  };
  const playSet = async (variant: string, signal: AbortSignal): Promise<void> => {
    const stack = await loadStack(variant, listings).catch((error) => live.refuse({ message: messageOf(error) }));
    if (stack && !signal.aborted) await live.restart(stack);
  };
  return (
    <>
      {notices.map((text) => (
        <Notice key={text} text={text} onClose={() => setNotices(notices.filter((each) => each !== text))} />
      ))}
      <main class="studio" data-designing={designing || undefined}>
        {/* Nobody plays while they type, and the game would be lost meanwhile. */}
        <div class="workbench" onFocusIn={() => live.pause()} onPointerDown={() => live.pause()}>
          <div class="studio-bar">
            <h1>Studio</h1>
            <span class="modes">
              <button type="button" aria-pressed={!designing} onClick={() => design(false)}>
                Code
              </button>
              <button type="button" aria-pressed={designing} onClick={() => design(true)}>
                Piece designer
              </button>
            </span>
            {!designing && draft && <DraftBar {...{ desk, draft, listings, templates }} />}
          </div>
          {designing && (
            <Designer shelf={shelf} taken={listings.map(({ id }) => id)} onPlay={playSet} onOpenAsCode={openAsCode} />
          )}
          {!designing && draft && (
            <CodePane
              key={draft.key}
              {...{ site, api, draft }}
              onChange={desk.save}
              onId={(id) => desk.rename(draft.key, id)}
            />
          )}
        </div>
        <LiveScreen live={live} painting={inspecting && !designing} scoped>
          <Title live={live} />
        </LiveScreen>
        {!designing && <Drawer live={live} inspecting={inspecting} onInspect={setInspecting} />}
      </main>
    </>
  );
}

export function StudioPage(): JSX.Element {
  const live = useLiveGame({ paused: true });
  const loaded = useLoaded(async () => {
    const kit: Promise<Kit> = get('studio.json').then((response) => response.json());
    return Promise.all([kit, loadListings(), loadSandbox()]);
  }, []);
  const problem = live.problem ?? loaded.problem;
  const content = (): JSX.Element => {
    if (problem) return <ProblemPage title="The studio cannot be opened" message={problem} />;
    if (!live.value || !loaded.value) return <main class="waiting">Heating the forge…</main>;
    const [kit, listings, sandbox] = loaded.value;
    return <Studio site={{ live: live.value, listings, sandbox }} kit={kit} />;
  };
  return (
    <>
      <Header screen="studio" />
      {content()}
    </>
  );
}
