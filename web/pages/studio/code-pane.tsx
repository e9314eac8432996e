// One draft: its files in the editor, and the game that it stands on.

import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { normalizeText } from '../../../core/compiler/text.ts';
import type { PluginSource } from '../../../core/stack/source.ts';
import { Notice } from '../../ui/header.tsx';
import { useAdding } from './assets/adding.ts';
import { AssetPane } from './assets/pane.tsx';
import { pathOfFault, type StudioContext, useBuilding } from './building.ts';
import type { Draft } from './drafts.ts';
import { Editor } from './editor/editor.tsx';
import { AddFileDialog, ChangeFileDialog } from './file-dialog.tsx';
import type { LanguageClient } from './language/client.ts';
import type { TypeProblem } from './language/messages.ts';
import { Problems, useChecked } from './language/problems.tsx';
import { usePlaytestValue } from './playtest/game.ts';
import { play } from './playtest/screen.tsx';

const NONE: readonly TypeProblem[] = [];

interface Props {
  context: StudioContext;
  language: LanguageClient;
  draft: Draft;
  onChange(draft: Draft): void;
  /** Hears the id that the code gives the plugin. */
  onId(id: string): void;
}

export function CodePane({ context, language, draft, onChange, onId }: Props): JSX.Element {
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
  const [dialog, setDialog] = useState<'add' | 'change'>();
  const project = useMemo(() => {
    const files = Object.entries(source.files).map(([file, text]) => [file, normalizeText(text)]);
    return { files: Object.fromEntries(files), plugins: installed.cards.map((card) => card.id) };
  }, [source.files]);
  const checked = useChecked(language, project);
  const [goal, setGoal] = useState<{ from: number }>();
  const show = ({ path: file, from }: TypeProblem): void => {
    setChosen(file);
    setGoal({ from });
  };
  const bases = new Map(installed.games.map((game) => [game.id, game.name]));
  if (built?.base && !bases.has(built.base))
    bases.set(built.base, installed.listings.get(built.base)?.name ?? built.base);
  const write = (file: string, text: string): void =>
    onChange({ ...draft, source: { ...source, files: { ...source.files, [file]: text } } });
  const change = (changed: PluginSource, shown: string): void => {
    onChange({ ...draft, source: changed });
    setChosen(shown);
  };
  const [refused, setRefused] = useState('');
  const addFiles = useAdding({ source, assets, onAdd: change, onDone: setRefused });
  const forDialog = { source, onChange: change, onClose: () => setDialog(undefined) };
  return (
    <div class="code-pane">
      {dialog === 'add' && <AddFileDialog {...forDialog} onPick={addFiles} />}
      {dialog === 'change' && <ChangeFileDialog {...forDialog} path={path} />}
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
        <button type="button" aria-label="Add a file" title="Add a file" onClick={() => setDialog('add')}>
          +
        </button>
        {!asset && (
          <button
            type="button"
            aria-label="Change this file"
            title={`Rename or remove ${path}`}
            onClick={() => setDialog('change')}
          >
            …
          </button>
        )}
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
          {...{ path, language, project, goal }}
          text={source.files[path]}
          mark={fault && faulty === path ? fault : undefined}
          problems={checked?.project === project ? (checked.problems ?? NONE) : undefined}
          onChange={(text) => write(path, text)}
          onPlay={() => play(playtest)}
        />
        <Problems checked={checked} onShow={show} />
      </div>
    </div>
  );
}
