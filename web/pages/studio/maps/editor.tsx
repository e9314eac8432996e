// Makes a map with no code: paint it, solve it, publish it.
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { PluginSource } from '../../../../core/stack/source.ts';
import { WorkerClient } from '../../../game/worker-client.ts';
import { Dialog } from '../../../ui/dialog.tsx';
import { useObservable } from '../../../ui/hooks.ts';
import { useLoaded } from '../../../ui/loading.ts';
import { useUndoKeys } from '../../../ui/practice/undo-keys.ts';
import { Problem } from '../../../ui/problem.tsx';
import type { StudioContext } from '../building.ts';
import type { DraftContent } from '../drafts.ts';
import { StorageWarning } from '../persistence.tsx';
import { PublishDialog } from '../publish-dialog.tsx';
import { fromText } from '../starts.ts';
import type { StudioStorage, Tell } from '../storage.ts';
import { openFirst } from './arrival.ts';
import { fitted, lackOf, openBaseGame } from './game.ts';
import { type GameMap, isSame, LONGEST_DESCRIPTION, LONGEST_NAME, newMap, type Puzzle } from './map.ts';
import { MapList, type StoredMap } from './map-list.ts';
import { Solving } from './solving.tsx';
import { GameChoice, Workspace } from './workspace.tsx';
import { idOfMap, writeSource } from './write-source.ts';

interface MapEditorProps {
  context: StudioContext;
  storage: StudioStorage;
  tell: Tell;
  /** One to open. Read once. */
  given?: GameMap;
  onOpenAsCode(content: DraftContent): void;
  /** The start of the bar at the top. */
  children: ComponentChildren;
}

