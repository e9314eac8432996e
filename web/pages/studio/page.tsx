// The studio: an editor or the piece designer, beside the game that they make, or else the map editor.

import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { messageOf } from '../../../core/errors.ts';
import { getJson } from '../../game/api.ts';
import { loadSandbox, loadStack } from '../../game/server.ts';
import { Header, Notice } from '../../ui/header.tsx';
import { useLoaded } from '../../ui/loading.ts';
import { ProblemPage } from '../../ui/problem.tsx';
import { removeUnused } from './assets/database.ts';
import { DraftAssets } from './assets/draft-assets.ts';
import type { StudioContext } from './building.ts';
import { CodePane } from './code-pane.tsx';
import { Designer } from './designer/designer.tsx';
import { DraftBar } from './draft-bar.tsx';
import { useDraftList } from './draft-list.ts';
import type { DraftContent } from './drafts.ts';
import { LanguageClient } from './language/client.ts';
import { EditAsMap } from './maps/edit-as-map.tsx';
import { MapEditor } from './maps/editor.tsx';
import { Modes, useMode } from './modes.tsx';
import { StorageWarning } from './persistence.tsx';
import { Drawer } from './playtest/drawer.tsx';
import { type Playtest, usePlaytest, usePlaytestValue } from './playtest/game.ts';
import { PlaytestScreen } from './playtest/screen.tsx';
import { preloadPlugins } from './preload.ts';
import { fromTemplate, loadInstalled } from './starts.ts';
import { StudioStorage } from './storage.ts';

/** The file studio.json. */
interface Kit {
  /** By name, the plugins that `minosmith new` writes. */
  templates: Record<string, string>;
}

function Title({ playtest }: { playtest: Playtest }): JSX.Element {
  return (
    <h2>{usePlaytestValue(playtest, () => playtest.playing.stack?.variant.replace(/:.*/s, '')) ?? 'Your game'}</h2>
  );
}

function Studio({ parts, kit }: { parts: Omit<StudioContext, 'assets'>; kit: Kit }): JSX.Element {
  const { playtest, installed } = parts;
  const { templates } = kit;
  const [notices, setNotices] = useState<string[]>([]);
  const [{ mode, map }, setMode] = useMode();
  const designing = mode === 'designer';
  const [inspecting, setInspecting] = useState(false);
  const tell = (notice: string): void => setNotices((all) => (all.includes(notice) ? all : [...all, notice]));
  const storage = useMemo(() => new StudioStorage(() => localStorage, tell), []);
  const assets = useMemo(() => new DraftAssets(tell), []);
  const language = useMemo(() => new LanguageClient(), []);
  const context = { ...parts, assets };
  // Without storage there is nothing to remove.
  useEffect(() => void removeUnused((hash) => storage.mentions(hash)).catch(() => {}), []);
  useEffect(() => void preloadPlugins(installed), []);
  const draftList = useDraftList({
    storage,
    installed,
    tell,
    first: fromTemplate('scoring', templates.scoring),
    onArrive: () => setMode('code'),
  });
  const draft = draftList.current;
  const openAsCode = (content: DraftContent): void => {
    draftList.open(content);
    setMode('code');
  };
  const playSet = async (variant: string, signal: AbortSignal): Promise<void> => {
    const stack = await loadStack(variant, installed.listings).catch((error) =>
      playtest.refuse({ message: messageOf(error) }),
    );
    if (stack && !signal.aborted) await playtest.restart(stack);
  };
  const told = notices.map((text) => (
    <Notice key={text} text={text} onClose={() => setNotices(notices.filter((each) => each !== text))} />
  ));
  const modes = <Modes mode={mode} onMode={setMode} />;
  if (mode === 'map') {
    return (
      <>
        {told}
        <MapEditor {...{ context, storage, tell }} given={map} onOpenAsCode={openAsCode}>
          {modes}
        </MapEditor>
      </>
    );
  }
  return (
    <>
      {told}
      <main class="studio" data-designing={designing || undefined}>
        {/* Nobody plays while they type, and the game would be lost meanwhile. */}
        <div class="workbench" onFocusIn={() => playtest.pause()} onPointerDown={() => playtest.pause()}>
          <div class="studio-bar">
            {modes}
            {!designing && draft && <DraftBar {...{ draftList, draft, installed, templates, assets, tell }} />}
            {!designing && draft && (
              <EditAsMap source={draft.source} tell={tell} onRead={(map) => setMode('map', map)} />
            )}
          </div>
          {designing && (
            <Designer
              storage={storage}
              taken={installed.cards.map(({ id }) => id)}
              onPlay={playSet}
              onOpenAsCode={openAsCode}
            />
          )}
          {!designing && draft && (
            <CodePane
              key={draft.key}
              {...{ context, language, draft }}
              onChange={draftList.save}
              onId={(id) => draftList.rename(draft.key, id)}
            />
          )}
          <StorageWarning things="drafts" advice="Download what you want to keep." />
        </div>
        <PlaytestScreen playtest={playtest} painting={inspecting && !designing} scoped>
          <Title playtest={playtest} />
        </PlaytestScreen>
        {!designing && <Drawer playtest={playtest} inspecting={inspecting} onInspect={setInspecting} />}
      </main>
    </>
  );
}

export function StudioPage(): JSX.Element {
  const playtest = usePlaytest({ paused: true });
  const loaded = useLoaded(() => Promise.all([getJson<Kit>('studio.json'), loadInstalled(), loadSandbox()]), []);
  const problem = playtest.problem ?? loaded.problem;
  const content = (): JSX.Element => {
    if (problem) return <ProblemPage title="The studio cannot be opened" message={problem} />;
    if (!playtest.value || !loaded.value) return <main class="waiting">Heating the forge…</main>;
    const [kit, installed, sandbox] = loaded.value;
    return <Studio parts={{ playtest: playtest.value, installed, sandbox }} kit={kit} />;
  };
  return (
    <>
      <Header screen="studio" />
      {content()}
    </>
  );
}
