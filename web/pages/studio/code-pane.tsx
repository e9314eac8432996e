// One draft: its files in the editor, and the game that it stands on.

import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { PluginSource } from '../../../core/stack/source.ts';
import { Notice } from '../../ui/header.tsx';
import { useAdding } from './assets/adding.ts';
import { AssetPane } from './assets/pane.tsx';
import { pathOfFault, type StudioContext, useBuilding } from './building.ts';
import type { Draft } from './drafts.ts';
import type { Api } from './editor/api.ts';
import { Editor } from './editor/editor.tsx';
import { FileDialog } from './file-dialog.tsx';
import { usePlaytestValue } from './playtest/game.ts';
import { play } from './playtest/screen.tsx';

interface Props {
  context: StudioContext;
  api: Api;
  draft: Draft;
  onChange(draft: Draft): void;
  /** Hears the id that the code gives the plugin. */
  onId(id: string): void;
}

export function CodePane({ context, api, draft, onChange, onId }: Props): JSX.Element {
  const { playtest, installed, assets } = context;
  const { source } = draft;
  const [chosen, setChosen] = useState(source.entry);
  const path = Object.hasOwn(source.files, chosen) ? chosen : source.entry;
  const asset = Object.entries(source.assets ?? {}).find(([name]) => name === chosen);
  const built = useBuilding(context, draft);
  const fault = usePlaytestValue(playtest, () => playtest.trouble?.fault);
  const others = (playtest.playing.stack?.entries ?? []).map(({ plugin }) => plugin.manifest.id);
  const id = built?.plugin.manifest.id;
  const faulty =
    fault &&
    pathOfFault(
      fault,
      source,
      others.filter((other) => other !== id),
    );
  useEffect(() => void (id && onId(id)), [id]);
  const [adding, setAdding] = useState(false);
  const bases = new Map(installed.games.map((game) => [game.id, game.name]));
  if (built?.base && !bases.has(built.base))
    bases.set(built.base, installed.listings.get(built.base)?.name ?? built.base);
  const write = (file: string, text: string): void =>
    onChange({ ...draft, source: { ...source, files: { ...source.files, [file]: text } } });
  const add = (file: string): void => {
    write(file, '');
    setChosen(file);
  };
  const change = (changed: PluginSource, shown: string): void => {
    onChange({ ...draft, source: changed });
    setChosen(shown);
  };
  const [refused, setRefused] = useState('');
  const addFiles = useAdding({ source, assets, onAdd: change, onDone: setRefused });
  return (
    <div class="code-pane">
      {adding && (
        <FileDialog taken={Object.keys(source.files)} onAdd={add} onPick={addFiles} onClose={() => setAdding(false)} />
      )}
      <div class="file-tabs">
        {Object.keys({ ...source.files, ...source.assets }).map((each) => (
          <button
            type="button"
            key={each}
            aria-pressed={each === (asset ? chosen : path)}
            data-faulty={each === faulty || undefined}
            onClick={() => setChosen(each)}
          >
            {each}
          </button>
        ))}
        <button type="button" aria-label="Add a file" title="Add a file" onClick={() => setAdding(true)}>
          +
        </button>
        {built?.base && (
          <label>
            Play it on{' '}
            <select
              value={draft.base !== null && bases.has(draft.base) ? draft.base : built.base}
              onChange={(event) => onChange({ ...draft, base: event.currentTarget.value })}
            >
              {[...bases].map(([game, name]) => (
                <option key={game} value={game}>
                  {name}
                </option>
              ))}
            </select>
          </label>
        )}
      </div>
      {refused && <Notice text={refused} onClose={() => setRefused('')} />}
      {asset && <AssetPane key={chosen} {...{ source, assets }} path={chosen} hash={asset[1]} onChange={change} />}
      {/* It stays, so that each file keeps its cursor and history. */}
      <div class="editor-place" hidden={asset !== undefined}>
        <Editor
          path={path}
          text={source.files[path]}
          mark={fault && faulty === path ? fault : undefined}
          knowledge={{ api, listings: installed.cards, options: built?.plugin.manifest.options }}
          onChange={(text) => write(path, text)}
          onPlay={() => play(playtest)}
        />
      </div>
    </div>
  );
}