function MapBar({ maps, map, usualGame }: { maps: MapList; map: StoredMap; usualGame: string }): JSX.Element {
  const [deleting, setDeleting] = useState(false);
  const remove = (): void => {
    maps.remove(map.key);
    if (maps.all.length > 0) maps.open(maps.all[0]);
    else maps.add(newMap(usualGame));
    setDeleting(false);
  };
  return (
    <>
      <select
        aria-label="Your maps"
        value={map.key}
        onChange={({ currentTarget }) => maps.open(maps.all.find(({ key }) => key === currentTarget.value) ?? map)}
      >
        {maps.all
          .toSorted((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }))
          .map(({ key, name }) => (
            <option key={key} value={key}>
              {name}
            </option>
          ))}
      </select>
      <button type="button" onClick={() => maps.add(newMap(usualGame))}>
        New
      </button>
      <button type="button" onClick={() => maps.add({ ...map, id: null })}>
        Duplicate
      </button>
      <button type="button" onClick={() => setDeleting(true)}>
        Delete
      </button>
      {deleting && (
        <Dialog title={`Delete ${map.name}?`} onClose={() => setDeleting(false)}>
          <p>It is removed from this browser for good. Published versions stay as they are.</p>
          <div class="row">
            <button type="button" class="primary" onClick={remove}>
              Delete the map
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}

function Words({ maps, map }: { maps: MapList; map: StoredMap }): JSX.Element {
  const field = (label: string, name: 'name' | 'description', maxLength: number): JSX.Element => (
    <div class="field">
      <label for={`map-${name}`}>{label}</label>
      <input
        id={`map-${name}`}
        type="text"
        dir="auto"
        maxLength={maxLength}
        value={map[name]}
        onInput={(event) => maps.set(map.key, { [name]: event.currentTarget.value })}
      />
    </div>
  );
  return (
    <>
      {field('Name', 'name', LONGEST_NAME)}
      {field('Description', 'description', LONGEST_DESCRIPTION)}
    </>
  );
}

function UndoButtons({ maps }: { maps: MapList }): JSX.Element {
  const [undo, redo] = [() => maps.go('undo'), () => maps.go('redo')];
  useUndoKeys(undo, redo);
  return (
    <>
      <button type="button" title="Ctrl+Z" data-rapid disabled={!maps.can('undo')} onClick={undo}>
        Undo
      </button>
      <button type="button" title="Ctrl+Y" data-rapid disabled={!maps.can('redo')} onClick={redo}>
        Redo
      </button>
    </>
  );
}

/** What is being solved. It has an entry in the history, so that Back leads to the editor. */
function useSolving<T>(): [T | undefined, (attempt: T) => void] {
  const [attempt, setAttempt] = useState<T>();
  useEffect(() => {
    const leave = (): void => setAttempt(undefined);
    addEventListener('popstate', leave);
    return () => removeEventListener('popstate', leave);
  }, []);
  const begin = (next: T): void => {
    history.pushState(null, '');
    scrollTo(0, 0);
    setAttempt(next);
  };
  return [attempt, begin];
}

function Editor({ context, maps, map, onOpenAsCode, children }: MapEditorProps & { maps: MapList; map: StoredMap }) {
  const { games, listings } = context.installed;
  const { puzzle, solved } = map;
  const worker = useMemo(() => new WorkerClient(context.sandbox), []);
  useEffect(() => () => worker.close(), []);
  useLayoutEffect(() => history.replaceState(null, '', `studio?map=${map.key}`), [map.key]);
  const { value: opened, problem } = useLoaded(() => openBaseGame(puzzle.game, listings, worker), [puzzle.game]);
  const game = opened?.variant === puzzle.game ? opened : undefined;
  const [solving, solve] = useSolving<{ puzzle: Puzzle; source: PluginSource }>();
  const [publishing, setPublishing] = useState<{ id: string; source: PluginSource }>();

  const id = idOfMap(map);
  const code =
    game &&
    (() => fromText(id, writeSource({ ...map, puzzle: fitted(puzzle, game) }, game.parts, game.view.rules.width)));
  const lack = game && lackOf(fitted(puzzle, game), game);
  const publishButton = (
    <button
      type="button"
      class={solved ? 'primary' : undefined}
      disabled={!code || !solved}
      onClick={() => code && setPublishing({ id, source: code().source })}
    >
      Publish
    </button>
  );
  const dialog = publishing && (
    <PublishDialog
      draft={{ name: map.name, source: publishing.source }}
      assets={context.assets}
      ifTaken="Duplicate the map to publish it as your own."
      onPublished={() => maps.set(map.key, { id: publishing.id })}
      onClose={() => setPublishing(undefined)}
    />
  );
  if (solving) {
    return (
      <>
        <Solving
          {...{ name: map.name, source: solving.source, compiler: worker, listings }}
          // Another tab may have changed the map meanwhile.
          onSolved={() => isSame(solving.puzzle, puzzle) && maps.set(map.key, { solved: true })}
          onEdit={() => history.back()}
        >
          {publishButton}
        </Solving>
        {dialog}
      </>
    );
  }
  const about = (
    <section>
      <div class="heading">
        <h2 class="caption">Map</h2>
        <button type="button" disabled={!code || lack !== undefined} onClick={() => code && onOpenAsCode(code())}>
          Open as code
        </button>
      </div>
      <Words maps={maps} map={map} />
      <GameChoice games={games} maps={maps} game={puzzle.game} />
      <StorageWarning things="maps" advice="To keep one, publish it, or open it as code and download it." />
    </section>
  );
  const ready = map.id ? `Solved. Publishing makes a new version of "${map.id}".` : 'Solved, and ready to publish.';
  return (
    <main class="play practice map-editor" data-editing>
      <div class="studio-bar">
        {children}
        <MapBar maps={maps} map={map} usualGame={games[0]?.id ?? ''} />
      </div>
      <div class="toolbar">
        <p class="muted" role="status">
          {game && (lack ?? (solved ? ready : 'Solve it once, and you can publish it.'))}
        </p>
        <div class="row">
          <UndoButtons maps={maps} />
          <button
            type="button"
            class={solved ? undefined : 'primary'}
            disabled={!code || lack !== undefined}
            onClick={() => code && solve({ puzzle, source: code().source })}
          >
            Solve
          </button>
          {publishButton}
        </div>
      </div>
      {game ? (
        <Workspace key={`${map.key} ${game.variant}`} {...{ maps, puzzle, game, worker }}>
          {about}
        </Workspace>
      ) : (
        <div class="workspace">
          <div class="game waiting">{problem ? <Problem message={problem} /> : 'Heating the forge…'}</div>
          <div class="tools">{about}</div>
        </div>
      )}
      {dialog}
    </main>
  );
}

export function MapEditor(props: MapEditorProps): JSX.Element | null {
  const { context, storage, given, tell } = props;
  const maps = useMemo(() => new MapList(storage), []);
  const { current } = useObservable(maps);
  useLayoutEffect(() => {
    openFirst(maps, given, context.installed.games[0]?.id ?? '', tell);
    return maps.watch();
  }, []);
  return current ? <Editor {...props} maps={maps} map={current} /> : null;
}
